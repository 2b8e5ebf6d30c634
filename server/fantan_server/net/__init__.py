"""Sockets and bytes. Nothing here knows what a line means."""
