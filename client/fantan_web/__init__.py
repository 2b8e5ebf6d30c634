"""The browser client: static files, which the server reads as package data."""
