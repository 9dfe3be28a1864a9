"""Tables of what Claude Code knows and does, confirmed by the conformance suite."""
