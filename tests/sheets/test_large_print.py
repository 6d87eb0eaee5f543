"""The page design of large print, read back from the PDFs."""

from itertools import pairwise, permutations
from pathlib import PurePosixPath

import pdfplumber
import pytest
from pypdfium2 import PdfDocument

from tests.sheets.test_on_paper import measure_free_height
from tests.support import pdfs
from tests.support.duplex import PAGE_NUMBER, PAGE_NUMBERS, read_parts
from tests.support.running import build_site, list_planned_paths, read_page, write_file

BODY_HEIGHT_MM = 237
MIN_BOARD_GAP = 10 * pdfs.MM
LARGE_PRINT_PATHS = [
    path for path in list_planned_paths() if PurePosixPath(path).match("pdf/letter/*-large.pdf")
]


def iter_printed_pages(path, page_number_format=PAGE_NUMBER):
    """Skip the marked blank backs, which have no page number."""
    with PdfDocument(path) as pdf:
        yield from (pdf[index] for part in read_parts(path, page_number_format) for index in part)


def read_body_lines(page):
    """Return the text between the header and the footer, by line from the top."""
    lines = {}
    for word in pdfs.extract_words(page):
        if 58 < word.rect.bottom < page.get_height() - 52:
            center = (word.rect.top + word.rect.bottom) / 2
            key = next((key for key in lines if abs(key - center) < 8), center)
            lines.setdefault(key, []).append(word)
    return [
        " ".join(word.text for word in sorted(words, key=lambda word: word.rect.left))
        for _, words in sorted(lines.items())
    ]


def check_page_fill(path, page_number_format=PAGE_NUMBER):
    free_heights = list(map(measure_free_height, iter_printed_pages(path, page_number_format)))
    assert max(free_heights) < 0.42 * BODY_HEIGHT_MM


def check_question_headings(path, titles, page_number_format=PAGE_NUMBER):
    """Page 1 has question 1. Every other page starts with a heading, new or repeated."""
    headings = [f"{number} {title}" for number, title in enumerate(titles, 1)]
    with PdfDocument(path) as pdf:
        parts = [
            [read_body_lines(pdf[index]) for index in part]
            for part in read_parts(path, page_number_format)
        ]
    assert parts
    for first_page, *later_pages in parts:
        assert headings[0] in first_page[:-1]
        seen_headings = [line for line in first_page if line in headings]
        for lines in later_pages:
            assert lines[0] in [*headings, f"… {seen_headings[-1]}"]
            assert lines[1] not in headings
            seen_headings += [line for line in lines if line in headings]
        assert seen_headings == headings


def check_every_page(site, relative_path, page_number_format=PAGE_NUMBER):
    path = site / relative_path
    check_page_fill(path, page_number_format)
    if path.name.startswith("class-set"):
        for number, page in enumerate(iter_printed_pages(path, page_number_format), 1):
            assert str(number) in " ".join(read_body_lines(page)[:2]).split()
            assert len(pdfs.read_boards_and_shapes(page)[0]) == 2
    else:
        sheet = read_page(site / f"{path.stem.removesuffix('-large')}.html").css_first(".sheet")
        titles = [" ".join(heading.text(deep=False).split()) for heading in sheet.css("h2")]
        check_question_headings(path, titles, page_number_format)


@pytest.mark.parametrize("relative_path", LARGE_PRINT_PATHS)
def test_no_page_is_half_empty_or_without_a_question(site, relative_path):
    check_every_page(site, relative_path)


@pytest.mark.slow
@pytest.mark.parametrize("relative_path", LARGE_PRINT_PATHS)
def test_no_translated_page_is_half_empty_or_without_a_question(translated, code, relative_path):
    check_every_page(translated, relative_path, PAGE_NUMBERS[code])


def test_adjacent_boards_have_a_frame_or_a_gap_between_them(site):
    pair_count = 0
    for relative_path in LARGE_PRINT_PATHS:
        for page in iter_printed_pages(site / relative_path):
            boards, shapes = pdfs.read_boards_and_shapes(page)
            for left, right in permutations(boards, 2):
                if left.left < right.left and abs(left.bottom - right.bottom) < 20:
                    pair_count += 1
                    assert right.left - left.right >= MIN_BOARD_GAP or any(
                        left.right < shape.right < right.left
                        and shape.top < left.bottom < shape.bottom
                        for shape in shapes
                    ), relative_path
    assert pair_count > 30


