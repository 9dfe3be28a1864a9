"""Fixes for hooks as they are declared."""
