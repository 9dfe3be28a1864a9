"""Hooks as they are declared, and when they fire."""
