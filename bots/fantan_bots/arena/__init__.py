"""Strategies measured on the same deals, by the real rules engine and with no server.

command     `arena`; beside it `comparison`, and the `command_line` that they share
schedule    decides who sits where, for which deals
tally       the arena's statistics; `sequential` has a comparison's
rounds      plays a schedule, and keeps count of faults; `workers` shares it among processes
referee     plays one seating through its deals, which is a *sitting*
players     a seat's strategy: built in, a file or a program
terms       the settings of a whole run
"""
