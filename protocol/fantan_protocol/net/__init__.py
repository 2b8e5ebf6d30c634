"""A client's way to a server: addresses, TLS, lines, a connection, and a lasting session."""
