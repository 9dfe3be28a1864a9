"""Edits of JSON, YAML and Markdown that leave every other byte as it was."""
