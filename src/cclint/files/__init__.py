"""Every read of the file system, and the facts from git."""
