"""Lessons, reviews and trying again."""

import re

import msgspec
from playwright.sync_api import expect

from fantan_bots.coach.review import review
from tests.bots.test_coach import dealt, played_out
from tests.web.guests import PHONE


def drag_across_the_chart(guest):
    guest(".plot").scroll_into_view_if_needed()
    box = guest(".plot").bounding_box()
    browser = guest.page.context.new_cdp_session(guest.page)
    for type, share in [("touchStart", 0.3), ("touchMove", 0.6), ("touchMove", 1)]:
        point = {"x": box["x"] + share * box["width"], "y": box["y"] + box["height"] / 2}
        browser.send("Input.dispatchTouchEvent", {"type": type, "touchPoints": [point]})
    browser.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_a_lesson_outlives_a_reload_and_leads_to_a_match(regular):
    ann = regular
    ann.press("Learn in three minutes")
    ann.await_move()
    tip = ann.last("board")["tip"]
    expect(ann(".tip")).to_contain_text(tip["title"])
    expect(ann(".advised")).to_have_attribute("data-held", tip["move"])
    ann.move()
    ann.page.reload()
    ann(f"[data-laid='{tip['move']}']").wait_for()

    ann.page.go_back()
    ann.press("Rules")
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


def take_over_in_the_second_hand(ann, host):
    """The host holds that hand up at its first turn, until she has a computer's seat."""
    host.do("sit")
    host.send("start", fill=True)
    while (told := host.until("prompt", "hand_ended"))["type"] == "prompt":
        host.send("move", prompt=told["number"], move=told["moves"][0])
    host.until("prompt")
    ann.sit_at(host.table)
    ann.press("Ask for a seat", re.compile("Jade"))
    ann.sees("You asked for Jade's seat")
    host.do("consent", player=ann.heard[0]["player"], yes=True)
    host.do("stand")


def test_a_latecomer_reviews_her_hands_and_tries_again_without_losing_the_seat(
    regular, hosted, inspect
):
    ann, host = regular, hosted(seats=6, hands=3)
    take_over_in_the_second_hand(ann, host)
    for _ in range(2):
        ann.await_card()
        before = len(ann.sent)
        ann.press(re.compile("^Pass"))
        ann.agree()
        ann.await_answer(before)
    ann.skip_to_the_result()
    ann.press(re.compile("Next hand"))
    ann.sees("Hand 3 of 3")
    ann.skip_to_the_result()
    expect(ann(".standings li", has_text="Jade")).to_contain_text("Regular took the seat over")
    ann.press("Review")
    expect(ann("dialog tbody th button")).to_have_text(["Hand 2", "Hand 3"])
    first, second = (told for told in ann.heard if told["type"] == "hand_review")
    assert second["so_far"]["hands"] == 2
    ann.sees(second["so_far"]["sentence"])
    habit = second["so_far"]["habits"][0]
    mistakes = (first, second)[habit["hand"] - 1]["mistakes"]
    [title] = (each["title"] for each in mistakes if each["index"] == habit["index"])
    expect(ann(".habit p")).to_have_text(second["so_far"]["advice"])
    expect(ann(".habit .link")).to_have_text(f"Hand {habit['hand'] + 1}: {title}")
    inspect(ann, [PHONE])

    losses = {
        f"Hand {number}: {mistake['title']}": choice["loss"]
        for number, hand in enumerate((first, second), 2)
        for mistake in hand["mistakes"]
        for choice in hand["decisions"]
        if choice["index"] == mistake["index"]
    }
    worst = sorted(losses, key=lambda title: -losses[title])[:5]
    expect(ann(".worst button")).to_have_text(worst)
    ann(".worst button").last.click()
    expect(ann(".moment h3")).to_have_text(worst[-1].partition(": ")[2])
    ann("dialog").get_by_text("Match", exact=True).click()
    ann(".worst button", has_text=f"Hand 2: {first['mistakes'][0]['title']}").click()
    ann.sees(first["tally"]["sentence"])
    deal, play, rest, result = (
        float(text.replace("−", "-")) for text in ann(".tally dd").all_inner_texts()
    )
    assert round(deal + play + rest, 1) == result
    assert f"worth {deal:+.1f}, play {play:+.1f} " in first["tally"]["sentence"]
    mistake = first["mistakes"][0]
    ann.sees(mistake["title"])
    expect(ann(".plot .mark")).to_have_count(first["tally"]["mistakes"])
    expect(ann(".then-held li")).to_have_count(len(mistake["board"]["cards"]["hand"]))
    inspect(ann, [PHONE])
    drag_across_the_chart(ann)
    expect(ann("figcaption")).to_contain_text("The result")
    ann(".plot").tap(position={"x": 1, "y": 20})
    expect(ann(".plot input")).to_have_value("0")
    mistake = next(
        each for each in first["mistakes"] if each["title"] == ann(".moment h3").inner_text()
    )

    ann.press("Try again from here")
    ann(".coached .held.playable").first.wait_for()
    assert ann.hand() == mistake["board"]["cards"]["hand"]
    ann.page.go_back()
    ann.press("Try again from here")
    ann(".coached").wait_for()
    host.do("rematch", fill=True)
    ann.press("Go back")
    ann.sees("Hand 1 of 3")
    assert ann.await_move() and len(ann.hand()) in (8, 9)


def test_mistakes_that_share_a_point_of_the_chart_are_each_shown(regular):
    """As when a position comes round again, and another move is missed in it."""
    told = msgspec.to_builtins(review(played_out(dealt(8), ["pass"] * 9), 0))
    mistakes, points = told["mistakes"], {point["index"] for point in told["chart"]}
    again = next(each["index"] for each in told["decisions"] if each["index"] not in points)
    mistakes.append(mistakes[0] | {"index": again, "title": "The second miss"})
    told["good_moves"] = [{"title": "A good one", "text": "It was the 7♠."}]
    shown = regular.page.evaluate(
        """async (review) => {
          const { handReview, turnTo } = await import("/history/verdict.js");
          const { openSheet } = await import("/dom/sheets.js");
          openSheet({ title: "Review", body: () => handReview(review) });
          return review.mistakes.map((_, at) => JSON.stringify(handReview(turnTo(review, at))));
        }""",
        told,
    )
    for mistake, view in zip(mistakes, shown, strict=True):
        assert mistake["title"] in view and "A good one" in view
    expect(regular(".good-moves .written")).to_have_css("display", "inline")
