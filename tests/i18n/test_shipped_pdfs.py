"""Compares every PDF in each shipped language with the English one."""

import pytest
from pypdfium2 import PdfDocument

from tests.support import pdfs
from tests.support.duplex import PAGE_NUMBERS, read_parts, read_question_pages
from tests.support.print_quality import (
    LIMITS,
    check_painted_bounds,
    check_words,
    find_pattern,
    list_laid_out_pdfs,
)
from tests.support.running import read_page
from tests.support.translating import count_numbers, find_english

pytestmark = pytest.mark.slow


@pytest.fixture
def pdf_pairs(site, translated):
    english = list_laid_out_pdfs(site / "pdf/letter")
    assert english
    return [(translated / path.relative_to(site), path) for path in english]


def test_each_keeps_its_page_count(pdf_pairs):
    counts = {}
    for translation, english in pdf_pairs:
        count, expected = len(pdfs.read_page_sizes(translation)), len(pdfs.read_page_sizes(english))
        # The booklet's text reflows across pages, and large print may need one page more, or fewer.
        max_count = LIMITS["booklet"].max_page_count if translation.stem == "booklet" else expected
        max_count += translation.stem.endswith("-worksheet-large")
        min_count = 1 if translation.stem.endswith(("booklet", "-large")) else expected
        if not min_count <= count <= max_count:
            counts[translation.stem] = f"{count} pages, and {expected} in English"
    assert counts == {}


def test_each_is_within_its_limits_and_fully_translated(pdf_pairs, code, subtests):
    for translation, english in pdf_pairs:
        with (
            subtests.test(translation.stem),
            PdfDocument(translation) as pdf,
            PdfDocument(english) as original,
        ):
            assert pdfs.get_language(pdf) == code
            assert pdf.get_metadata_value("Title") != original.get_metadata_value("Title")
            parts = read_parts(translation, PAGE_NUMBERS[code])
            assert parts
            has_answer_table = translation.stem.endswith("-key") and len(parts) > 1
            for index, page in enumerate(pdf):
                # The machine-made notice is small, and stands sideways in the right margin.
                margin = page.get_width() - 17 * pdfs.MM
                words = [word for word in pdfs.extract_words(page) if word.rect.left < margin]
                check_words(words, LIMITS[find_pattern(translation)].min_font_size)
                check_painted_bounds(page, may_be_short=has_answer_table and index == 0)
                text = " ".join(word.text for word in words if "Code" not in word.style.font_name)
                assert not find_english([text])


def test_the_printed_keys_have_the_english_numbers(pdf_pairs):
    def count_pdf_numbers(path):
        with PdfDocument(path) as pdf:
            return count_numbers(page.get_textpage().get_text_range() for page in pdf)

    for translation, english in pdf_pairs:
        if translation.stem.endswith(("-key", "-solution")):
            assert count_pdf_numbers(translation) == count_pdf_numbers(english), translation.stem


def test_each_sheet_has_the_page_breaks_of_its_key(translated, code):
    key_pages = sorted(translated.glob("*-key.html"))
    assert key_pages
    for page in key_pages:
        name = page.stem.removesuffix("-key")
        headings = read_page(page).css(".question h2")
        titles = [" ".join(heading.text(deep=False).split()) for heading in headings]
        sheet, key = (
            [
                [title for title in titles if title in text]
                for text in read_question_pages(path, PAGE_NUMBERS[code])
            ]
            for path in (translated / f"pdf/letter/{name}-{k}.pdf" for k in ("worksheet", "key"))
        )
        assert any(sheet), name
        assert sheet == key, name
