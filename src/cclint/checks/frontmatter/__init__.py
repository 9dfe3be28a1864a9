"""Frontmatter, in every kind of file that has it."""
