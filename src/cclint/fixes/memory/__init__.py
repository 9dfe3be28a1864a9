"""Fixes for memory, imports and rules."""
