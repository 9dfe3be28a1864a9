"""Reads the transcripts that Claude Code keeps. `read.project_usage` is the way in."""
