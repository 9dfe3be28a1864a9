"""Settings of every scope."""
