"""Pupils answer a worksheet on its page, and hand it in as a link or a PDF."""

import pytest
from playwright.sync_api import expect

from tests.support import pdfs
from tests.support.accessibility import assert_accessible
from tests.support.game import click_button
from tests.support.running import SMALL, build_site, write_file
from tests.support.sheet_cases import SHEET_CASES

SPECIAL_CHARACTERS = '<img src=x> & "Zoë" = 100% #1+2.'
SCHOOL_SHEET = r"""# Ours

Class: ______

## Write

Three disks take {{ blank(7) }} moves, and $T_4 = \_\_\_$. Because ........

| Disks | Moves |
|---|---|
| 2 | |

```python
return ____
```

__________

## Tick

- [ ] I tried
- [x] I read

☐ Done
"""
GRID = '<svg xmlns="http://www.w3.org/2000/svg" width="300" height="200"><path d="M0 9H300"/></svg>'
DRAWING_SHEET = """# Ours

## Draw on the grid, and count

![Grid](grid.svg)

There are {{ blank(3) }} pegs.

## Circle the smallest disk

{{ board("BAC") }}

## Draw in the box

<div style="height: 4cm; border: 1px solid"></div>

## Mark the move, and explain

{{ board("BAC") }}
{: .to-draw }

{{ lines(1) }}

## Look and count

{{ board("BAC") }}

This ![icon](grid.svg) has {{ blank(3) }} disks.
"""
READ_WORK = """() => [...document.querySelectorAll(".sheet :is(.entry, input, .strokes)")]
    .map((field) => field.checked ?? field.getAttribute("d") ?? field.innerText)"""
# The kind of field that each answer of a key needs.
LIST_ANSWER_KINDS = """() => [...document.querySelectorAll(".question .answer")]
    .filter((answer) => answer.matches(":is(.blank, td, .tick, .overlay) > *"))
    .map((answer) => answer.querySelector("svg") ? "drawing"
        : answer.closest(".tick") ? "tick" : "text")"""


def draw_stroke(page, picture):
    picture.scroll_into_view_if_needed()
    box = picture.bounding_box()
    page.mouse.move(box["x"] + 20, box["y"] + 20)
    page.mouse.down()
    page.mouse.move(box["x"] + 80, box["y"] + 40, steps=5)
    page.mouse.up()


def fill_every_field(page):
    for index, field in enumerate(page.locator(".sheet").get_by_role("textbox").all()):
        field.fill(f"w{index}w")
    for checkbox in page.locator(".sheet").get_by_role("checkbox").all():
        checkbox.click()


@pytest.mark.parametrize("sheet", SHEET_CASES)
def test_every_answer_of_the_key_has_a_field(open_page, site_url, sheet):
    page = open_page(f"{sheet}-key.html")
    kinds = page.evaluate(LIST_ANSWER_KINDS)
    page.goto(f"{site_url}{sheet}-worksheet.html")
    assert kinds
    for kind, selector in {"drawing": ".drawable", "tick": "input", "text": ".entry"}.items():
        assert page.locator(f".question {selector}").count() >= kinds.count(kind)


def test_the_link_restores_the_work(open_page, site_url):
    page = open_page(
        "lesson-primary-worksheet.html", permissions=["clipboard-read", "clipboard-write"]
    )
    fill_every_field(page)
    draw_stroke(page, page.locator(".drawable").first)
    page.locator(".lines .entry").first.fill(f"{SPECIAL_CHARACTERS}\nsecond line")
    page.get_by_role("link", name="hand it in").click()
    work = page.evaluate(READ_WORK)
    click_button(page, "Copy the link to my work")
    link = page.evaluate("navigator.clipboard.readText()")
    assert open_page(link.removeprefix(site_url)).evaluate(READ_WORK) == work
    assert page.evaluate("localStorage.length + sessionStorage.length + document.cookie") == "0"
    click_button(page, "Clear my work")
    assert not any(page.evaluate(READ_WORK))
    page.go_back()
    expect(page.get_by_label("Name")).to_have_text("w0w")
    assert page.evaluate(READ_WORK) == work


def test_a_reload_right_after_fast_typing_loses_nothing(open_page):
    page = open_page("lesson-middle-worksheet.html")
    page.locator(".lines").first.click()
    page.keyboard.type("0123456789" * 9)
    page.keyboard.press("F5")  # reaches only the page, in a headless browser
    page.reload()
    expect(page.locator(".lines .entry").first).to_have_text("0123456789" * 9)


