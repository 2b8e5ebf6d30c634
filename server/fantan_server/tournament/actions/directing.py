"""What only the director does, apart from adding and withdrawing entrants."""

from collections.abc import Iterator

from fantan_protocol.errors import Code, Refusal
from fantan_protocol.language import listed, sentences, tr, trc, trn
from fantan_protocol.messages import tournament as ask
from fantan_protocol.messages.offers import MAIN
from fantan_protocol.messages.tournament import DIRECTOR, Blank, TournamentOffer
from fantan_protocol.text import tidy
from fantan_server.match.live_match import time_now
from fantan_server.sessions.identities import Account
from fantan_server.storage.tournaments import CallKind, Correction
from fantan_server.table.actions.pause import pauses_left
from fantan_server.table.model import Table
from fantan_server.tournament import rounds, table_steps
from fantan_server.tournament.actions import fields
from fantan_server.tournament.actions.offering import offer
from fantan_server.tournament.organiser import Organiser

_MOST_CORRECTIONS, _LARGEST_CORRECTION, _LONGEST_NOTE = 100, 1_000_000, 200
_MOST_NAMED = 8


def offer_round(organiser: Organiser, who: Account) -> Iterator[TournamentOffer]:
    tournament = organiser.tournament
    label = tr("Start round {number}", number=len(tournament.rounds) + 1)
    if tournament.final_is_next:
        label = tr("Start the final")
    away = [p for p in tournament.entered if not organiser.venue.connected(p)]
    names, question = [*fields.entrant_names(organiser, away).values()], ""
    if names:
        who_they_are = tr("The server cannot reach {names}.", names=listed(names))
        question = sentences(
            trn("{count} entrant is away.", "{count} entrants are away.", len(names)),
            who_they_are if len(names) <= _MOST_NAMED else "",
            tr("Start anyway? A stand-in plays for anyone who is not back in time."),
        )
    yield offer(organiser, ask.NextRound, label, "next", MAIN, question=question)


def next_round(organiser: Organiser, who: Account, request: ask.NextRound) -> None:
    rounds.begin(organiser)


def offer_pause(organiser: Organiser, who: Account) -> Iterator[TournamentOffer]:
    if organiser.is_paused:
        yield offer(organiser, ask.PauseTournament, tr("Play on"), "resume", MAIN, on=False)
    elif _has_pauses_left(organiser):
        label = tr("Pause all tables")
        yield offer(organiser, ask.PauseTournament, label, "pause", DIRECTOR, on=True)


def pause(organiser: Organiser, who: Account, request: ask.PauseTournament) -> None:
    if request.on and not (organiser.is_paused or _has_pauses_left(organiser)):
        raise Refusal(Code.WRONG_STATE, tr("This rated round has had as many pauses as it may."))
    organiser.call_tables(CallKind.PAUSE if request.on else CallKind.PLAY_ON, who.name)


def _has_pauses_left(organiser: Organiser) -> bool:
    return all(pauses_left(runner.table) != 0 for runner in organiser.playing)


def offer_end_table(organiser: Organiser, who: Account) -> Iterator[TournamentOffer]:
    stuck = (
        each for each in organiser.tournament.in_play if _may_end(organiser.runners[each].table)
    )
    blank, label = fields.table_blank(stuck), tr("End a table")
    question = tr("End that table's match now? Only what has been played to its end counts.")
    yield offer(organiser, ask.EndTable, label, "end-table", DIRECTOR, blank, question=question)


def end_table(organiser: Organiser, who: Account, request: ask.EndTable) -> None:
    runner = fields.table_numbered(organiser, request.table)
    if not _may_end(runner.table):
        why = tr("A rated match can be ended only while none of its players is there.")
        raise Refusal(Code.WRONG_STATE, why)
    organiser.at_table(runner, table_steps.stop, who)


def _may_end(table: Table) -> bool:
    """Ending a rated match could spare a friend a loss, and its turn clock keeps it moving."""
    return not table.is_rated or table.awaiting_since is not None


def offer_correct(organiser: Organiser, who: Account) -> Iterator[TournamentOffer]:
    tournament = organiser.tournament
    blanks = (
        fields.player_blank(fields.entrant_names(organiser, tournament.ranked)),
        Blank("change", tr("Add to their score (a minus sign takes away)"), "number"),
        Blank("note", tr("The reason, which everyone sees"), "text"),
    )
    if tournament.rounds and len(tournament.saved.corrections) < _MOST_CORRECTIONS:
        yield offer(
            organiser, ask.CorrectScore, tr("Correct a score"), "correct", DIRECTOR, *blanks
        )


def correct(organiser: Organiser, who: Account, request: ask.CorrectScore) -> None:
    corrections, note = organiser.tournament.saved.corrections, tidy(request.note)
    fields.entrant_numbered(organiser, request.player)
    if not 0.1 <= abs(request.change) <= _LARGEST_CORRECTION:
        why = tr("A correction is from 0.1 to {most}, up or down.", most=_LARGEST_CORRECTION)
        raise Refusal(Code.BAD_FIELD, why)
    if not 0 < len(note) <= _LONGEST_NOTE:
        why = tr("A correction needs a note, of {most} characters at most.", most=_LONGEST_NOTE)
        raise Refusal(Code.BAD_TEXT, why)
    if len(corrections) >= _MOST_CORRECTIONS:
        raise Refusal(
            Code.WRONG_STATE, tr("This tournament has had as many corrections as it may.")
        )
    corrections.append(Correction(request.player, round(request.change, 1), note))


def offer_hand_over(organiser: Organiser, who: Account) -> Iterator[TournamentOffer]:
    here = filter(organiser.venue.connected, organiser.tournament.entered)
    names = fields.entrant_names(organiser, here) | fields.bystanders(organiser)
    names.pop(who.id, None)
    label, blank = tr("Make somebody else the director"), fields.player_blank(names)
    yield offer(organiser, ask.HandOverTournament, label, "director", DIRECTOR, blank)


def hand_over(organiser: Organiser, who: Account, request: ask.HandOverTournament) -> None:
    heir, saved = fields.person_numbered(organiser, request.player), organiser.tournament.saved
    saved.director, saved.director_name = heir.id, heir.name


def offer_end(organiser: Organiser, who: Account) -> Iterator[TournamentOffer]:
    if organiser.tournament.rounds:
        label, question = tr("Finish early"), tr("Finish now, on the standings so far?")
    else:
        label, question = trc("a tournament", "Call it off"), tr("Call the tournament off?")
    yield offer(organiser, ask.EndTournament, label, "finish", DIRECTOR, question=question)


def end(organiser: Organiser, who: Account, request: ask.EndTournament) -> None:
    organiser.tournament.saved.ended_at = time_now()
