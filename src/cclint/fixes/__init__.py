"""Edits for a finding, built only when asked for."""
