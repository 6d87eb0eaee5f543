"""The page on which pupils check their own moves."""

import pytest
from playwright.sync_api import expect

from tests.support import oracle
from tests.support.accessibility import assert_accessible
from tests.support.boards import read_board_position
from tests.support.game import click_button


def submit_moves(page, text):
    """Set `text` in one step, as a paste does. `fill` takes seconds for a thousand lines."""
    page.get_by_label("Your moves").evaluate(
        """(list, text) => {
            list.value = text;
            list.dispatchEvent(new InputEvent("input", { bubbles: true }));
        }""",
        text,
    )
    click_button(page, "Check my moves")
    return page.locator("#verdict")


def get_selected_text(page):
    return page.locator("#list").evaluate(
        "list => list.value.slice(list.selectionStart, list.selectionEnd)"
    )


def test_the_replay_stops_at_the_first_illegal_move_and_names_the_rule(open_page):
    page = open_page("check.html", clock=1000, viewport={"width": 320, "height": 568})
    verdict = submit_moves(page, "1AC 2AB\n\n1cb 3ac\nMove disk 2 from B to C\n3AA")
    rule = "Disk 2 is under disk 1, and only a top disk may move."
    expect(verdict).to_have_text(f"Move 5 (B to C), on line 4, breaks a rule. {rule}")
    expect(page.locator("#player .board")).to_be_in_viewport(ratio=0.99)
    for position in "AAA", "CAA", "CBA", "BBA", "BBC", "BBC":
        assert read_board_position(page, "#player") == position
        page.clock.run_for(1000)
    expect(page.locator("#player-says")).to_contain_text(rule)
    expect(page.locator(".at-fault")).to_have_text("2")
    click_button(page, "Show the line")
    assert get_selected_text(page) == "Move disk 2 from B to C"


@pytest.mark.parametrize("suffix", ["csv", "json"])
def test_generated_data_files_are_judged_optimal(open_page, site, suffix):
    page = open_page("check.html")
    verdict = submit_moves(page, (site / f"data/10-disks.{suffix}").read_text())
    expect(verdict).to_contain_text("Solved 10 disks in 1,023 moves. That cannot be beaten.")
    click_button(page, "End")
    assert read_board_position(page, "#player") == "C" * 10


def test_the_puzzle_can_be_set_and_its_minimum_is_not_told(open_page):
    page = open_page("check.html")
    page.get_by_label("Disks").first.select_option("5")
    verdict = submit_moves(page, oracle.format_moves(oracle.list_classic_moves(3)))
    expect(verdict).to_have_text(
        "No rule is broken in 7 moves with 5 disks, but the puzzle is not finished."
    )
    page.get_by_label("Start").fill("bac")
    expect(submit_moves(page, "BC")).to_contain_text("5 in all")
    page.get_by_label("Disks").first.select_option("")
    page.get_by_label("Goal").fill("AAC")
    expect(submit_moves(page, "B to C, C to A")).to_have_text(
        "Solved 3 disks in 2 moves, all legal. That can be beaten. Can you find how?"
    )


def test_unparsable_input_shows_an_error_and_hides_the_replay(open_page):
    page = open_page("check.html")
    for text, message in {
        " \n": "no moves yet",
        '{"moves": [': "not like our JSON",
        '{"moves": [\n{"move": 1}]}': "not like our JSON",
        '{"moves": [null]}': "not like our JSON",
        "1 A to B\n2 B to C": "On line 2, it is not clear which disk",
        "Move disk 2 from A to B\nMove disk 1 from A to C": "not clear which disk",
        "Move disk 1 to A from C": "not clear which way",
        "1 -> 2": "count from 0 or from 1",
        "Disks: 4\nAB\nAC\nBC": "Line 1 may give the number of disks",
        "AB\nAC\nBC\nTotal: 4": "gives its count as 4",
        " ".join("{}{}{}".format(*move) for move in oracle.list_classic_moves(11)): "1 to 10 disks",
        "A" * 1_000_001: "too long",
        "1AB\nMove <i>it</i> left\n1BC": "Line 2 may or may not be a move",
    }.items():
        expect(submit_moves(page, "AC")).to_contain_text("Solved 1 disk in 1 move.")
        expect(submit_moves(page, text)).to_contain_text(message)
        expect(page.locator("#player")).to_be_hidden()
    page.keyboard.press("f")
    click_button(page, "Show the line")
    assert get_selected_text(page) == "Move <i>it</i> left"


def test_typing_moves_triggers_no_shortcut(open_page):
    page = open_page("check.html")
    submit_moves(page, "AC")
    page.locator("#list").clear()
    page.keyboard.type("from A -> C p")
    expect(page.locator("#list")).to_have_value("from A -> C p")


def test_each_line_is_shown_beside_its_reading(open_page):
    page = open_page("check.html", viewport={"width": 320, "height": 568})
    submit_moves(page, "<i>Hanoi\n\nStep 1: A --> B\nStep 2: A --> C\nStep 3: B --> C\nNone")
    assert page.locator("#reading tbody tr").all_inner_texts() == [
        "1\t<i>Hanoi\tSkipped",
        "3\tStep 1: A --> B\tTop disk from A to B.",
        "4\tStep 2: A --> C\tTop disk from A to C.",
        "5\tStep 3: B --> C\tTop disk from B to C.",
        "6\tNone\tSkipped",
    ]
    assert_accessible(page)
    assert page.evaluate("document.documentElement.scrollWidth") == 320


def test_a_list_that_only_empties_the_first_peg_gets_its_first_violation(open_page):
    verdict = submit_moves(open_page("check.html"), "A -> B\nA -> C\n" * 7 + "A -> B")
    expect(verdict).to_contain_text("Move 3 (A to B), on line 3, breaks a rule. Disk 3 cannot go")


def test_an_edit_clears_the_verdict_and_the_rules_of_a_json_file(open_page, site):
    page = open_page("check.html")
    verdict = submit_moves(page, (site / "data/one-way-3-disks.json").read_text())
    expect(page.get_by_label("Rules")).to_have_value("one-way")
    page.locator("#list").press("Enter")
    expect(verdict).to_be_empty()
    expect(page.locator("#player")).to_be_hidden()
    expect(page.locator("#reading")).to_be_hidden()
    expect(submit_moves(page, "1AB 2AC 1BC")).to_have_attribute("data-verdict", "fewest")
