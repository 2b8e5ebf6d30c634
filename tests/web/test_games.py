"""Every game that the server offers, played through the page."""

import os
import re
import subprocess
import sys
import threading

import pytest
from playwright.sync_api import expect

from fantan_rules import GAMES
from tests.end_to_end.processes import outcome, start_bots

ON_SHOW = """() => {
  const all = (key) => [...document.querySelectorAll(`[data-${key}]`)].map((e) => e.dataset[key]);
  const raised = [...document.querySelectorAll(".playable")].map((e) => e.dataset.held);
  return { laid: all("laid").sort(), hand: all("held"), raised: raised.sort() };
}"""
HELD_BOARD = "async () => (await import('/net/party.js')).session.table.board"
HELD_REASONS = "async () => (await import('/net/party.js')).session.table.prompt.guide.why_not"


@pytest.mark.parametrize("name", GAMES)
def test_a_match_is_drawn_as_the_server_tells_it_and_proved_fair(playing, name):
    game = GAMES[name]
    ann = playing(name, game.max_seats)
    while ann.await_move():
        if cards := ann.last("board")["cards"]:
            raised = {choice["card"] for choice in ann.last("guide")["choices"]} - {None}
            told = {"laid": sorted(cards["laid"]), "hand": cards["hand"], "raised": sorted(raised)}
            assert ann.page.evaluate(ON_SHOW) == told
            assert {*cards["hand"]} - raised <= {*ann.page.evaluate(HELD_REASONS)}
        ann.move()
    ann.sees("Shuffle: proved fair")
    standings = ann.until(lambda: ann.last("board")["standings"])
    ann.sees(standings["headline"])
    totals = [re.compile(rf"^{row['total']}\b") for row in standings["rows"]]
    expect(ann(".standings .amount")).to_have_text(totals)
    assert [message for message in ann.heard if message["type"] == "error"] == []
    assert any("changes" in message for message in ann.heard)
    assert ann.page.evaluate(HELD_BOARD) == ann.last("board")


def play_in_plain_mode(terminal, said):
    for line in terminal.stdout:
        said.append(line)
        if card := re.search(r"Your turn\. (?:Play|Lead) (?:the )?(\w+ of \w+|\w+)", line):
            print(card[1], file=terminal.stdin, flush=True)
        elif re.search("Bet, as|Place your bets", line):
            print("10 on 3\nready", file=terminal.stdin, flush=True)
        elif "Your turn" in line:
            print("p", file=terminal.stdin, flush=True)


@pytest.mark.parametrize("game", ["sevens", "bank"])
def test_a_browser_a_terminal_and_a_bot_share_a_table(server, hosted, regular, cleanup, game):
    ann, host = regular, hosted(game, 3, auto_start=True)
    ann.sit_at(host.table)
    tess = f"Tess of {game}"
    bot = start_bots(server, "--table", host.table, "--count", 1, "--strategy", "steady")
    cleanup.callback(bot.kill)
    join = [sys.executable, "-m", "fantan_client", "join", server.address]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    terminal = subprocess.Popen(
        [*join, "--plain", "--ascii", "--name", tess], text=True, env=os.environ, **pipes
    )
    cleanup.callback(terminal.wait)
    cleanup.callback(terminal.kill)
    said = []
    threading.Thread(target=play_in_plain_mode, args=(terminal, said), daemon=True).start()
    ann.until(lambda: host.table in "".join(said))
    print("1", file=terminal.stdin, flush=True)

    ann.play_hand()
    standings = ann.until(lambda: ann.last("board")["standings"])
    assert {"Regular", tess} < {row["name"] for row in standings["rows"]}
    assert [row["note"] for row in standings["rows"]] == ["", "", ""]
    ann.sees(standings["headline"])
    ann.until(lambda: standings["headline"] in "".join(said))
    assert outcome(bot)[0] == 0


STATUS_AS_THE_BOWL_WAITS = """async () => {
  const { followCount, isCounting, shownBoard, endCount } = await import("/flows/counting.js");
  const { board } = (await import("/net/party.js")).session.table;
  const bank = { ...board.bank, heap: 99 };
  followCount({ type: "hand_ended", board: { ...board, bank } }, board);
  const found = [isCounting(), shownBoard(board).status === board.status];
  endCount();
  return found;
}"""


def test_no_count_is_announced_until_it_is_known_that_the_table_waits(playing):
    ann = playing("bank", 1)
    ann.await_move()
    ann.page.emulate_media(reduced_motion="no-preference")
    assert ann.page.evaluate(STATUS_AS_THE_BOWL_WAITS) == [True, True]
