"""One table: who sits where, what they may ask, and what each of them is told."""
