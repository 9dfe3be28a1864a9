"""Plugins and marketplaces with parts that do not load."""
