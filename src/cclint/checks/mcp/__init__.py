"""MCP servers that are not read, or cannot start."""
