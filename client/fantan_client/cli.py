"""The `fantan` command."""

import sys

from fantan_client import check
from fantan_protocol.command_line import Parser


def main() -> None:
    parser = Parser(prog="fantan", description="Fan Tan in a terminal.")
    commands = parser.add_subparsers(dest="command", required=True)
    check.add_arguments(commands.add_parser("check", help="run hand records through the rules"))
    sys.exit(check.run(parser.parse_args()))
