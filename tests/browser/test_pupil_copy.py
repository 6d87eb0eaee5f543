"""Adapt prints one pupil's copy, in larger type, more widely spaced, and on a tint."""

from collections import Counter

import pytest
from pypdfium2 import PdfDocument

from tests.support import pdfs
from tests.support.accessibility import assert_accessible


def open_settings(open_page, sheet):
    page = open_page(f"{sheet}-key.html#adapt")
    page.evaluate("() => { print = () => {} }")
    return page


def print_worksheet(page):
    page.click("#print-worksheet")
    return PdfDocument(page.pdf(format="A4"))


@pytest.mark.parametrize("size", [12, 16, 24, 36])
@pytest.mark.parametrize("sheet", ["lesson-primary", "lesson-computing", "8-disks"])
def test_the_type_has_the_chosen_size_and_stays_on_the_page(open_page, sheet, size):
    page = open_settings(open_page, sheet)
    page.get_by_label("Type size").select_option(str(size))
    page.get_by_label("Wider spacing").check()
    pdf = print_worksheet(page)
    words = [word for pdf_page in pdf for word in pdfs.extract_words(pdf_page)]
    # The browser would scale the whole page down if anything were too wide.
    (usual_size, _), *_ = Counter(round(word.style.font_size) for word in words).most_common()
    assert usual_size == size
    assert max(word.rect.right for word in words) < pdf[0].get_width() - 10 * pdfs.MM


def test_one_version_is_printed_alone_on_the_tint(open_page):
    page = open_settings(open_page, "lesson-middle-quiz")
    page.get_by_label("Background").select_option(label="Cream")
    page.get_by_label("Version to print").select_option("B")
    assert_accessible(page)
    (pdf_page,) = print_worksheet(page)
    assert "Pattern quiz B" in " ".join(pdf_page.get_textpage().get_text_range().split())
    image = pdf_page.render().to_pil()
    assert {image.getpixel((x, 400))[:3] for x in (5, 38)} == {(0xFD, 0xF5, 0xDC)}
