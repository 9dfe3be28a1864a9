"""Plugins and marketplaces."""
