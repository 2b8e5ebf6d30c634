"""What happens in which order. Written once, against `Interface`, for both kinds of terminal."""
