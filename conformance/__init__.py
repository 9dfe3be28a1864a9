"""Confirms what Claude Code does with each case, and holds cclint to it. See docs/conformance.md."""
