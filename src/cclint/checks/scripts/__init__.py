"""Hooks that fire and do not do their job: what their scripts read, print and exit with."""
