"""Moves per server CPU-second, and bytes a move: `python -m tests.benchmarks.throughput`."""

import argparse
from contextlib import ExitStack, closing
from statistics import median

from tests.benchmarks.load import Load, TlsLines, TlsWebSocket, WebSocket, running

PAGE = {"link": WebSocket, "understands": ["variants", "boards", "changes"]}
# For each kind of client: the kind that it is compared with, and how it connects.
KINDS = {
    "relay": ("relay", {}),
    "plain": ("relay", {}),
    "tls": ("plain", {"link": TlsLines}),
    "websocket": ("plain", {"link": WebSocket}),
    "whole-boards": ("plain", PAGE | {"understands": ["variants", "boards"]}),
    "page": ("plain", PAGE),
    "page-tls": ("page", PAGE | {"link": TlsWebSocket}),
    "four-languages": ("page", PAGE | {"languages": ["en", "fi", "ja", "ar"]}),
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kinds", nargs="*", metavar="KIND", help=f"any of {', '.join(KINDS)}")
    parser.add_argument("--turns", type=int, default=15, help="of a second, for each server")
    parser.add_argument("--tables", type=int, default=50)
    args = parser.parse_args()
    if unknown := set(args.kinds) - KINDS.keys():
        parser.error(f"there is no kind {unknown.pop()}")
    wanted = {each for kind in args.kinds or KINDS for each in (kind, KINDS[kind][0])}
    with ExitStack() as stack:
        loads = {}
        for kind in filter(wanted.__contains__, KINDS):
            server = stack.enter_context(running(relay=kind == "relay"))
            loads[kind] = stack.enter_context(closing(Load(server, args.tables, **KINDS[kind][1])))
            loads[kind].run(1)
        # Short turns, because a shared machine's speed drifts by more than the difference sought.
        turns = [{kind: load.measure(1) for kind, load in loads.items()} for _ in range(args.turns)]
    print(f"{'':14} moves/CPU-s  bytes/move  ratio (single turns)")
    for kind in loads:
        rate = median(turn[kind].rate for turn in turns)
        size = sum(turn[kind].size for turn in turns) / sum(turn[kind].moves for turn in turns)
        print(f"{kind:14} {rate:11.0f} {size:11.0f}  {compared(kind, turns)}")


def compared(kind, turns):
    yardstick = KINDS[kind][0]
    if yardstick == kind or yardstick not in turns[0]:
        return ""
    ratios = [turn[kind].rate / turn[yardstick].rate for turn in turns]
    return f"{median(ratios):.2f} of {yardstick} ({min(ratios):.2f} to {max(ratios):.2f})"


if __name__ == "__main__":
    main()
