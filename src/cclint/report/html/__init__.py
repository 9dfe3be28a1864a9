"""One self-contained page: grade, findings, context and usage."""
