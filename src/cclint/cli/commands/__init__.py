"""The commands. Each module holds the one that it is named for."""
