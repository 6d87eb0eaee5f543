"""The game with mouse and touch input."""

import pytest

from tests.support.boards import read_board_position
from tests.support.game import assert_game_status, get_peg_center, locate_peg


@pytest.fixture
def phone(open_page):
    return open_page("play.html", has_touch=True, viewport={"width": 320, "height": 720})


def swipe_between(page, *points):
    cdp_session = page.context.new_cdp_session(page)
    touches = [("Start", points[:1]), *(("Move", [point]) for point in points[1:]), ("End", [])]
    for kind, touch_points in touches:
        cdp_session.send(
            "Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": touch_points}
        )


def test_dragging_moves_a_disk_only_onto_a_peg(open_page):
    page = open_page("play.html")
    locate_peg(page, "A").drag_to(locate_peg(page, "C"))
    locate_peg(page, "A").drag_to(page.locator("h1"))
    assert read_board_position(page, "#stage") == "CAA"
    locate_peg(page, "A").click()
    locate_peg(page, "B").click()
    assert read_board_position(page, "#stage") == "CBA"


def test_undo_works_immediately_after_a_touch_drag(phone):
    locate_peg(phone, "A").tap()
    locate_peg(phone, "B").tap()
    start, undo = get_peg_center(phone, "A"), phone.locator("#undo").bounding_box()
    swipe_between(phone, *(start | {"x": start["x"] + offset} for offset in range(0, 200, 32)))
    assert "moves=ABAC" in phone.evaluate("location.hash")
    phone.touchscreen.tap(undo["x"] + 20, undo["y"] + 20)
    assert_game_status(phone, "Move taken back")
    assert read_board_position(phone, "#stage") == "BAA"


@pytest.mark.parametrize("offset", [10, 30])
def test_a_tap_may_slide(phone, offset):
    for name in "AC":
        point = get_peg_center(phone, name)
        swipe_between(phone, point, point | {"x": point["x"] + offset})
    assert_game_status(phone, "Disk 1 from A to C")


def test_a_dropped_disk_does_not_rise_first(open_page):
    page = open_page("play.html")
    page.mouse.move(**get_peg_center(page, "A"))
    page.mouse.down()
    page.mouse.move(**get_peg_center(page, "C"))
    page.evaluate(
        """addEventListener("pointerup", () => {
          const frames = document.getAnimations()[0].effect.getKeyframes();
          window.depths = frames.map(frame => new DOMMatrix(frame.transform).f);
        })"""
    )
    page.mouse.up()
    y_values = page.evaluate("depths")
    assert y_values == sorted(y_values)
    assert y_values[0] < y_values[-1]


def test_the_layout_does_not_shift_during_play(phone):
    def get_bounding_boxes():
        return [phone.locator(part).bounding_box() for part in ("#stage", "#undo")]

    phone.evaluate("document.fonts.ready")
    before = get_bounding_boxes()
    for keys in "h", "acac", "cbbc" * 50, "abcbacbabcac":
        phone.keyboard.type(keys)
        assert get_bounding_boxes() == before
    assert_game_status(phone, "Solved in 107 moves")
