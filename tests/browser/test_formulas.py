"""Formulas in a browser: on a phone, in Present and in Adapt."""

import pytest
from playwright.sync_api import expect

from tests.support.accessibility import assert_accessible
from tests.support.running import SMALL, run_build, write_file

LONG_SUM = "+".join(str(2**exponent) for exponent in range(14))
SHEET = f"""# Powers

## Add

$${LONG_SUM}$$

So ${LONG_SUM}$ is $T_n = {{{{ blank("$2^n-1$") }}}}$.
"""


@pytest.fixture(scope="module")
def site_url(tmp_path_factory):
    directory = tmp_path_factory.mktemp("formulas")
    write_file(directory / "content/worksheets/mine.md", SHEET)
    write_file(directory / "content/worksheets/plain.md", "# Plain\n\n## Go")
    write_file(directory / "content/worksheets/symbol.md", "# Symbol\n\n## Tₙ")
    patterns = ["mine-key.html", "plain-key.html", "symbol-key.html", "static/*"]
    result = run_build(directory, *SMALL, *(f"--only={pattern}" for pattern in patterns))
    assert result.returncode == 0, result.stderr
    return (directory / "output").as_uri() + "/"


def test_a_wide_formula_scrolls_by_keyboard_on_a_phone(open_page):
    page = open_page("mine-key.html", viewport={"width": 320, "height": 640})
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    for selector in ".display-math", ".wide-math":
        page.press(selector, "ArrowRight")
        page.wait_for_function(f"document.querySelector('{selector}').scrollLeft > 0")
    assert_accessible(page)


@pytest.mark.parametrize(
    ("name", "is_loaded"), [("plain", False), ("symbol", True), ("mine", True)]
)
def test_the_font_is_loaded_only_where_it_is_needed(open_page, name, is_loaded):
    families = open_page(f"{name}-key.html").evaluate(
        """document.fonts.ready.then((fonts) =>
            [...fonts].filter((font) => font.status !== "unloaded").map((font) => font.family))"""
    )
    assert ("Hanoi Math" in families) == is_loaded


def test_present_hides_the_answer_in_a_formula_and_then_announces_it(open_page):
    page = open_page("mine-key.html#present")
    page.click("#slide-on")
    answer = page.locator("#slide-frame .answer msup")
    expect(answer).to_have_count(1)
    expect(answer).to_be_hidden()
    page.click("#slide-on")
    expect(answer).to_be_visible()
    expect(page.get_by_text("2ⁿ − 1")).to_have_count(1)


def test_adapt_edits_the_words_round_a_formula_but_not_the_formula(open_page):
    page = open_page("mine-key.html")
    page.get_by_role("button", name="Adapt").click()
    expect(page.locator(".words").filter(has_text="So")).to_have_count(1)
    expect(page.locator("math .words, .words math")).to_have_count(0)
