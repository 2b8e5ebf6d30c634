"""`fantan-bot coach`: a child process that reviews hands for a server, one at a time.

A line on standard input asks, and a line on standard output answers. It ends with its input.
"""

import argparse
import logging
import os
import sys
from contextlib import suppress

import msgspec

from fantan_protocol.errors import Code, Refusal
from fantan_protocol.messages.base import Reply
from fantan_protocol.messages.replies import Error
from fantan_protocol.messages.server_bots import Judge
from fantan_protocol.net.framing import encode, unframe

log = logging.getLogger(__name__)

# It gets about a tenth of a core that live tables want too, and all of one that they do not.
_NICENESS = 10


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--nice", action="store_true", help="give way to other programs")


def run(args: argparse.Namespace) -> int:
    logging.basicConfig(format="%(asctime)s coach: %(message)s")
    if args.nice and hasattr(os, "nice"):
        os.nice(_NICENESS)
    # The server may have gone while we thought.
    with suppress(OSError), open(1, "wb", closefd=False) as answers:
        for line in sys.stdin.buffer:
            answers.write(encode(answer(msgspec.msgpack.decode(unframe(line[:-1]), type=Judge))))
            answers.flush()
    return 0


def answer(order: Judge) -> Reply:
    # Imported late, so that the other commands do not wait for numpy.
    from fantan_bots.coach.review import review

    try:
        return review(order.record, order.seat)
    except Refusal as refusal:
        return Error(refusal.code, refusal.message)
    except Exception:
        log.exception("a review has failed")
        return Error(Code.INTERNAL, "the coach could not judge this hand")
