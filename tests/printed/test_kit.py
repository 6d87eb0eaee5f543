"""Checks the class sets, the cut-outs, the mats and the rules card."""

import re
from itertools import batched

import pdfplumber
import pytest

from tests.support import oracle, pdfs
from tests.support.printed_moves import extract_moves, read_boards
from tests.support.running import PAPERS, build_site

CODE = re.compile(r"\b[A-Z\d]{3}-[A-Z\d]{3}\b")


@pytest.mark.parametrize(("disks", "length"), [(3, 5), (4, 10)])
def test_a_class_set_and_its_key(site, disks, length):
    slips, key = (site / f"pdf/a4/class-set-{disks}-disks{suffix}.pdf" for suffix in ("", "-key"))
    boards = read_boards(slips)
    puzzles = list(zip(boards[::2], boards[1::2], strict=True))
    assert (len(set(puzzles)), read_boards(key)) == (32, boards)
    rows = extract_moves(pdfs.read_page_lines(key))
    for (start, goal), table in zip(puzzles, batched(rows, length, strict=True), strict=True):
        assert [number for number, *_ in table] == list(range(1, length + 1))
        assert oracle.replay_moves(start, [row[1:] for row in table]) == goal
        assert oracle.search_distances(start)[goal] == (length, 1)
    (code,) = set(CODE.findall(pdfs.read_text(key)))
    assert all(code in page for page in pdfs.read_page_texts(key))
    for page in pdfs.read_page_texts(slips)[::2]:
        for expected in f"in {length} moves", "Name", f"· set {code}", f" {length + 3} ":
            assert page.count(expected) >= 2
        assert "seed" not in page.lower()


def test_another_seed_and_an_odd_size(site, tmp_path):
    (tmp_path / "hanoi.toml").write_text("class_set_size = 3")
    name = "pdf/a4/class-set-3-disks.pdf"
    path = build_site(tmp_path, "--seed", "77", "--only", name) / name
    assert [page.count("· set ") for page in pdfs.read_page_texts(path)] == [2, 0, 1]
    assert read_boards(path) != read_boards(site / name)[:6]
    assert set(CODE.findall(pdfs.read_text(path))).isdisjoint(
        CODE.findall(pdfs.read_text(site / name))
    )


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize(
    ("name", "disks"), [("cutouts", range(24, 57, 8)), ("cutouts-8-disks", range(17, 60, 6))]
)
def test_the_cutouts_are_true_size(site, paper, name, disks):
    with pdfplumber.open(site / f"pdf/{paper}/{name}.pdf") as pdf:
        (page,) = pdf.pages
        widths = {round(shape["width"] / pdfs.MM, 1) for shape in page.curves + page.rects}
        assert pdf.doc.catalog["ViewerPreferences"]["PrintScaling"].name == "None"
    assert {*disks, 50} <= widths


def test_the_rules_card_has_no_words_but_its_header_and_footer(site):
    path = site / "pdf/a4/rules-card.pdf"
    (page,) = pdfs.read_page_texts(path)
    margin_words = {"Tower", "of", "Hanoi", "Rules", "card", "Page"}
    assert set(re.findall(r"[A-Z]?[a-z]+", page)) <= margin_words
    verdicts = [text for text in pdfs.read_alt_texts(path) if text.endswith("llowed:")]
    assert verdicts == ["Allowed:", "Not allowed:"] * 3


@pytest.mark.parametrize("paper", PAPERS)
def test_the_four_peg_mat_has_the_pegs_of_the_cutouts_and_one_more(site, paper):
    def measure_pegs(name):
        """Return each peg's height and offset from the first, in millimetres."""
        shapes = pdfs.read_shapes(site / f"pdf/{paper}/{name}.pdf")
        pegs = [shape for shape in shapes if round(shape.width / pdfs.MM) == 3]
        origin = min(peg.left for peg in pegs)
        return sorted(
            {(round(p.height / pdfs.MM), round((p.left - origin) / pdfs.MM)) for p in pegs}
        )

    *three, fourth = measure_pegs("four-peg-mat")
    assert three == measure_pegs("cutouts") == [(102, 0), (102, 60), (102, 119)]
    assert fourth == (102, 179)


@pytest.mark.parametrize("name", ["cutouts", "cutouts-8-disks", "four-peg-mat"])
def test_the_rules_are_on_the_mat(site, name):
    below_the_ruler = pdfs.read_text(site / f"pdf/a4/{name}.pdf").partition("actual size")[2]
    assert "Never put a disk on a smaller one." in below_the_ruler


@pytest.mark.parametrize(("name", "thickness"), [("cutouts", 15), ("cutouts-8-disks", 11)])
def test_the_cutouts_share_their_edges(site, name, thickness):
    with pdfplumber.open(site / f"pdf/a4/{name}.pdf") as pdf:
        rectangles = pdf.pages[0].rects
    disks = {
        tuple(round(shape[edge], 1) for edge in ("top", "bottom", "x0", "x1"))
        for shape in rectangles
        if round(shape["height"] / pdfs.MM, 1) == thickness and shape["width"] > 16 * pdfs.MM
    }
    tops, bottoms, lefts, rights = map(set, zip(*disks, strict=True))
    assert len(tops | bottoms) == 3
    assert len(lefts - rights) == 1
