"""Compares each sheet, as the browser prints it, with its generated PDF."""

import re
from unicodedata import normalize

import pytest
from PIL import ImageChops, ImageFilter
from pypdfium2 import PdfDocument
from pypdfium2.raw import FPDFText_GetUnicode

from tests.support import pdfs
from tests.support.duplex import BLANK_NOTICE
from tests.support.key_pages import SHEETS
from tests.support.running import PAPERS, SMALL, build_site, write_file
from tests.support.sheet_cases import SHEET_CASES

# Browsers round lines and borders to whole pixels, which adds up down a page.
# The limit is less than the height of one line of text.
MAX_OFFSET_POINTS = 12
# Out of 255. A subpixel shift of a glyph changes a pixel by less.
MAX_PIXEL_DIFFERENCE = 128


def open_sheet(open_page, path):
    """A filter makes Chromium print each formula as an image, since the PDF's are not text."""
    page = open_page(path, color_scheme="dark")
    page.add_style_tag(content="math { filter: blur(0.1px) }")
    return page


def extract_page_layouts(pdf):
    """Yield each page's sorted letters and digits, and the depths of its last line and footer.

    A browser adds no blank backs and numbers all versions as one; Adapt has no table of answers.
    """
    with PdfDocument(pdf) as document:
        for page in document:
            text_page = page.get_textpage()
            text = text_page.get_text_range()
            if BLANK_NOTICE in text or "short answers" in text:
                continue
            characters, baselines = [], []
            for index in range(text_page.count_chars()):
                if (character := chr(FPDFText_GetUnicode(text_page, index))).isalnum():
                    characters.append(character)
                    baselines.append(
                        page.get_height() - text_page.get_charbox(index, loose=True)[1]
                    )
            footer = max(baselines)
            last_line = max(depth for depth in baselines if depth < footer - 3)
            if "· Version" in text:
                for digit in re.search(r"Page (\d) of (\d)", text).groups():
                    characters.remove(digit)
            yield sorted(normalize("NFKC", "".join(characters))), (last_line, footer)


def assert_same_layout(printed, pdf):
    for (text, baselines), (expected, expected_baselines) in zip(
        extract_page_layouts(printed), extract_page_layouts(pdf), strict=True
    ):
        assert text == expected
        assert baselines == pytest.approx(expected_baselines, abs=MAX_OFFSET_POINTS)


def render_pages(pdf):
    with PdfDocument(pdf) as document:
        return [page.render().to_pil() for page in document]


def measure_pixel_difference(image, other):
    """Return how much darker `image` is than `other`, ignoring shifts of one pixel."""
    dilated = other.convert("L").filter(ImageFilter.MinFilter(3))
    return ImageChops.subtract(dilated, image.convert("L")).getextrema()[1]


@pytest.mark.parametrize("sheet", SHEET_CASES)
def test_the_browser_prints_what_the_pdf_holds(open_page, site, sheet):
    paper = PAPERS[SHEETS.index(sheet) % 2]
    worksheet = open_sheet(open_page, f"{sheet}-worksheet.html").pdf(format=paper)
    assert_same_layout(worksheet, (site / f"pdf/{paper}/{sheet}-worksheet.pdf").read_bytes())
    page = open_sheet(open_page, f"{sheet}-key.html")
    page.click("#adapt")
    assert_same_layout(page.pdf(format=paper), (site / f"pdf/{paper}/{sheet}-key.pdf").read_bytes())
    page.uncheck("#show-answers")
    adapted = page.pdf(format=paper)
    assert list(extract_page_layouts(adapted)) == list(extract_page_layouts(worksheet))
    for adapted_image, worksheet_image in zip(
        render_pages(adapted), render_pages(worksheet), strict=True
    ):
        assert (
            max(
                measure_pixel_difference(adapted_image, worksheet_image),
                measure_pixel_difference(worksheet_image, adapted_image),
            )
            < MAX_PIXEL_DIFFERENCE
        )
        assert adapted_image.convert("HSV").getextrema()[1] == (0, 0)  # no colour


def test_the_schools_name_heads_every_page(browser, tmp_path):
    write_file(tmp_path / "hanoi.toml", """header = 'St Mary’s "Upper" School'""")
    output = build_site(tmp_path, *SMALL, "--only=lesson-primary-[kw]*", "--only=static/*")
    for name, has_javascript in ("worksheet", True), ("key", True), ("worksheet", False):
        with browser.new_context(java_script_enabled=has_javascript) as context:
            page = context.new_page()
            page.goto((output / f"lesson-primary-{name}.html").as_uri())
            pages = pdfs.read_page_texts(page.pdf())
        assert [text.count('Tower of Hanoi · St Mary’s "Upper" School') for text in pages] == [1, 1]
        assert "Page 2 of 2" in pages[1]
