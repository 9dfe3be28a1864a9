"""cclint: the static linter for Claude Code configuration."""

__version__ = "0.1.0"

__all__ = ["__version__"]
