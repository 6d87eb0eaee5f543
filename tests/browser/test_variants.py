"""The game, the player and the checker under other rules."""

import re

import pytest
from playwright.sync_api import expect

from tests.support import oracle
from tests.support.boards import read_board_position
from tests.support.game import assert_game_status, click_button, follow_hints, locate_peg

parametrize_rules = pytest.mark.parametrize("rules", oracle.OTHER_RULES)


@parametrize_rules
def test_hints_win_from_a_scramble(open_page, rules):
    page = open_page("play.html")
    page.get_by_label("Rules").select_option(rules)
    click_button(page, "Scramble")
    page.reload()
    expect(page.get_by_label("Rules")).to_have_value(rules)
    goal = oracle.get_pegs(rules)[-1] * 3
    distance, _ = oracle.search_distances(read_board_position(page, "#stage", rules), rules)[goal]
    follow_hints(page, distance)
    assert read_board_position(page, "#stage", rules) == goal
    assert_game_status(page, "That cannot be beaten")


@pytest.mark.parametrize(
    ("rules", "max_disks", "min_moves"),
    [("four-pegs", 8, "33"), ("neighbours", 10, "59,048"), ("one-way", 10, "24,959")],
)
def test_the_maximum_disk_count(open_page, site_url, rules, max_disks, min_moves):
    page = open_page("play.html#disks=10")
    page.get_by_label("Rules").select_option(rules)
    expect(page.locator("#disks")).to_have_value(str(max_disks))
    expect(page.locator("#disks option")).to_have_count(max_disks)
    click_button(page, "Show the fewest")
    assert_game_status(page, f"is {min_moves} moves")
    page.goto(f"{site_url}play.html#rules={rules}&disks={max_disks + 1}")
    assert_game_status(page, f"1 to {max_disks} disks")


@pytest.mark.parametrize(
    ("rules", "keys", "blocked_peg", "error_message"),
    [
        ("neighbours", "a", "C", "A and C are not neighbours."),
        ("one-way", "abb", "A", "B to A is the wrong way round."),
    ],
)
def test_the_board_shows_where_a_disk_cannot_go(open_page, rules, keys, blocked_peg, error_message):
    page = open_page(f"play.html#rules={rules}")
    expect(page.locator("#stage .ways")).to_be_visible()
    expect(page.locator(".special-rule:visible")).to_have_attribute("data-for", rules)
    page.keyboard.type(keys)
    assert page.locator(".out-of-reach").get_attribute("value") == blocked_peg
    page.keyboard.type(blocked_peg)
    assert_game_status(page, error_message)
    page.keyboard.type("u")
    assert read_board_position(page, "#stage") == "AAA"


def test_the_fourth_peg_by_touch_and_by_key(open_page):
    phone = {"has_touch": True, "viewport": {"width": 320, "height": 720}}
    page = open_page("play.html#rules=four-pegs", **phone)
    for name in "AD":
        locate_peg(page, name).tap()
    page.keyboard.type("d213a4")
    assert read_board_position(page, "#stage", "four-pegs") == "BCD"
    page.get_by_label("Rules").select_option("classic")
    page.keyboard.type("adc")
    assert read_board_position(page, "#stage") == "CAA"


@parametrize_rules
def test_each_call_on_the_stack_moves_the_disks_in_its_arguments(open_page, rules):
    """A call is identified by its chain of callers."""
    page = open_page(f"{rules}.html", reduced_motion="reduce")
    positions, stacks = [read_board_position(page, "#player", rules)], [[]]
    for _ in range(oracle.count_fewest_moves(len(positions[0]), rules)):
        page.keyboard.press("ArrowRight")
        positions.append(read_board_position(page, "#player", rules))
        stacks.append(page.locator("#call-stack li").all_inner_texts())
    assert positions[-1] == oracle.get_pegs(rules)[-1] * len(positions[0])
    for first in range(1, len(positions)):
        for depth, call in enumerate(stacks[first], 1):
            chain, last = stacks[first][:depth], first
            if stacks[first - 1][:depth] == chain:
                continue
            while last + 1 < len(positions) and stacks[last + 1][:depth] == chain:
                last += 1
            disks, source, target, *_ = re.findall(r"\d+|[A-D]", call)
            ends = zip(positions[first - 1], positions[last], strict=True)
            assert [a + b for a, b in ends if a != b] == [source + target] * int(disks), call
    page.keyboard.press("ArrowLeft")
    assert read_board_position(page, "#player", rules) == positions[-2]


def test_the_map_follows_the_player(open_page):
    page = open_page("neighbours.html#move-11")
    expect(page.locator("#scrubber")).to_have_value("11")
    expect(page.locator("circle.reached + text")).to_have_text(read_board_position(page, "#player"))
    expect(page.locator("circle.ahead")).to_have_count(26 - 11)


def test_choosing_how_many_to_park(open_page):
    page = open_page("four-pegs.html")
    page.locator("#parking-disks").select_option("5")
    for parked in range(5):
        page.locator("#parked").fill(str(parked))
        moves = 2 * oracle.count_fewest_moves(parked, "four-pegs") + 2 ** (5 - parked) - 1
        expect(page.locator("#parking-sum")).to_contain_text(f"= {moves} moves")
        is_best = moves == oracle.count_fewest_moves(5, "four-pegs")
        expect(page.locator("#parking-verdict")).to_contain_text("No " if is_best else "Another")
        assert read_board_position(page, "#parking", "four-pegs") == "B" * parked + "A" * (
            5 - parked
        )
    page.locator("#parking-disks").select_option("3")
    expect(page.locator("#parking-sum")).to_have_text("Park 2 disks: 3 + 1 + 3 = 7 moves.")


@parametrize_rules
def test_the_checker(open_page, site, rules):
    page = open_page("check.html")
    # Only the JSON file names its rules.
    for suffix, chosen_rules in ("json", "classic"), ("csv", rules):
        page.get_by_label("Rules").select_option(chosen_rules)
        page.get_by_label("Your moves").fill((site / f"data/{rules}-4-disks.{suffix}").read_text())
        click_button(page, "Check my moves")
        expect(page.locator("#verdict")).to_have_attribute("data-verdict", "fewest")
    page.get_by_label("Rules").select_option("classic")
    click_button(page, "Check my moves")
    expected_text = "no peg D" if rules == "four-pegs" else "That can be beaten"
    expect(page.locator("#verdict")).to_contain_text(expected_text)


def test_arrow_keys_move_the_focused_slider_and_not_the_player(open_page):
    page = open_page("four-pegs.html")
    parked_count = int(page.input_value("#parked"))
    page.press("#parked", "ArrowRight")
    expect(page.locator("#parked")).to_have_value(str(parked_count + 1))
    expect(page.locator("#scrubber")).to_have_value("0")
