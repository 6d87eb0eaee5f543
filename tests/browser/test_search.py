import pytest
from playwright.sync_api import expect

from tests.support.accessibility import assert_accessible


def test_search_leads_from_a_sheet_to_a_section_by_keyboard(open_page, site_url):
    page = open_page("3-disks-worksheet.html")
    page.get_by_role("link", name="Search").click()
    expect(page.locator("#query")).to_be_focused()
    page.keyboard.type("binary")
    expect(page).to_have_url(site_url + "search.html#q=binary")
    assert_accessible(page)
    page.keyboard.press("Enter")
    page.keyboard.press("Enter")
    page.wait_for_url("**/without-recursion.html#*")
    expect(page.locator(":target")).to_contain_text("binary")
    page.go_back()
    expect(page.locator("#search-results mark").first).to_contain_text("binary")


@pytest.mark.parametrize(
    ("query", "expected"),
    [("SIERPINSKI", "Sierpiński"), ("bínàry?", "binary"), ("18446744073709551615", "18,446,744")],
)
def test_case_accents_and_digit_separators_are_ignored(open_page, query, expected):
    page = open_page(f"search.html#q={query}")
    expect(page.locator("#search-results")).to_contain_text(expected)


def test_every_word_must_match(open_page):
    page = open_page("search.html#q=binary+zebra")
    expect(page.get_by_role("status")).to_contain_text("Nothing found")
    expect(page.locator("#search-results li")).to_have_count(0)


@pytest.mark.parametrize("query", ["<img src=x>", "(a+[\\", "100% & more=#"])
def test_a_query_stays_text_and_survives_a_reload(open_page, query):
    page = open_page("search.html")
    page.fill("#query", query)
    page.reload()
    expect(page.locator("#query")).to_have_value(query)
    expect(page.get_by_role("status")).to_contain_text("found")
    expect(page.locator("main img")).to_have_count(0)
