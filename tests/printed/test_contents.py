"""Compares the solution PDFs and the booklet with the oracle."""

import re

import pytest
from pdfplumber.utils import cluster_list
from pypdfium2 import PdfDocument

from tests.support import oracle, pdfs
from tests.support.printed_moves import extract_moves, read_boards
from tests.support.running import DISKS, PAPERS, ROOT, build_site, write_file


def list_numbered_moves(disks):
    return [(m, *move) for m, move in enumerate(oracle.list_classic_moves(disks), 1)]


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize("disks", DISKS)
def test_every_move_and_board_in_reading_order(site, paper, disks):
    path, move_count = site / f"pdf/{paper}/{disks}-disks-solution.pdf", 2**disks - 1
    assert extract_moves(pdfs.read_page_lines(path)) == list_numbered_moves(disks)
    assert pdfs.read_text(path).startswith(f"{disks} disks in {move_count:,} moves")
    pictured_moves = (
        range(move_count + 1) if disks <= 5 else [*range(64, move_count, 64), move_count]
    )
    assert read_boards(path)[4:] == [oracle.get_classic_position(disks, m) for m in pictured_moves]


def test_five_digit_numbers_stay_in_their_column(tmp_path):
    # Only the last 9 of the 256 bands are laid out: the others have the same layout.
    name, skipped_count = "templates/print/solution-body.html", 2**14 - 9 * 64
    condition = f"batch(64) if band[0].number > {skipped_count}"
    write_file(tmp_path / name, (ROOT / name).read_text().replace("batch(64)", condition))
    output = build_site(tmp_path, "--disks", "14", "--only", "pdf/a4/14-disks-solution.pdf")
    path = output / "pdf/a4/14-disks-solution.pdf"
    pages = pdfs.read_page_lines(path)
    assert extract_moves(pages) == list_numbered_moves(14)[skipped_count:]
    words = pdfs.read_words(path, page_index=len(pages) - 2)
    offsets = [word.rect.left for word in words if word.text in "ABC" and word.rect.left < 430]
    assert [len(column) for column in cluster_list(offsets, tolerance=1)] == [3 * 16] * 4 * 2


@pytest.mark.parametrize("paper", PAPERS)
def test_the_booklet_has_its_contents_and_the_solutions_in_pictures(site, paper):
    path = site / f"pdf/{paper}/booklet.pdf"
    pages, bookmarks = pdfs.read_page_texts(path), pdfs.read_bookmarks(path)
    start_pages = list(bookmarks.values())[2:]
    assert len(start_pages) == 8 + 3
    assert [int(page) for page in re.findall(r"\.{3} ?(\d+)", pages[1])] == start_pages
    solutions = pdfs.read_page_lines(path)[start_pages[8] - 1 : -1]
    assert extract_moves(solutions) == [
        move for disks in (3, 4, 5) for move in list_numbered_moves(disks)
    ]
    assert "5 disks in 31 moves" in pages[-2], "the footer names the chapter"


def test_no_page_of_the_booklet_is_nearly_blank(site):
    with PdfDocument(site / "pdf/a4/booklet.pdf") as pdf:
        pages = [pdfs.render_negative(page, 0.5) for page in pdf]
    for number, page in enumerate(pages, 1):
        above_the_footer = page.crop((0, 0, page.width, int(0.9 * page.height)))
        *_, body_bottom = above_the_footer.getbbox()
        assert body_bottom > 0.4 * page.height, f"page {number}"


def test_a_picture_solution_darkens_the_disk_that_moved(site):
    words = pdfs.read_words(site / "pdf/a4/4-disks-solution.pdf")
    white_labels = [word.text for word in words if word.style.color == (255, 255, 255)]
    disks_in_plan = [3, 2, 1, 4, 3, 2, 1]
    moved = [disk for disk, *_ in oracle.list_classic_moves(4)]
    assert list(map(int, white_labels)) == disks_in_plan + moved


def test_a_board_too_small_for_numbers_has_its_disks_listed(site):
    text = pdfs.read_text(site / "pdf/a4/10-disks-solution.pdf")
    assert oracle.get_classic_position(10, 192) == "AAAAAACCAA"
    assert "On A: 10, 9, 6 to 1 On B: none On C: 8, 7" in text
