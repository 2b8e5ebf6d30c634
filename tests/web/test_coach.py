"""Lessons, reviews and trying again."""

import re

from playwright.sync_api import expect

from tests.web.guests import PHONE, address


def test_a_first_visit_offers_a_lesson_that_outlives_a_reload(guest, server, inspect):
    ann = guest()
    ann.page.goto(address(server.port))
    ann.press("Learn in three minutes")
    ann.await_move()
    tip = ann.last("board")["tip"]
    expect(ann(".tip")).to_contain_text(tip["title"])
    expect(ann(".advised")).to_have_attribute("data-held", tip["move"])
    inspect(ann)
    ann.move()
    ann.page.reload()
    ann(f"[data-laid='{tip['move']}']").wait_for()

    ann.press("Stop practising", "Rules")
    ann.page.get_by_label("Game", exact=True).select_option("bank")
    ann.press("Learn by playing")
    ann.await_move()
    ann.move()
    board = ann.until(lambda: ann.last("board")["standings"] and ann.last("board"))
    ann.sees(board["tip"]["text"])
    assert ann.requests("contribute") == []
    expect(ann(".alarm")).to_have_count(0)
    ann.press("Play a match")
    ann.sees("Round 1 of 10")
    expect(ann(".tip, .difference")).to_have_count(0)


def test_a_match_is_reviewed_and_a_mistake_tried_again_without_losing_the_seat(playing, inspect):
    ann = playing(seats=6, hands=2)
    for _ in range(2):
        ann.await_card()
        before = len(ann.sent)
        ann.press(re.compile("^Pass"))
        ann.agree()
        ann.await_answer(before)
    ann.play_hand()
    ann.press(re.compile("Next hand"))
    ann.sees("Hand 2 of 2")
    ann.play_hand()
    ann.sees("The evening")
    ann.press("Review")
    expect(ann("dialog tbody tr")).to_have_count(2)
    first, second = (told for told in ann.heard if told["type"] == "hand_review")
    assert second["so_far"]["hands"] == 2
    ann.sees(second["so_far"]["sentence"])

    ann.press("Hand 1")
    ann.sees(first["tally"]["sentence"])
    luck, skill, result = (
        float(text.replace("−", "-")) for text in ann(".tally dd").all_inner_texts()
    )
    assert round(luck + skill, 1) == result and abs(skill - first["tally"]["skill"]) < 0.06
    mistake = first["mistakes"][0]
    ann.sees(mistake["title"])
    expect(ann(".plot .mark")).to_have_count(first["tally"]["mistakes"])
    expect(ann(".then-held li")).to_have_count(len(mistake["board"]["cards"]["hand"]))
    inspect(ann, [PHONE])

    ann.press("Try again from here")
    ann(".coached .held.playable").first.wait_for()
    assert ann.hand() == mistake["board"]["cards"]["hand"]
    ann.press("Stop practising", "Try again from here")
    ann(".coached").wait_for()
    ann.host.do("rematch")
    ann.press("Go back")
    ann.sees("Hand 1 of 2")
    assert ann.await_move() and len(ann.hand()) in (8, 9)
