"""Checks a finished tournament against its records, and against what its entrants were told."""

from collections import Counter
from math import isclose

# Reading every record is more requests than one client may usually make.
SERVER_FLAGS = "--limit", "requests_per_second=10000"


def faults_in_standings(reader, name, entrants, seats_told):
    """`seats_told` has a table and a seat by round and player. The game must be one for chips."""
    scores = Counter()
    final = reader.reply_to("show_tournament", tournament=name)
    for number in range(1, final["rounds"] + 1):
        tables = reader.reply_to("show_tournament", tournament=name, round=number)["tables"]
        if sorted(player for table in tables for player in table["players"]) != sorted(entrants):
            yield f"not everyone had one seat in round {number} of {name}"
        for table in tables:
            for seat, player in enumerate(table["players"]):
                if seats_told.get((number, player)) not in (None, (table["number"], seat)):
                    yield f"player {player} was told of another seat in round {number} of {name}"
            scores.update(_scores_at(reader, table))
    if final["state"] != "finished" or len(final["standings"]) != len(entrants):
        yield f"{name} has not finished with all its entrants"
    for line in final["standings"]:
        if not isclose(line["score"], scores[line["player"]], abs_tol=1e-4):
            yield f"in {name}, {line['name']} has not the score of the records"
        above = sum(other["score"] > line["score"] for other in final["standings"])
        level = sum(other["score"] == line["score"] for other in final["standings"])
        if not above < line["place"] <= above + level:
            yield f"in {name}, {line['name']} has not the place of that score"


def _scores_at(reader, table):
    scores = Counter()
    records = reader.reply_to("list_records", match=table["match"])["records"]
    for record, par in zip(records, table["par"], strict=True):
        for seat, player in enumerate(table["players"]):
            made = record["result"]["chips"][seat] - record["chips"][seat]
            scores[player] += made - (par[seat] if par else 0)
    return scores
