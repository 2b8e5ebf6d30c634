"""The authority: connections, lobby, tables, clocks and the journal."""
