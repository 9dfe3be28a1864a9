"""Reads Python on its `ast`: `statements`, `expressions`, and `library` for the calls that matter."""
