"""Permission rules and modes."""
