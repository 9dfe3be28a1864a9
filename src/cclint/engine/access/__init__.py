"""What Claude may do without asking: a summary of it, and how it differs between two states of a project."""
