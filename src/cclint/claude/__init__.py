"""The model of what Claude Code does with a configuration. Knows no rule."""
