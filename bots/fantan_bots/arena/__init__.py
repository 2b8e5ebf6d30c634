"""Strategies measured on the same deals, by the real rules engine and with no server.

command     `arena`; beside it `contest` and `comparison`, and the `command_line` that they share
entries     the entrants in a folder
schedule    who sits where, for which deals
tally       the arena's statistics; `ranking` a contest's, and `sequential` a comparison's
rounds      plays a schedule, and keeps count of faults; `workers` shares it among processes
referee     plays one seating through its deals
players     a seat's strategy: built in, a file or a program
terms       what holds for a whole run
"""
