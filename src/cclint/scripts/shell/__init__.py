"""Reads shell: `statements` for its control flow, `words` for expansion, `commands` and `programs` for what runs."""