def test_long_answers_are_printed_whole_and_as_text(open_page):
    page = open_page("lesson-middle-worksheet.html")
    page.get_by_label("Name").fill("Zoë")
    for letter, selector in {"b": ".blank.entry", "c": "td .entry", "l": ".lines .entry"}.items():
        words = " ".join(f"{letter}{number}" for number in range(600 if letter == "l" else 30))
        page.locator(selector).first.fill(words)
    page.locator(".lines .entry").last.press_sequentially(f" {SPECIAL_CHARACTERS}")
    page_texts = pdfs.read_page_texts(page.pdf(format="A4"))
    printed_words = set(" ".join(page_texts).split())
    assert {f"{letter}{number}" for letter in "bcl" for number in range(30)} <= printed_words
    assert {f"l{number}" for number in range(600)} <= printed_words
    assert set(SPECIAL_CHARACTERS.split()) <= printed_words
    assert all("Zoë" in text for text in page_texts)


def test_only_the_answered_version_is_printed(open_page):
    page = open_page("lesson-middle-quiz-worksheet.html#B-0.1=Ada")
    expect(page.locator("[data-version=B] h1")).to_be_in_viewport()
    (text,) = pdfs.read_page_texts(page.pdf(format="A4"))
    assert "Ada" in text


def test_the_pen_draws_by_touch_and_undoes(open_page):
    page = open_page("lesson-primary-worksheet.html", has_touch=True)
    figure = page.locator("figure:has(.drawable)").first
    draw_stroke(page, figure.locator("svg"))
    url = page.evaluate("location.href")  # page.url may lag behind
    figure.locator("svg").tap()
    assert figure.locator(".strokes").get_attribute("d").count("M") == 2
    figure.get_by_role("button", name="Undo").tap()
    expect(page).to_have_url(url)


def test_an_answer_with_no_field_is_shown_and_kept(open_page):
    page = open_page("lesson-middle-worksheet.html#99.1=%3Cb%3Eseven")
    page.get_by_label("Name").fill("Ada")
    page.reload()
    expect(page.locator("#unmatched-answers li")).to_have_text("99.1: <b>seven")


@pytest.mark.parametrize("scheme", [pytest.param("light", marks=pytest.mark.slow), "dark"])
def test_a_filled_sheet_is_accessible_and_fits_a_phone(open_page, scheme):
    size = {"width": 320, "height": 720}
    page = open_page("lesson-middle-worksheet.html", color_scheme=scheme, viewport=size)
    for selector in ".field .entry", ".blank.entry", "td .entry", ".lines .entry":
        page.locator(selector).first.fill("x" * 200)
    assert_accessible(page)
    assert page.evaluate("document.documentElement.scrollWidth") == 320


def test_a_schools_plain_markdown_is_fillable(browser, tmp_path):
    write_file(tmp_path / "content/worksheets/ours.md", SCHOOL_SHEET)
    output = build_site(tmp_path, *SMALL, "--only=ours-worksheet.html", "--only=static/*")
    with browser.new_context() as context:
        page = context.new_page()
        page.goto((output / "ours-worksheet.html").as_uri())
        fill_every_field(page)
        page.reload()
        assert page.evaluate(READ_WORK) == [
            *(f"w{index}w" for index in range(9)),
            True,
            False,
            True,
        ]


def test_a_schools_own_pictures_can_be_drawn_on(browser, tmp_path):
    write_file(tmp_path / "content/worksheets/ours.md", DRAWING_SHEET)
    write_file(tmp_path / "content/worksheets/grid.svg", GRID)
    only = "--only=ours-worksheet.html", "--only=static/*", "--only=*grid.svg"
    with browser.new_context() as context:
        page = context.new_page()
        page.goto((build_site(tmp_path, *SMALL, *only) / "ours-worksheet.html").as_uri())
        questions = page.locator(".question").all()
        assert [question.locator(".drawable").count() for question in questions] == [1, 1, 1, 1, 0]
        image, layer = page.get_by_alt_text("Grid"), page.locator(".drawable").first
        assert image.bounding_box() == layer.bounding_box()
        for picture in page.locator(".drawable").all():
            draw_stroke(page, picture)
        work = page.evaluate(READ_WORK)
        page.reload()
        expect(page.locator(".strokes.filled")).to_have_count(4)
        assert page.evaluate(READ_WORK) == work
