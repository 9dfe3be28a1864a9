"""Text to nodes with spans. Knows no Claude Code."""
