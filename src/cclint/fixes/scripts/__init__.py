"""Edits of hook scripts, and of the commands that start them."""
