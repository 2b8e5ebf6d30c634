"""Reads the checkpoints of journal formats 1 and 2 as those of today."""

from typing import Any

Fields = dict[str, Any]


def upgraded(table: Fields) -> Fields:
    if "play" not in table:
        return table
    play, seats = table["play"], table["seats"]
    return table | {
        "seats": [seat and _seat(seat, table["barred"]) for seat in seats],
        "members": [{"player": player} for player in table["members"]],
        "chosen_host": None if table.get("host_is_caretaker") else table["host"],
        "match": play and _match(play, seats),
        "is_paused": bool(play and play.get("paused_by")),
    }


def _seat(seat: Fields, barred: list[int]) -> Fields:
    hold = {None: "own", "away": "stood_in_for", "demo": "demo"}[seat["stand_in"]]
    if seat["left"]:
        hold = "removed" if seat["player"] in barred else "left"
    return seat | {"hold": hold, "strategy": seat["strategy"] or ""}


def _match(play: Fields, seats: list[Fields | None]) -> Fields:
    hand, parts = play["hand"], []
    for number, (name, seat) in enumerate(zip(play["names"], seats, strict=True)):
        # Once a match is over its seats may empty, and it only matters which were people's.
        player = None if number in play["computer_seats"] else (seat and seat["player"]) or 0
        parts.append(
            {
                "holders": [(name, player)] * (1 + (number in play.get("taken_over", ()))),
                "answered": play["answered"].get(number),
                "moves": play.get("moves_made", {}).get(number, 0),
                "moves_by_others": play.get("stand_in_moves", {}).get(number, 0),
                "hints": play.get("hints", {}).get(number, 0),
            }
        )
    return play | {
        "id": play["match"],
        "parts": parts,
        "hand": hand and hand | {"names": play["names"], "kept_out": hand.get("displaced", [])},
        "is_void": play.get("unanswered", False),
    }
