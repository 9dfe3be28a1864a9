"""How the commands of hooks and settings start."""
