"""The models that Claude Code 2.1.358 warns of when it starts with one, by their canonical ids."""

# With the day that it names. Cloud providers retire models on days of their own.
RETIRED = {
    "claude-3-opus": "2026-01-05",
    "claude-3-5-haiku": "2026-02-19",
    "claude-3-5-sonnet": "2025-10-28",
    "claude-3-7-sonnet": "2026-02-19",
    "claude-sonnet-4": "2026-06-15",
    "claude-sonnet-4-5": "2026-11-30",
}

# It asks for the latest Opus instead, unless this variable is set.
REMAPPED = ("claude-opus-4", "claude-opus-4-1")
NO_REMAP = "CLAUDE_CODE_DISABLE_LEGACY_MODEL_REMAP"
