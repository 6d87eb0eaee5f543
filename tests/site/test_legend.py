"""The 64-disk pictures, read back from their coordinates and compared with the oracle."""

import re
from itertools import islice
from typing import NamedTuple

import pdfplumber
import pytest

from tests.support import oracle, pdfs
from tests.support.rendering import render_body, render_page  # noqa: F401
from tests.support.running import get_text, read_page

TODAY = 4_534_444_800  # 10 September 2026
YEAR = 31_557_600
LIFETIME, HALFWAY, END = 80 * YEAR, 2**63, 2**64 - 1
SECONDS_BY_SPAN = {
    "A minute": 60,
    "An hour": 3600,
    "A day": 86_400,
    "A year": YEAR,
    "A lifetime": LIFETIME,
    "Since the dinosaurs": 66 * 10**6 * YEAR,
    "Age of the universe": 138 * 10**8 * YEAR,
    "585 billion years": END,
}
DISKS_BY_SPAN = {
    name: max(n for n in range(65) if 2**n - 1 <= seconds)
    for name, seconds in SECONDS_BY_SPAN.items()
}


class Disk(NamedTuple):
    width: float
    top: float
    peg: str
    is_solid: bool


def check_board(disks, move_count):
    disks = sorted(disks)
    assert len({disk.width for disk in disks}) == 64
    assert "".join(disk.peg for disk in disks) == oracle.get_classic_position(64, move_count)
    assert [disk.is_solid for disk in disks] == [2**index <= move_count for index in range(64)]
    stacks = [[disk.top for disk in reversed(disks) if disk.peg == peg] for peg in "ABC"]
    floor, second_top, *_ = max(stacks, key=len)
    thickness = floor - second_top
    assert thickness > 0
    for tops in stacks:
        expected = [floor - level * thickness for level in range(len(tops))]
        assert tops == pytest.approx(expected, abs=0.01)


def iter_svg_disks(board):
    pegs_by_x = {label.attributes["x"]: label.text() for label in board.css("[data-peg]")}
    for disk in board.css(".disk"):
        x, y = re.findall(r"[\d.]+", disk.attributes["transform"])
        width = float(disk.css_first("rect").attributes["width"])
        yield Disk(width, float(y), pegs_by_x[x], "has-moved" in disk.attributes["class"])


def iter_pdf_disks(path):
    """Yield every disk in painting order. Its peg is the nearest letter below it, if any."""
    with pdfplumber.open(path) as pdf:
        for index, page in enumerate(pdf.pages):
            words = pdfs.read_words(path, index)
            letters = [word for word in words if word.text in ("A", "B", "C")]
            for curve in page.curves:
                if "".join(segment[0] for segment in curve["path"]) == "mlclch":
                    is_solid = set(curve["non_stroking_color"]) != {1}
                    peg = find_letter_below(curve, letters)
                    yield Disk(curve["width"], curve["top"], peg, is_solid)


def find_letter_below(curve, letters):
    center = (curve["x0"] + curve["x1"]) / 2
    below = [
        (rect.top, text)
        for text, rect, _ in letters
        if rect.top > curve["top"] and rect.left < center < rect.right
    ]
    return min(below, default=(0, ""))[1]


def test_the_page_draws_all_64_disks(site):
    boards = read_page(site / "64-disks.html").css(".board")
    move_counts = TODAY, LIFETIME, 0, HALFWAY, END, 8, HALFWAY
    for board, move_count in zip(boards, move_counts, strict=True):
        check_board(iter_svg_disks(board), move_count)
        position = oracle.get_classic_position(64, move_count)
        assert board.attributes["aria-label"] == oracle.describe_position(position)


@pytest.mark.parametrize(
    ("name", "later_move_counts"), [("64-disks", [8, HALFWAY]), ("64-disks-poster", [])]
)
def test_the_pdfs_draw_all_64_disks(site, name, later_move_counts):
    disks = iter_pdf_disks(site / f"pdf/a4/{name}.pdf")
    for move_count in TODAY, 0, HALFWAY, END:
        check_board(islice(disks, 64), move_count)
    for disk_count in DISKS_BY_SPAN.values():
        widths = [disk.width for disk in islice(disks, disk_count)]
        assert widths == sorted(widths, reverse=True)
        assert len(widths) == disk_count
    for move_count in later_move_counts:
        check_board(islice(disks, 64), move_count)
    assert not list(disks)


def test_the_captions_on_screen_and_on_paper(site):
    captions = [
        "Have moved: 33 disks",
        "Never moved: 31 disks",
        "Halfway: disk 64 is on C 292 billion years",
        "The game fills about 42 of them",
        *(f"{disk_count} disks {name}" for name, disk_count in DISKS_BY_SPAN.items()),
    ]
    screen = get_text(read_page(site / "64-disks.html").css_first("main"))
    papers = [pdfs.read_text(site / f"pdf/a4/64-disks{suffix}.pdf") for suffix in ("", "-poster")]
    for text in screen, *papers:
        assert [caption for caption in captions if caption not in text] == []


def test_the_time_line_has_a_box_for_each_age_of_the_universe(site):
    outline = read_page(site / "64-disks.html").css(".universes path")[-1].attributes["d"]
    left, width = map(float, re.match(r"M([\d.]+) 1h([\d.]+)", outline).groups())
    dividers = [(float(x) - left) / width for x in re.findall(r"M([\d.]+) 1v", outline)]
    age = SECONDS_BY_SPAN["Age of the universe"]
    assert dividers == pytest.approx([index * age / END for index in range(1, 43)], abs=1e-4)


def test_the_poster_is_one_page_of_vector_graphics(site):
    with pdfplumber.open(site / "pdf/a4/64-disks-poster.pdf") as pdf:
        (page,) = pdf.pages
        assert not page.images
        assert f"{END:,} moves" in page.extract_text()
    assert read_page(site / "64-disks.html").css('a[href="pdf/a4/64-disks-poster.pdf"]')


@pytest.mark.parametrize("suffix", ["", "-poster", "-worksheet"])
def test_the_temple_is_printed_with_alternative_text(site, suffix):
    alt_texts = pdfs.read_alt_texts(site / f"pdf/a4/64-disks{suffix}.pdf")
    assert sum(text.startswith("A temple") for text in alt_texts) == 1


def test_smallest_disks_draws_the_whole_position(render_body):  # noqa: F811
    body = render_body(
        '{% import "macros/legend.html" as show with context %}\n'
        "{{ show.smallest_disks(step_at(64, 216).position) }}"
    )
    check_board(iter_svg_disks(body.css_first(".board")), 216)
