"""The site in each language that we ship, in a browser."""

import pytest
from playwright.sync_api import expect

from tests.support import oracle
from tests.support.accessibility import HORIZONTAL_OVERFLOW, LAYOUT_PAGES, assert_accessible
from tests.support.running import SMALL, build_site

GROUP_SEPARATOR = "\u202f"
MIN_GROUPED_NUMBERS = {"es": 10_000, "fr": 1000, "de": 10_000}


@pytest.fixture(scope="module")
def html_site(tmp_path_factory, code):
    pages = [f"--only={name}.html" for name in ("64-disks", "check", "play", "3-disks")]
    arguments = *SMALL, "--language", code, "--only=static/*", *pages
    return build_site(tmp_path_factory.mktemp(code), *arguments)


@pytest.fixture
def site_url(html_site):
    return html_site.as_uri() + "/"


@pytest.mark.slow
def test_every_translated_page_fits_a_phone(browser, translated, subtests):
    """Slow, because the cards and print buttons need the translated PDFs."""
    paths = sorted(translated.glob("*.html"))
    assert {path.stem for path in paths} >= set(LAYOUT_PAGES)
    with browser.new_context(viewport={"width": 320, "height": 720}) as context:
        page = context.new_page()
        for path in paths:
            with subtests.test(path.stem):
                page.goto(path.as_uri())
                assert page.evaluate(HORIZONTAL_OVERFLOW) == 0
                if path.stem in ("teachers", "lesson-computing-key"):
                    assert_accessible(page)


def test_translated_controls_are_accessible_and_fit_a_phone(open_page, site_url):
    page = open_page("3-disks.html", viewport={"width": 320, "height": 720})
    assert_accessible(page)
    for name in "3-disks", "64-disks", "check", "play":
        page.goto(f"{site_url}{name}.html")
        assert page.evaluate(HORIZONTAL_OVERFLOW) == 0


def test_the_calculator_parses_localized_numbers(open_page, code):
    page = open_page("64-disks.html")
    field = page.locator("#move-number")

    def format_integer(number):
        separator = GROUP_SEPARATOR if number >= MIN_GROUPED_NUMBERS[code] else ""
        return f"{number:,}".replace(",", separator)

    for text, move_number in [
        *((format_integer(move_number), move_number) for move_number in (1024, 2**63 + 1)),
        *([("65.536", 65_536), ("1.024", 1024)] if code in ("es", "de") else []),
        *(
            ("2,5e3", 2500),
            ("1,8 × 10¹⁹", 18 * 10**18),
            ("1 000 000", 10**6),
            ("2^64 - 1", 2**64 - 1),
        ),
    ]:
        field.fill(text)
        field.press("Enter")
        expect(page.locator("#any-move [data-live=moves]")).to_have_text(
            format_integer(move_number)
        )
        expect(page.locator("#any-move .position")).to_have_text(
            oracle.get_classic_position(64, move_number)
        )
    for fraction in "1,024", "2,5":
        field.fill(fraction)
        field.press("Enter")
        expect(field).to_have_attribute("aria-invalid", "true")


def test_the_checker_parses_the_moves_that_it_suggests(open_page):
    page = open_page("check.html")
    first, second = page.get_attribute("#list", "placeholder").splitlines()
    assert "disk" not in first
    page.fill("#list", f"{first}\n{second}\n1CB 3AC 1BA 2BC 1AC")
    page.click("#check button.primary")
    expect(page.locator("#player")).to_be_visible()
    expect(page.locator("#verdict")).to_contain_text("7")
    expect(page.locator("#find-line")).to_be_hidden()


def test_the_checker_parses_the_sentences_of_the_game(open_page):
    game = open_page("play.html#disks=2")
    sentences = []
    for keys in "ab", "ac", "h":
        game.keyboard.type(keys)
        sentences.append(game.inner_text("#game-says"))
    page = open_page("check.html")
    page.fill("#list", "\n".join(sentences))
    page.click("#check button.primary")
    expect(page.locator("#verdict")).to_have_attribute("data-verdict", "fewest")
