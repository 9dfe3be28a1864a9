"""What configuration gives away, or hides from a reviewer."""
