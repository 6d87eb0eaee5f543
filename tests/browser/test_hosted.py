"""The site over HTTP, under a sub-path. The other browser tests open it from file://."""

import pytest
from playwright.sync_api import expect

from tests.support.accessibility import HORIZONTAL_OVERFLOW, LAYOUT_PAGES, assert_accessible
from tests.support.boards import read_board_position
from tests.support.hosting import serve_directory


@pytest.fixture(scope="module")
def site_url(site):
    with serve_directory(site, "/school/hanoi/") as url:
        yield url


@pytest.mark.parametrize("name", LAYOUT_PAGES)
def test_each_layout_loads_is_accessible_and_sets_no_cookie(open_page, name):
    page = open_page(f"{name}.html", color_scheme="light")
    assert_accessible(page)
    assert page.context.cookies() == []


def test_the_no_network_page_is_accessible_and_fits_a_phone(open_page):
    page = open_page("no-network.html", viewport={"width": 320, "height": 720})
    assert_accessible(page)
    assert page.evaluate(HORIZONTAL_OVERFLOW) == 0


def test_the_game_state_survives_a_reload(open_page, site_url):
    page = open_page("play.html")
    page.keyboard.type("ac")
    expect(page).to_have_url(f"{site_url}play.html#disks=3&from=A&to=C&rules=classic&moves=AC")
    page.reload()
    assert read_board_position(page, "#stage") == "CAA"
