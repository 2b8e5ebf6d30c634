"""`fantan-bot contest`: ranks any number of entrants, and goes on whatever they do."""

import argparse
import secrets
import shlex
import sys
from collections import Counter
from contextlib import chdir
from dataclasses import replace
from pathlib import Path

import msgspec

from fantan_bots import PROGRAM
from fantan_bots.arena import command_line
from fantan_bots.arena.command_line import say
from fantan_bots.arena.stopping import stopping_as_on_ctrl_c
from fantan_bots.contest import conditions, reports, text
from fantan_bots.contest.entries import distinct, find_entrants
from fantan_bots.contest.progress import Plan, Progress, Scores, Settings
from fantan_bots.contest.standings import Standings
from fantan_bots.processes.specs import FORMS
from fantan_bots.strategies import StrategyError
from fantan_protocol.process.command_line import INTERRUPTED, positive_integer
from fantan_protocol.process.folders import data_folder
from fantan_protocol.text import harmless

_ENTRANTS = range(2, 51)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("entrants", nargs="*", metavar="ENTRANT", help=f"a folder of bots, {FORMS}")
    conditions.add_arguments(parser, deals=1000)
    add(
        "--faults",
        type=positive_integer,
        default=5,
        metavar="N",
        help="so many disqualify an entrant (default: %(default)s)",
    )
    reports.add_arguments(parser)
    progress = parser.add_mutually_exclusive_group().add_argument
    progress("--save", type=Path, metavar="FILE", help="keep the contest in this new file")
    progress(
        "--resume",
        type=Path,
        metavar="FILE",
        help="go on with a saved contest, with the entrants and settings that it had",
    )


@stopping_as_on_ctrl_c()
def run(args: argparse.Namespace) -> int:
    """Raises `Refusal` or `StrategyError`, with a line for the user."""
    reports.prepare(args)
    args.records = args.records and args.records.expanduser().absolute()
    progress = _resume(args) if args.resume else _begin(args)
    try:
        with chdir(progress.plan.folder):
            _play(args, progress)
    except KeyboardInterrupt:
        progress.save()
    except StrategyError as error:
        if progress.rounds:
            error.add_note(_how_to_go_on(args, progress))
        raise
    standings = Standings(progress)
    try:
        print(text.as_json(standings) if args.json else text.as_table(standings), flush=True)
    finally:
        # Even if the terminal has closed.
        reports.write(args, standings)
    if standings.is_partial:
        print(f"\n{_how_to_go_on(args, progress)}", file=sys.stderr if args.json else sys.stdout)
        return INTERRUPTED
    if progress.path.parent == _unfinished_contests():
        progress.path.unlink()
    return 0


def _unfinished_contests() -> Path:
    return data_folder() / "contests"


def _begin(args: argparse.Namespace) -> Progress:
    path = args.save or _unfinished_contests() / f"{secrets.token_hex(4)}.jsonl"
    if (path := path.expanduser().absolute()).exists():
        raise StrategyError(f"{path} exists: --resume it, or give --save another file")
    conditions.settle(args)
    entrants = find_entrants(args.entrants, say)
    if len(entrants) not in _ENTRANTS:
        raise StrategyError(
            f"a contest takes {_ENTRANTS[0]} to {_ENTRANTS[-1]} entrants, not {len(entrants)}"
        )
    settings = msgspec.convert(vars(args), Settings)
    fingerprints = [entrant.fingerprint() for entrant in entrants]
    return Progress(path, Plan(1, settings, entrants, fingerprints, str(Path.cwd())), [])


def _resume(args: argparse.Namespace) -> Progress:
    progress = Progress.read(args.resume.expanduser().absolute())
    plan = progress.plan
    if not Path(plan.folder).is_dir():
        raise StrategyError(f"the contest was begun in {plan.folder}, which is gone")
    vars(args).update(msgspec.structs.asdict(plan.settings))
    say(f"resuming after round {len(progress.rounds)}, with the saved entrants and settings")
    return progress


def _play(args: argparse.Namespace, progress: Progress) -> None:
    plan, schedule = progress.plan, progress.plan.schedule()
    if not (rounds := schedule[len(progress.rounds) :]):
        return
    for entrant, fingerprint in zip(plan.entrants, plan.fingerprints, strict=True):
        if entrant.fingerprint() != fingerprint:
            raise StrategyError(f"the files of {entrant.name} have changed: begin a new contest")
    spare = [conditions.COMPUTER_PLAYER] * (plan.players - len(plan.entrants))
    strategies = [entrant.strategy for entrant in plan.entrants] + spare
    names = tuple(distinct([entrant.name for entrant in plan.entrants] + spare))
    terms = command_line.terms_from(args, strategies, args.seats, args.faults)
    terms = replace(terms, names=names, fresh_deals=True, keeps_records=True)
    hands = plan.players * sum(len(each.deals) for each in rounds)
    at_fault = [fault.player for fault in progress.faults]
    own_paths = {entrant.strategy: entrant.paths for entrant in plan.entrants}
    with (
        command_line.confined(args, terms, own_paths) as terms,
        command_line.playing(args, terms, rounds, hands, at_fault) as played,
    ):
        progress.save()
        say(f"if it is stopped, go on with: {_resume_command(args, progress)}")
        for each in played:
            progress.add(scores := Scores.of(plan, each))
            faults = Counter(fault.player for fault in progress.faults)
            for player in sorted({fault.player for fault in scores.faults}):
                if faults[player] >= args.faults:
                    say(f"{names[player]} is disqualified")
            if not sys.stderr.isatty():
                say(f"round {len(progress.rounds)} of {len(schedule)} is played")


def _how_to_go_on(args: argparse.Namespace, progress: Progress) -> str:
    return harmless(f"To go on: {_resume_command(args, progress)}")


def _resume_command(args: argparse.Namespace, progress: Progress) -> str:
    """It has the flags that a saved contest does not hold."""
    words = [PROGRAM, "contest", "--resume", str(progress.path)]
    for name in ("html", "csv", "records", "cores"):
        if value := vars(args)[name]:
            words += f"--{name}", str(value)
    words += ["--json"] * args.json + ["--trusted"] * (not args.sandbox)
    return shlex.join(words)
