"""The language server: a thin front end over the engine."""
