"""Runs a server's command with deals that follow from the text in a file, which may change.

Usage: python seeded_server.py FILE fantan-server FLAGS...
"""

import random
import runpy
import sys
from functools import cache
from pathlib import Path

from fantan_server.table.shuffler import DealSource

seed_file = Path(sys.argv[1])
del sys.argv[:2]
chance_for = cache(random.Random)
DealSource.new_secret = lambda _: chance_for(seed_file.read_text()).randbytes(32).hex()
runpy.run_path(sys.argv[0], run_name="__main__")
