"""The server's tables, and who is at which."""
