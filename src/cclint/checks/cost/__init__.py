"""What a setup costs: the models it runs on, and what it sends for nothing."""
