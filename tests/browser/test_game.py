import re

from playwright.sync_api import expect

from tests.support import oracle
from tests.support.boards import read_board_position
from tests.support.game import (
    assert_game_status,
    click_button,
    follow_hints,
    get_peg_center,
    locate_peg,
)


def test_solving_with_clicks(open_page):
    page = open_page("play.html")
    for _, source, target in oracle.list_classic_moves(3):
        locate_peg(page, source).click()
        locate_peg(page, target).click()
    assert_game_status(page, "Solved in 7 moves. That cannot be beaten.")
    assert read_board_position(page, "#stage") == "CCC"


def test_solving_with_the_keyboard_in_too_many_moves(open_page):
    page = open_page("play.html")
    page.select_option("#disks", "1")
    page.keyboard.type("a2")
    locate_peg(page, "B").press("Enter")
    locate_peg(page, "C").press("Space")
    assert_game_status(page, "Solved in 2 moves! That can be beaten. Can you find how?")


def test_illegal_moves_undo_and_restart(open_page):
    page = open_page("play.html")
    page.keyboard.type("b")
    assert_game_status(page, "Peg B is empty")
    page.keyboard.type("acac")
    assert_game_status(page, "Disk 2 cannot go on the smaller disk 1")
    page.keyboard.type("ab")
    expect(page.locator("#made")).to_have_text("2")
    click_button(page, "Undo")
    assert read_board_position(page, "#stage") == "CAA"
    click_button(page, "Restart")
    assert (read_board_position(page, "#stage"), page.inner_text("#made")) == ("AAA", "0")


def test_the_minimum_is_shown_only_on_request(open_page):
    page = open_page("play.html#disks=4")
    page.keyboard.type("h")
    assert "15" not in page.inner_text("main")
    click_button(page, "Show the fewest")
    assert_game_status(page, "the fewest possible is 15 moves")
    page.keyboard.type("acch")
    assert "15" not in page.inner_text("main")


def test_hints_solve_a_scramble_and_plain_tower_resets_it(open_page):
    page = open_page("play.html#disks=4")
    click_button(page, "Scramble")
    distance, _ = oracle.search_distances("CCCC")[read_board_position(page, "#stage")]
    follow_hints(page, distance)
    assert_game_status(page, "That cannot be beaten")
    click_button(page, "Plain tower")
    assert (read_board_position(page, "#stage"), page.inner_text("#made")) == ("AAAA", "0")


def test_a_hint_stays_until_it_is_followed(open_page):
    page = open_page("play.html")
    page.keyboard.type("ha")
    assert_game_status(page, "Move disk 1 from A to C")
    expect(locate_peg(page, "C")).to_have_class(re.compile("hint-to"))
    page.keyboard.type("c")
    expect(page.locator(".hint-from, .hint-to")).to_have_count(0)


def test_input_after_a_win_is_ignored(open_page):
    page = open_page("play.html#disks=2")
    page.keyboard.type("abacbc" + "cbh")
    locate_peg(page, "C").drag_to(locate_peg(page, "A"))
    assert_game_status(page, "Solved in 3 moves")
    assert read_board_position(page, "#stage") == "CC"


def test_a_tower_on_the_wrong_peg_gets_a_reminder(open_page):
    page = open_page("play.html#disks=2")
    page.keyboard.type("acabcb")
    assert_game_status(page, "The tower is whole on B, but the goal is C.")


def test_a_digit_is_a_peg_even_after_choosing_a_size(open_page):
    page = open_page("play.html")
    page.select_option("#disks", "5")
    page.focus("#disks")
    page.keyboard.type("13")
    assert read_board_position(page, "#stage") == "CAAAA"


def test_ten_disks_with_a_button_over_each_peg(open_page):
    page = open_page("play.html")
    page.select_option("#disks", "10")
    assert read_board_position(page, "#stage") == "A" * 10
    for name in "ABC":
        letter = page.locator(f"#stage [data-peg={name}]").bounding_box()
        assert abs(letter["x"] + letter["width"] / 2 - get_peg_center(page, name)["x"]) < 3
