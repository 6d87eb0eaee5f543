"""Checks every PDF of the default site."""

import re
from ctypes import c_float
from functools import cache

import pytest
from pypdfium2 import PdfDocument, raw

from tests.support import pdfs
from tests.support.duplex import BLANK_NOTICE, read_parts
from tests.support.print_quality import (
    LIMITS,
    check_painted_bounds,
    check_words,
    find_pattern,
    list_laid_out_pdfs,
)
from tests.support.running import PAPERS, build_site, write_file


def check_pdf(path):
    max_page_count, min_font_size = LIMITS[find_pattern(path)]
    with PdfDocument(path) as pdf:
        parts = read_parts(path)
        assert max(map(len, parts)) <= max_page_count
        assert pdf.get_metadata_value("Title")
        assert pdfs.get_language(pdf) == "en"
        for index, page in enumerate(pdf):
            words = pdfs.extract_words(page)
            text = " ".join(word.text for word in words)
            assert (BLANK_NOTICE in text) != any(index in part for part in parts)
            assert "Tower of Hanoi" in text
            check_words(words, min_font_size)
            check_painted_bounds(page, may_be_short="short answers" in text)


@pytest.mark.parametrize("pattern", LIMITS)
def test_each_pdf_is_within_its_limits(site, pattern, subtests):
    # Letter is the shorter paper, so its margins are the smallest.
    paths = [p for p in list_laid_out_pdfs(site / "pdf/letter") if find_pattern(p) == pattern]
    assert paths
    for path in sorted(paths):
        with subtests.test(path.name):
            check_pdf(path)


def read_centered_bounds(page):
    """Return the coordinates of every object, relative to the centre of the page."""
    x, y = (length / 2 for length in page.get_size())
    left, bottom, right, top = (c_float() for _ in range(4))
    handle, coordinates = page.raw, []
    for index in range(raw.FPDFPage_CountObjects(handle)):
        raw.FPDFPageObj_GetBounds(raw.FPDFPage_GetObject(handle, index), left, bottom, right, top)
        coordinates += left.value - x, bottom.value - y, right.value - x, top.value - y
    return coordinates


def get_portrait_size(page):
    return tuple(sorted(round(length / pdfs.MM, 1) for length in page.get_mediabox()[2:]))


def check_same_content(a4, letter):
    assert (get_portrait_size(a4), get_portrait_size(letter)) == (pdfs.A4, pdfs.LETTER)
    assert a4.get_mediabox()[:2] == letter.get_mediabox()[:2] == (0, 0)
    a4_text, letter_text = (page.get_textpage().get_text_range() for page in (a4, letter))
    assert a4_text.split() == letter_text.split()
    pairs = zip(read_centered_bounds(a4), read_centered_bounds(letter), strict=True)
    assert max(abs(first - second) for first, second in pairs) < 0.01


def test_both_papers_have_the_same_pages(site, subtests):
    names = {path.name for paper in PAPERS for path in list_laid_out_pdfs(site / "pdf" / paper)}
    assert names
    for name in sorted(names):
        with (
            subtests.test(name),
            PdfDocument(site / "pdf/a4" / name) as a4,
            PdfDocument(site / "pdf/letter" / name) as letter,
        ):
            assert a4.is_tagged()
            assert letter.is_tagged()
            for pages in zip(a4, letter, strict=True):
                check_same_content(*pages)


def check_destinations(pdf, destinations):
    """Check that the line below each destination begins with the heading paired with it."""
    load_text_page = cache(lambda index: pdf[index].get_textpage())
    for heading, destination in destinations:
        _, (x, y, *_) = destination.get_view()
        line = load_text_page(destination.get_index()).get_text_bounded(x, y - 28, None, y)
        assert " ".join(re.findall(r"\w+", heading)[:2]) in " ".join(re.findall(r"\w+", line))


def test_bookmarks_point_to_their_headings(site, subtests):
    paths = [path for paper in PAPERS for path in list_laid_out_pdfs(site / "pdf" / paper)]
    assert paths
    for path in paths:
        with subtests.test(f"{path.parent.name}/{path.name}"), PdfDocument(path) as pdf:
            bookmarks = [(item.get_title(), item.get_dest()) for item in pdf.get_toc()]
            assert bookmarks or len(pdf) == 1
            check_destinations(pdf, bookmarks)


@pytest.mark.parametrize("paper", PAPERS)
def test_the_booklets_contents_link_to_its_chapters(site, paper):
    with PdfDocument(site / f"pdf/{paper}/booklet.pdf") as pdf:
        links = [link for link in pdfs.iter_internal_links(pdf) if re.search("[a-z]", link[0])]
        assert len(links) > 10
        check_destinations(pdf, [(text.partition("..")[0], target) for text, target in links])


@pytest.mark.slow
def test_the_longest_header_still_fits(tmp_path, subtests):
    header = ("Mount Howard Grammar School, Mathematics and Computing " * 2)[:100]
    write_file(
        tmp_path / "hanoi.toml", f'title = "Tower of Hanoi {"Workshop " * 5}"\nheader = "{header}"'
    )
    patterns = (
        "*10-disks-[ks]*",
        "*/lesson-computing-[kp]*",
        "*set-4*",
        "*cutouts*",
        "*/3-disks-*large",
    )
    output = build_site(tmp_path, "--paper", "letter", *(f"--only={glob}.pdf" for glob in patterns))
    paths = sorted(output.rglob("*.pdf"))
    assert len(paths) >= len(patterns)
    for path in paths:
        with subtests.test(path.name):
            check_pdf(path)
