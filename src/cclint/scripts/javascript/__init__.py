"""Reads JavaScript with tree-sitter: `statements`, `expressions`, and `library` for the calls that matter."""
