import re

import pytest
from playwright.sync_api import expect

from tests.support import oracle
from tests.support.boards import read_board_position
from tests.support.game import click_button


def assert_player_at(page, disks, move_number, status=None):
    expect(page.locator("#scrubber")).to_have_value(str(move_number))
    assert read_board_position(page, "#player") == oracle.get_classic_position(disks, move_number)
    if move_number:
        text = "disk {} from {} to {}".format(*oracle.get_classic_move(disks, move_number))
        expect(page.locator("#player-says")).to_contain_text(status or text)
        expect(page.locator("#moves [aria-current]")).to_have_id(f"move-{move_number}")


def test_the_first_screen_has_the_answer(open_page):
    page = open_page("10-disks.html", viewport={"width": 1280, "height": 720})
    page.evaluate("document.fonts.ready")
    for part in "h1", "#player .board", "#play", "text=Print the solution (A4)":
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    assert page.locator(".move-list").evaluate("list => list.scrollWidth - list.clientWidth") == 0


def test_buttons_keys_and_scrubber(open_page):
    page = open_page("4-disks.html")
    for name, move_number in ("Back", 0), ("Next", 1), ("End", 15), ("Next", 15), ("Start", 0):
        click_button(page, name)
        assert_player_at(page, 4, move_number)
    for key, move_number in ("ArrowRight", 1), ("PageDown", 2), ("End", 15), ("Home", 0):
        page.keyboard.press(key)
        assert_player_at(page, 4, move_number)
    page.locator("#scrubber").fill("9")
    page.locator("#scrubber").press("ArrowRight")
    assert_player_at(page, 4, 10)


def test_stepping_back_names_the_disk_that_returns(open_page):
    page = open_page("4-disks.html#move-8")
    click_button(page, "Back")
    assert_player_at(page, 4, 7, status="Move 8 taken back: disk 4 returns to A.")
    expect(page.locator("#player .disk.moved")).to_have_text("4")
    page.keyboard.press("ArrowLeft")
    assert_player_at(page, 4, 6, status="Move 7 taken back: disk 1 returns to A.")


def test_going_to_the_previous_move_is_no_undo(open_page):
    page = open_page("5-disks.html#move-17")
    page.locator("#scrubber").fill("16")
    assert_player_at(page, 5, 16)
    page.locator("#scrubber").press("ArrowLeft")
    assert_player_at(page, 5, 15)
    page.click("#move-14")
    assert_player_at(page, 5, 14)
    page.evaluate("location.hash = 'move-15'")
    assert_player_at(page, 5, 15)
    page.go_back()
    assert_player_at(page, 5, 14)


def test_the_url_tracks_the_current_move(open_page):
    page = open_page("8-disks.html")
    assert "#" not in page.url
    click_button(page, "Next")
    expect(page).to_have_url(re.compile("#move-1$"))
    # Exceed the browsers' rate limit for history updates.
    page.locator("#scrubber").evaluate(
        "bar => { while (bar.valueAsNumber++ < 219) bar.dispatchEvent(new Event('input')) }"
    )
    page.keyboard.press("ArrowRight")
    expect(page).to_have_url(re.compile("#move-220$"))
    page.reload()
    assert_player_at(page, 8, 220)


@pytest.mark.parametrize("move", ["256", "-1", "last"])
def test_a_link_to_an_invalid_move_shows_an_error(open_page, move):
    status = open_page(f"8-disks.html#move-{move}").locator("#player-says")
    expect(status).to_have_text(f"There is no move {move}. The last is move 255.")


def test_keys_work_whichever_control_was_used_last(open_page):
    page = open_page("5-disks.html", clock=1000)
    page.get_by_label("Speed").focus()
    page.keyboard.type("++-p")
    page.clock.run_for(1100)
    page.keyboard.press("p")
    page.clock.run_for(1000)
    assert_player_at(page, 5, 4)
    for name in "Full screen", "Start":
        click_button(page, name)
        for label in "Pause", "Play":
            page.keyboard.press("Space")
            expect(page.locator("#play")).to_have_text(label)
    assert_player_at(page, 5, 1)
    page.locator("#to-end").press("Space")
    assert_player_at(page, 5, 31)


def test_the_table_is_one_stop_for_the_tab_key(open_page):
    page = open_page("10-disks.html")
    page.locator(".move-list").press("Tab")
    expect(page.locator(".watch :focus")).to_have_count(0)


def test_playing_pausing_and_speed(open_page):
    page = open_page("5-disks.html", clock=1000)
    click_button(page, "Play")
    page.clock.run_for(2500)
    click_button(page, "Pause")
    page.clock.run_for(5000)
    assert_player_at(page, 5, 3)
    page.get_by_label("Speed").select_option("10")
    click_button(page, "Play")
    page.clock.run_for(5000)
    assert_player_at(page, 5, 31)
    expect(page.locator("#play")).to_have_text("Play")


@pytest.mark.parametrize("width", [320, 1280])
def test_a_link_opens_at_its_move(open_page, width):
    page = open_page("8-disks.html#move-216", viewport={"width": width, "height": 720})
    assert_player_at(page, 8, 216)
    expect(page.locator("#player .board")).to_be_in_viewport(ratio=1)
    assert page.locator("#call-stack li").all_inner_texts() == [
        *("hanoi(8, A, C, B)", "hanoi(7, B, C, A)", "hanoi(6, A, C, B)"),
        *("hanoi(5, A, B, C)", "hanoi(4, C, B, A)"),
    ]


def test_table_and_player_follow_each_other_and_the_page_stays_still(open_page):
    page = open_page("10-disks.html", viewport={"width": 1280, "height": 720})
    page.locator("#move-5 a").click()
    assert_player_at(page, 10, 5)
    assert page.url.endswith("#move-5")
    page.locator("#scrubber").fill("900")
    expect(page.locator("#move-900")).to_be_in_viewport()
    assert page.evaluate("scrollY") == 0


@pytest.mark.parametrize(("motion", "heights"), [("no-preference", 4), ("reduce", 0)])
def test_a_disk_lifts_crosses_and_drops_unless_motion_is_reduced(open_page, motion, heights):
    frames = open_page("3-disks.html", reduced_motion=motion).evaluate(
        """() => {
          document.getElementById("forward").click();
          return document.getAnimations().flatMap(animation => animation.effect.getKeyframes());
        }"""
    )
    assert len({frame["transform"] for frame in frames}) == heights


def test_on_a_phone_every_peg_shows_and_a_row_brings_the_board_back(open_page):
    page = open_page("10-disks.html", viewport={"width": 320, "height": 568}, has_touch=True)
    assert page.locator(".move-list").evaluate("list => list.scrollWidth - list.clientWidth") == 0
    page.locator("#move-40").tap()
    assert_player_at(page, 10, 40)
    expect(page.locator("#player .board")).to_be_in_viewport(ratio=1)
