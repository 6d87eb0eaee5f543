"""Choosing and printing from the teachers' page, and a test of 60 versions on its key page."""

import pytest
from playwright.sync_api import expect

from tests.support import pdfs
from tests.support.key_pages import SHOWN_ANSWERS
from tests.support.running import LEVELS, SMALL, build_site, write_file


def get_pack_link(page, level="middle"):
    return page.locator(f"#{level}").get_by_role("link", name="Class pack")


def test_a_week_is_two_clicks_from_the_home_page(open_page):
    page = open_page("index.html", locale="en-GB", viewport={"width": 1280, "height": 800})
    page.get_by_role("link", name="For teachers", exact=True).click()
    for level in LEVELS:
        expect(get_pack_link(page, level)).to_have_attribute("href", f"pdf/a4/pack-{level}.pdf")
    assert page.evaluate("document.documentElement.scrollHeight") < 4000


@pytest.mark.parametrize(
    ("locale", "paper"), [("en-US", "Letter"), ("es-MX", "Letter"), ("de", "A4")]
)
def test_the_paper_starts_from_the_region(open_page, locale, paper):
    expect(get_pack_link(open_page("teachers.html", locale=locale))).to_contain_text(paper)


def test_the_paper_stays_chosen(open_page):
    page = open_page("teachers.html", locale="en-GB")
    page.get_by_role("radio", name="Letter").check()
    page.reload()
    expect(get_pack_link(page)).to_contain_text("Letter")
    for name in "Play", "64 disks", "For teachers":
        page.locator(".masthead").get_by_role("link", name=name).click()
        page.wait_for_load_state()
    expect(get_pack_link(page)).to_have_attribute("href", "pdf/letter/pack-middle.pdf")


def test_sixty_versions_can_be_presented_and_adapted(browser, tmp_path):
    questions = "## Solve\n\n{{ solve(random_puzzle(3, 5)) }}\n\n## Count\n\n{{ blank(7) }}"
    write_file(tmp_path / "content/worksheets/t.md", f"---\nversions: 60\n---\n# T\n\n{questions}")
    output = build_site(tmp_path, *SMALL, "--only", "t-*", "--only", "static/*")
    with browser.new_context() as context:
        page = context.new_page()
        page.goto((output / "t-key.html").as_uri() + "#present")
        page.select_option("#slide-choice", label="Version 60: Question 2 of 2")
        assert page.evaluate(SHOWN_ANSWERS) == 0
        expect(page.locator(".answer-table")).to_be_hidden()
        page.click("#stop-presenting")
        page.click("#adapt")
        page.locator(".include").first.click()
        page.uncheck("#show-answers")
        texts = pdfs.read_page_texts(page.pdf())
    assert len(texts) == 60
    for number, text in enumerate(texts, 1):
        assert f"· Version {number} " in text + " "
        assert "Solve" not in text
