"""What owns a table, and carries out its effects: it tells people, asks computers and saves."""
