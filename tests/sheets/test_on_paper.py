"""Each sheet has the expected page count, and fills its pages."""

from operator import gt

import pytest
from pypdfium2 import PdfDocument

from tests.sheets.checking import CLUBS, LESSONS
from tests.support import pdfs
from tests.support.duplex import read_parts, read_question_pages
from tests.support.running import DISKS, build_site, write_file

SHEETS = [*(f"{disks}-disks" for disks in [*DISKS, 64]), *LESSONS, *CLUBS, "assignment"]
FOOTER_HEIGHT = 17 * pdfs.MM


def measure_free_height(page):
    """Return the empty height above the footer of a Letter page, in millimetres."""
    body_height = int(page.get_height() - FOOTER_HEIGHT)
    image = pdfs.render_negative(page, 1)
    *_, bottom = image.crop((0, 0, image.width, body_height)).getbbox()
    return (body_height - bottom) / pdfs.MM


def list_titles_by_page(path, titles):
    pages = read_question_pages(path)
    return [[title for title in titles if title in page] for page in pages]


@pytest.mark.parametrize("name", SHEETS)
def test_a_sheet_fills_its_pages_and_has_the_page_breaks_of_its_key(site, render_built_in, name):
    sheet, key = (site / f"pdf/letter/{name}-{kind}.pdf" for kind in ("worksheet", "key"))
    titles = [heading.text(deep=False).strip() for heading in render_built_in(name).css("h2")]
    titles_by_page = list_titles_by_page(sheet, titles)
    assert all(titles_by_page)
    assert titles_by_page == list_titles_by_page(key, titles)
    with PdfDocument(sheet) as pdf:
        pages = [pdf[index] for part in read_parts(sheet) for index in part]
        assert len(pages) == (1 if name.endswith("homework") else 2)
        assert max(map(measure_free_height, pages)) < 30


@pytest.mark.parametrize(("name", "points"), [("primary", 14), ("middle", 12), ("senior", 11)])
def test_each_age_has_its_type_size_and_large_print_enlarges_the_boards(site, name, points):
    def measure_sizes(edition):
        path = site / f"pdf/a4/lesson-{name}-{edition}.pdf"
        label = next(word for word in pdfs.read_words(path) if word.text.startswith("Name"))
        with PdfDocument(path) as pdf:
            boards = [board for page in pdf for board in pdfs.read_boards_and_shapes(page)[0]]
        return label.style.font_size, [board.width for board in boards]

    size, board_widths = measure_sizes("worksheet")
    large_size, large_board_widths = measure_sizes("worksheet-large")
    assert size == pytest.approx(points, abs=0.1)
    assert large_size > 17.9
    assert sum(large_board_widths) > 1.25 * sum(board_widths)
    assert all(map(gt, large_board_widths, board_widths, strict=True))


@pytest.mark.slow
def test_other_towers_and_a_header_of_two_lines_keep_the_page_count(tmp_path):
    write_file(tmp_path / "hanoi.toml", f'header = "{"Mount Howard Grammar School, Year 8, " * 2}"')
    only = "--only=pdf/*/*-worksheet.pdf"
    output = build_site(tmp_path, "--disks", "1-15", "--paper", "letter", only)
    paths = sorted(output.rglob("*.pdf"))
    assert len(paths) > 15
    for path in paths:
        is_short = path.name.startswith(("1-", "2-")) or "homework" in path.name
        assert sum(map(len, read_parts(path))) == (1 if is_short else 2), path.name
