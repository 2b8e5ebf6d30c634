import sys

from fantan_bots.cli import main

# The guard keeps the arena's workers, which import this module afresh, from running it.
if __name__ == "__main__":
    sys.exit(main())
