"""Hooks as they are declared and started."""
