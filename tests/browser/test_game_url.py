"""The game keeps its state in the URL fragment."""

import pytest
from playwright.sync_api import expect

from tests.support import oracle
from tests.support.boards import read_board_position
from tests.support.game import assert_game_status, click_button, follow_hints


def assert_game_state(page, position, move_count):
    expect(page.locator("#made")).to_have_text(str(move_count))
    assert read_board_position(page, "#stage") == position


@pytest.mark.parametrize(
    ("state", "start", "goal"),
    [
        ("disks=4&from=BACA&to=C&rules=classic", "BACA", "CCCC"),
        ("from=cca&to=aac", "CCA", "AAC"),  # The largest disk moves twice.
        ("to=A&from=B&disks=2", "BB", "AA"),
    ],
)
def test_a_link_sets_any_start_and_goal(open_page, state, start, goal):
    page = open_page(f"play.html#{state}")
    assert_game_state(page, start, 0)
    expect(page.locator("#disks")).to_have_value(str(len(start)))
    if len(set(goal)) > 1:
        assert read_board_position(page, "#goal") == goal
    else:
        expect(page.locator("#goal")).to_have_text(f"Goal: all on {goal[0]}")
    distance, _ = oracle.search_distances(goal)[start]
    click_button(page, "Show the fewest")
    assert_game_status(page, f"is {distance} moves")
    follow_hints(page, distance)
    assert_game_state(page, goal, distance)
    assert_game_status(page, "That cannot be beaten")


def test_reload_and_back_restore_the_game(open_page):
    page = open_page("play.html")
    page.keyboard.type("acabcb")
    page.get_by_role("link", name="Skip to the content").press("Enter")
    page.wait_for_url("**/play.html#disks=3&from=A&to=C&rules=classic&moves=ACABCB")
    page.reload()
    assert_game_state(page, "BBA", 3)
    page.keyboard.type("u")
    page.get_by_role("link", name="64 disks").click()
    page.wait_for_url("**/64-disks.html")
    page.go_back()
    assert_game_state(page, "CBA", 2)
    for name in "Restart", "Scramble":
        click_button(page, name)
        expect(page.locator("#made")).to_have_text("0")
        page.go_back()
        assert_game_state(page, "CBA", 2)


def test_an_invalid_url_shows_an_error_and_the_default_game(open_page, site_url):
    page = open_page("play.html#how")
    assert_game_status(page, "Choose a peg")
    for state, reason in {
        "disks=11": "1 to 10 disks, not “11”",
        "disks=2.5": "not “2.5”",
        "from=" + "AB" * 500: "1 to 10 disks",
        "disks=4&from=BAC": "4 in all",
        "from=AB&to=ABC": "3 in all",
        "from=<b>": "“<B>” is not a position",
        "to=%E0%A4%A": "is not a position",
        "from=C": "its goal are the same",
        "rules=chess": "Choose from: classic",
        "disk=4": "“disk” is none of",
        "disks=3&disks=4": "twice",
        "moves=ACAC": "move 2 cannot",
        "moves=ACA": "move 2 cannot",
        "moves=AX": "move 1 cannot",
    }.items():
        page.goto(f"{site_url}play.html#{state}")
        assert_game_status(page, reason)
        assert_game_state(page, "AAA", 0)
    page.keyboard.type("ac")
    assert_game_state(page, "CAA", 1)
