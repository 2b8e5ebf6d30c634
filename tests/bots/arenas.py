"""The arena and its sister commands, run from a test."""

import argparse
import json

from fantan_bots.arena.command import add_up
from fantan_bots.arena.rounds import play_rounds
from fantan_bots.arena.schedule import arena_rounds
from fantan_bots.arena.terms import Terms


def measure(*strategies, deals, cores=1, **terms):
    """The arena's tally."""
    rounds = arena_rounds(strategies, deals, cores)
    return add_up(play_rounds(Terms(strategies, **terms), rounds, cores), len(strategies))


def command(module, *arguments):
    """On one core unless the arguments say otherwise, since a worker is slow to start."""
    parser = argparse.ArgumentParser()
    module.add_arguments(parser)
    return module.run(parser.parse_args(["--cores", "1", *map(str, arguments)]))


def heard(folder):
    """For each process of the `program` fixture, the messages that it read."""
    files = folder.glob("heard-*")
    return [list(map(json.loads, file.read_text().splitlines())) for file in files]
