"""The built pages and data, read back and compared with the oracle."""

import csv
import gzip
import json

import pytest
from pypdfium2 import PdfDocument

from tests.support import oracle, pdfs
from tests.support.running import DISKS, get_cell_texts, get_text, read_page

# As of 10 September 2026.
LEGEND_FIGURES = [
    "18,446,744,073,709,551,615",
    "about 18.4 quintillion",
    "eighteen quintillion, four hundred and forty-six quadrillion, seven hundred and forty-four "
    "trillion, seventy-three billion, seven hundred and nine million, five hundred and fifty-one "
    "thousand, six hundred and fifteen",
    "3 × 5 × 17 × 257 × 641 × 65,537 × 6,700,417",
    "about 42 times the age of the universe",
    "One a second 585 billion years",
    "Three a second 195 billion years",
    "A thousand a second 585 million years",
    "A billion a second 585 years",
    "5.05 × 10¹⁶ years",
    "on move 9,223,372,036,854,775,808, after 292 billion years",
    "every odd move: 9,223,372,036,854,775,808 in all",
    "2,524,608,000 moves. In all that time, the largest disk to move is disk 32",
    "more than 73 exabytes",
    "10 September 2026 they are at move 4,534,444,800",
    "0.0000000246%",
    "Disk 1 has moved 2,267,222,400 times",
    "is disk 33, and disks 34 to 64 have never left A",
    "AAAAAAAACCAAABCCCAACCCBAABBBCCCCB" + "A" * 31,
]


def read_positions(node):
    return [
        oracle.parse_position_description(board.attrs["aria-label"]) for board in node.css(".board")
    ]


@pytest.mark.parametrize("disks", DISKS)
def test_the_move_table(site, disks):
    table = read_page(site / f"{disks}-disks.html").css_first("table#moves")
    heading, *rows = get_cell_texts(table)
    assert heading[:4] == ["Move", "Disk", "From", "To"]
    assert rows == [
        [str(m), *map(str, move), *oracle.get_piles(oracle.get_classic_position(disks, m))]
        for m, move in enumerate(oracle.list_classic_moves(disks), 1)
    ]
    assert [row.id for row in table.css("tbody tr")] == [f"move-{row[0]}" for row in rows]


@pytest.mark.parametrize("disks", DISKS)
def test_the_count_the_phases_and_the_tally(site, disks):
    page, half = read_page(site / f"{disks}-disks.html"), 2 ** (disks - 1)
    assert get_text(page.css_first("h1")) == f"{disks} disks in {2**disks - 1:,} moves"
    phases, ends = page.css_first("#phases"), (0, half - 1, half, 2 * half - 1)
    assert read_positions(phases) == [oracle.get_classic_position(disks, m) for m in ends]
    assert [get_text(label) for label in phases.css("figcaption b")][1:] == [
        f"Moves 1 to {half - 1}",
        f"Move {half}",
        f"Moves {half + 1} to {2 * half - 1:,}",
    ]
    assert get_cell_texts(page.css_first("#tally"))[1][1:] == [str(half >> k) for k in range(disks)]


@pytest.mark.parametrize("disks", DISKS)
def test_the_data(site, disks):
    numbered = [(m, *move) for m, move in enumerate(oracle.list_classic_moves(disks), 1)]
    fields = ["move", "disk", "from", "to"]
    rows = csv.reader((site / f"data/{disks}-disks.csv").read_text().splitlines())
    assert list(rows) == [fields, *([*map(str, row)] for row in numbered)]
    assert json.loads((site / f"data/{disks}-disks.json").read_text()) == {
        "disks": disks,
        "from": "A",
        "to": "C",
        "count": len(numbered),
        "moves": [dict(zip(fields, row, strict=True)) for row in numbered],
    }


def test_the_home_page_has_the_counts_and_times(site):
    rows = [
        row[:3]
        for row in get_cell_texts(read_page(site / "index.html").css_first("#solutions tbody"))
    ]
    assert [row[1] for row in rows[:-1]] == [f"{2**disks - 1:,}" for disks in DISKS]
    assert rows[-2] == ["10 disks", "1,023", "17 minutes 3 seconds"]


def test_the_legend_on_screen_and_on_paper(site):
    screen = get_text(read_page(site / "64-disks.html").css_first("main"))
    paper = pdfs.read_text(site / "pdf/a4/64-disks.pdf")
    assert [figure for figure in LEGEND_FIGURES if figure not in screen] == []
    assert [figure for figure in LEGEND_FIGURES if figure not in paper] == []


def test_legend_move_ranges(site):
    page = read_page(site / "64-disks.html")
    rows = [row for body in page.css(".stretch tbody") for row in get_cell_texts(body)]
    numbers = [*range(1, 9), *range(2**63 - 3, 2**63 + 4)]
    assert rows == [[f"{m:,}", *map(str, oracle.get_classic_move(64, m))] for m in numbers]


def test_every_file_is_two_clicks_from_the_home_page(site):
    def read_links(name):
        return {link.attrs["href"].partition("#")[0] for link in read_page(site / name).css("a")}

    reachable = read_links("index.html") | {"no-network.html"}  # shown by the service worker
    reachable |= {
        target for name in reachable if name.endswith(".html") for target in read_links(name)
    }
    downloads = [p for p in site.rglob("*") if p.suffix in (".html", ".pdf", ".csv", ".zip")]
    assert {path.relative_to(site).as_posix() for path in downloads} <= reachable


def test_the_teachers_page_shows_page_counts(site):
    buttons = read_page(site / "teachers.html").css(".card a.button, .packs a.button")
    counts = {site / a.attrs["href"]: int(a.css_first("small").text().split()[0]) for a in buttons}
    paths = {*site.rglob("*.pdf")} - {*site.rglob("*-worksheet-?.pdf")}
    assert counts == {path: len(PdfDocument(path)) for path in paths}


def test_titles_descriptions_and_icons(site):
    pages = [read_page(path) for path in site.glob("*.html")]
    titles = {get_text(page.css_first("title")) for page in pages}
    descriptions = {page.css_first("meta[name=description]").attrs["content"] for page in pages}
    assert len(titles) == len(descriptions) == len(pages) > 0
    assert all(page.css("link[rel=icon]") for page in pages)


def test_largest_page_is_under_50_kb(site):
    parts = read_page(site / "10-disks.html").css("link, script[src]")
    names = ["10-disks.html", *(part.attrs.get("href") or part.attrs["src"] for part in parts)]
    assert sum(len(gzip.compress((site / name).read_bytes())) for name in names) <= 50_000
