"""The computer players' fixed ratings. docs/bots.md has the command that writes them."""

import json
from pathlib import Path

RATINGS_FILE = Path(__file__).with_name("ratings.json")
# By game, and then by strategy.
RATINGS: dict[str, dict[str, int]] = json.loads(RATINGS_FILE.read_bytes())
# What a server's computer players can be, from the weakest in Sevens to the strongest.
OFFERED = tuple(RATINGS["sevens"])
