"""Settings files: their keys, their values and their places."""
