"""Fuzzing: `targets` says what must hold for any input, and `python -m fuzz` searches for one that breaks it."""
