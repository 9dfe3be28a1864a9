"""Skills, commands and agents."""
