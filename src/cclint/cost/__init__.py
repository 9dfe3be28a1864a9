"""Tokens, prices, start-up context and transcripts."""
