"""What one file says of another."""
