"""Permission rules, and their flaws."""
