import pytest
from playwright.sync_api import expect

from tests.support.game import click_button

PANELS = [("10-disks.html", "#player"), ("play.html#disks=10", "#game")]


@pytest.mark.parametrize(("name", "panel"), PANELS)
@pytest.mark.parametrize(("width", "height", "min_font_size"), [(390, 760, 16), (1920, 1080, 28)])
def test_the_board_grows_and_the_controls_match(
    open_page, name, panel, width, height, min_font_size
):
    page = open_page(name, viewport={"width": width, "height": height})
    board, button = page.locator(f"{panel} .board"), page.locator("#full-screen")
    initial_box = board.bounding_box()
    click_button(page, "Full screen")
    page.wait_for_function(f"document.fullscreenElement?.matches('{panel}')")
    assert board.bounding_box()["height"] > 1.5 * initial_box["height"]
    assert (
        button.evaluate("button => parseFloat(getComputedStyle(button).fontSize)") >= min_font_size
    )
    for element in board, button:
        expect(element).to_be_in_viewport(ratio=0.99)
    click_button(page, "Leave full screen")
    page.wait_for_function("!document.fullscreenElement")
    expect(button).to_have_text("Full screen")


@pytest.mark.parametrize(("name", "panel"), PANELS)
def test_holding_f_does_not_flicker(open_page, name, panel):
    page = open_page(name)
    page.locator("select").first.focus()
    for _ in range(4):
        page.keyboard.down("f")
        page.wait_for_function("document.fullscreenElement")
        expect(page.locator(panel)).to_contain_class("full-screen")
    page.keyboard.up("f")
    page.keyboard.press("f")
    page.wait_for_function("!document.fullscreenElement")


def test_the_panel_fills_the_window_without_the_fullscreen_api(open_page):
    page = open_page("play.html", viewport={"width": 390, "height": 700})
    page.evaluate("delete Element.prototype.requestFullscreen")
    click_button(page, "Full screen")
    assert page.locator("#game").bounding_box() == {"x": 0, "y": 0, "width": 390, "height": 700}
    page.keyboard.press("Escape")
    expect(page.locator("h1")).to_be_visible()
