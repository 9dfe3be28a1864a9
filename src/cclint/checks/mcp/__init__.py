"""MCP servers that are not read, or cannot start."""

from cclint.checks.rule import Modules

RULES = [
    Modules(["unread_files"]),
    Modules(["files"], needs=lambda context: context.project.mcp_files),
    Modules(["entries", "portability", "start", "variables"], needs=lambda context: context.project.mcp_servers),
    Modules(["switches"], needs=lambda context: context.project.settings_files),
]