@pytest.fixture(scope="module")
def custom_pdfs(tmp_path_factory):
    """Sentences of increasing length put a blank at every position near the end of a line."""
    project = tmp_path_factory.mktemp("large-print")
    sentences = "".join(
        f"{'i ' * count}equals {{{{ blank(777, shown=true) }}}}\n\n" for count in range(40, 70)
    )
    question = "## Count\n\nHow many moves? {{ blank(7) }}\n\n{{ lines(2) }}"
    sources = {
        "story": "{{ rules() }}\n\n" + f"{'Once upon a time. ' * 12}\n\n" * 10 + question,
        "rules": "{{ rules(pictures=true) }}\n\n## Route\n\nDraw it.\n\n{{ draw_route(3) }}",
        "blanks": f"## Sums\n\n{sentences}## Last\n\nName a peg.",
        "plot": "## Growth\n\n{{ plot(6) }}",
        "wide": f"## {'Long title ' * 12}\n\nBefore {{{{ blank(1, 60) }}}}\n\n"
        + "{{ blank() }} " * 20
        + "\n\n{{ lines(30) }}",
    }
    for name, source in sources.items():
        write_file(project / f"content/worksheets/own-{name}.md", f"# Custom\n\n{source}\n")
    output = build_site(project, "--paper", "letter", "--only", "pdf/*/own-*-large.pdf")
    return {name: output / f"pdf/letter/own-{name}-worksheet-large.pdf" for name in sources}


def test_a_blank_shares_its_line_with_the_preceding_word(custom_pdfs):
    pages = iter_printed_pages(custom_pdfs["blanks"])
    lines = [line for page in pages for line in read_body_lines(page) if "777" in line]
    assert len(lines) == 30
    assert all(line.endswith("equals 777") for line in lines)
    assert "equals 777" in lines


def test_a_custom_sheet_fills_its_pages_and_repeats_headings(custom_pdfs):
    for path in custom_pdfs.values():
        check_page_fill(path)
    check_question_headings(custom_pdfs["blanks"], ["Sums", "Last"])


def test_a_long_introduction_continues_in_order_under_the_first_heading(custom_pdfs):
    check_question_headings(custom_pdfs["story"], ["Count"])
    pages = iter_printed_pages(custom_pdfs["story"])
    text = " ".join(line for page in pages for line in read_body_lines(page))
    assert text.count("Once") == 120
    assert text.index("top disk") < text.index("Once") < text.rindex("Once") < text.index("How")


def test_the_rules_follow_a_first_question_that_does_not_fit_below_them(custom_pdfs):
    check_question_headings(custom_pdfs["rules"], ["Route"])
    first_page, second_page = pdfs.read_page_texts(custom_pdfs["rules"])
    assert "Draw it." in first_page
    assert "Never big on" in second_page


def test_a_plot_has_a_coarse_grid_without_minor_ticks(custom_pdfs):
    with pdfplumber.open(custom_pdfs["plot"]) as pdf:
        grey_lines = [line for line in pdf.pages[0].lines if any(line["stroking_color"])]
    tops = sorted({line["top"] for line in grey_lines if line["height"] == 0})
    assert len(tops) == 8  # 0 to 70, in tens
    assert min(lower - upper for upper, lower in pairwise(tops)) > 10 * pdfs.MM


def test_a_schools_header_keeps_the_page_count(site, tmp_path):
    path = "pdf/letter/lesson-primary-homework-worksheet-large.pdf"
    write_file(tmp_path / "hanoi.toml", 'header = "Mount Howard Primary School, Year 4 Maths"')
    first_page, *later_pages = pdfs.read_page_texts(build_site(tmp_path, "--only", path) / path)
    assert "Mount Howard Primary School, Year 4 Maths" in first_page
    assert 1 + len(later_pages) == len(pdfs.read_page_sizes(site / path))
