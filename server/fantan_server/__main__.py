import sys

from fantan_server.cli import main

sys.exit(main())
