"""`fantan-bot arena`: strategies compared on the same deals, by the real rules engine.

contest   plays one deal, once for each rotation of the strategies through the seats
tally     adds up results and times
workers   shares the deals among processes
command   the command line, and the report
"""

from fantan_bots.arena.command import add_arguments, run

__all__ = ["add_arguments", "run"]
