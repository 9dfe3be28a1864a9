"""Permission rules: how they are parsed, and what they match."""
