"""Findings and figures, written out for people and programs."""
