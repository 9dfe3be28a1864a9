"""Selects and runs rules, and acts on what they find."""
