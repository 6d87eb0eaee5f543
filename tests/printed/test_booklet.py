"""Reads both editions of the booklet back, and folds the folded one."""

import re

import pytest
from pypdfium2 import PdfDocument

from tests.support import pdfs
from tests.support.print_quality import check_words
from tests.support.running import build_site, write_file

WEB_ONLY_TEXTS = "The player on each solution page", "Our tests", "What does this site know"


def fold_sheets(pdf):
    """The text of each page in reading order, once the sheets are stacked and folded.

    Side 2n is the outside of sheet n, and side 2n + 1 its inside. A reader meets the right half
    of each outside and the left half of each inside, and from the centre on, the other halves.
    """
    halves = []
    for side in pdf:
        text_page, middle = side.get_textpage(), side.get_width() / 2
        halves.append(
            (text_page.get_text_bounded(right=middle), text_page.get_text_bounded(middle))
        )
    first_half = [right if index % 2 == 0 else left for index, (left, right) in enumerate(halves)]
    second_half = [left if index % 2 == 0 else right for index, (left, right) in enumerate(halves)]
    return [" ".join(text.split()) for text in first_half + second_half[::-1]]


def get_figure_numbers(pages):
    return [int(number) for number in re.findall(r"Figure (\d+)", " ".join(pages))]


def test_the_booklet_has_covers_rules_and_numbered_figures(site):
    path = site / "pdf/a4/booklet.pdf"
    front_cover, *pages, back_cover = pdfs.read_page_texts(path)
    assert "Page" not in front_cover + back_cover
    assert "Three pegs, three rules" in back_cover
    assert len(pages) % 2 == 0, "printed double-sided, the back cover is the last side"
    titles = list(pdfs.read_bookmarks(path))
    assert titles[1:3] == ["Contents", "The rules"]
    assert titles[-4:] == [
        *("The legend of the 64 disks", "3 disks in 7 moves"),
        *("4 disks in 15 moves", "5 disks in 31 moves"),
    ]
    numbers = get_figure_numbers(pages)
    assert numbers == list(range(1, max(numbers) + 1))
    assert not [text for text in WEB_ONLY_TEXTS if text in " ".join(pages)]


@pytest.mark.parametrize(("paper", "size"), [("a4", pdfs.A4), ("letter", pdfs.LETTER)])
def test_folding_puts_the_pages_in_order(site, paper, size):
    path = site / f"pdf/{paper}/booklet-folded.pdf"
    assert set(pdfs.read_page_sizes(path)) == {size[::-1]}
    with PdfDocument(path) as pdf:
        front_cover, *pages, back_cover = fold_sheets(pdf)
    assert (len(pages) + 2) % 4 == 0
    assert front_cover.startswith("Tower of Hanoi")
    assert back_cover.startswith("Three pegs, three rules")
    numbered_pages = [page for page in pages if page != "Notes"]
    assert len(pages) - len(numbered_pages) < 4
    page_numbers = [int(page.split()[-1]) for page in numbered_pages]
    assert page_numbers == list(range(2, len(numbered_pages) + 2))
    unfolded_pages = pdfs.read_page_texts(site / f"pdf/{paper}/booklet.pdf")
    assert get_figure_numbers(pages) == get_figure_numbers(unfolded_pages)


def test_the_folded_booklet_has_no_type_under_nine_points(site):
    with PdfDocument(site / "pdf/letter/booklet-folded.pdf") as pdf:
        for side in pdf:
            check_words(pdfs.extract_words(side), min_font_size=9)


@pytest.mark.slow
def test_a_translated_booklet_folds_in_order_with_at_most_one_page_for_notes(translated):
    unfolded_pages = pdfs.read_page_texts(translated / "pdf/letter/booklet.pdf")
    with PdfDocument(translated / "pdf/letter/booklet-folded.pdf") as pdf:
        pages = fold_sheets(pdf)
        for side in pdf:
            check_words(pdfs.extract_words(side), min_font_size=9)
    assert (len(pages) % 4, len(unfolded_pages) % 2) == (0, 0)
    for cover_index in 0, -1:
        assert pages[cover_index].split()[:3] == unfolded_pages[cover_index].split()[:3]
    assert [int(page.split()[-1]) for page in pages[1:-2]] == list(range(2, len(pages) - 1))


def test_a_schools_page_joins_the_booklet_on_request(tmp_path):
    layout = '{% extends "print/booklet.html" %}{% set chapters = chapters[8:] %}'
    write_file(tmp_path / "templates/print/booklet.html", layout)  # skips our chapters, for speed
    path = "pdf/a4/booklet.pdf"
    for value in False, True:
        write_file(tmp_path / "content/club.md", f"---\nbooklet: {value}\n---\n# Our club\n\nHello")
        output = build_site(tmp_path, "--disks", "6", "--only", path)
        assert ("Our club" in pdfs.read_bookmarks(output / path)) is value
