"""The pages, data and PDFs of the other rules, read back and compared with a search."""

import csv
import json
import re

import pytest

from tests.support import oracle, pdfs
from tests.support.printed_moves import extract_moves, read_boards
from tests.support.running import (
    PAPERS,
    SMALL,
    build_site,
    get_cell_texts,
    get_text,
    read_page,
    write_file,
)

parametrize_rules = pytest.mark.parametrize("rules", oracle.OTHER_RULES)
ILLUSTRATED_DISKS = {"four-pegs": (3, 4, 5), "neighbours": (1, 2, 3), "one-way": (1, 2, 3)}
MAX_DATA_DISKS = {"four-pegs": 10, "neighbours": 8, "one-way": 9}
# Too slow to search, so from OEIS A007664.
FOUR_PEG_MOVE_COUNTS = {8: 33, 9: 41, 10: 49}


def get_fewest_moves(disks, rules):
    is_published = rules == "four-pegs" and disks in FOUR_PEG_MOVE_COUNTS
    return FOUR_PEG_MOVE_COUNTS[disks] if is_published else oracle.count_fewest_moves(disks, rules)


def parse_numbers(row):
    return [int(cell.replace(",", "")) for cell in row[1:]]


@parametrize_rules
def test_the_data(site, rules):
    towers = range(3, MAX_DATA_DISKS[rules] + 1)
    assert len(list(site.glob(f"data/{rules}-*"))) == 2 * len(towers)
    for disks in towers:
        path, goal = site / f"data/{rules}-{disks}-disks.json", oracle.get_pegs(rules)[-1]
        data = json.loads(path.read_text())
        rows = [{name: str(value) for name, value in row.items()} for row in data.pop("moves")]
        count = get_fewest_moves(disks, rules)
        assert data == {"rules": rules, "disks": disks, "from": "A", "to": goal, "count": count}
        assert list(csv.DictReader(path.with_suffix(".csv").read_text().splitlines())) == rows
        assert [int(row["move"]) for row in rows] == list(range(1, count + 1))
        moves = [(int(row["disk"]), row["from"], row["to"]) for row in rows]
        assert oracle.replay_moves("A" * disks, moves, rules) == goal * disks


@parametrize_rules
def test_the_move_table(site, rules):
    _, *rows = get_cell_texts(read_page(site / f"{rules}.html").css_first("#moves"))
    moves = [(int(disk), source, target) for _, disk, source, target, *_ in rows]
    positions = oracle.replay_shortest_solution(ILLUSTRATED_DISKS[rules][-1], moves, rules)
    assert [row[4:] for row in rows] == [
        oracle.get_piles(position, rules) for position in positions[1:]
    ]


@parametrize_rules
def test_the_counts_and_the_plot_beside_the_classic(site, rules):
    section = read_page(site / f"{rules}.html").css_first("#counts")
    towers, classic, other = map(parse_numbers, get_cell_texts(section))
    assert classic == [2**disks - 1 for disks in towers]
    assert other == [get_fewest_moves(disks, rules) for disks in towers]
    plotted = re.findall(r": ([\d, ]+)\.", section.css_first(".plot svg").attrs["aria-label"])
    for series, row in zip(plotted, (classic, other), strict=True):
        assert ", ".join(map(str, row)).startswith(series)


@parametrize_rules
def test_each_phase_ends_where_its_label_says(site, rules):
    phases = read_page(site / f"{rules}.html").css("#method .phases .labelled")
    assert phases
    for phase in phases:
        position = oracle.parse_position_description(phase.css_first(".board").attrs["aria-label"])
        *_, last_move = 0, *map(int, re.findall(r"\d+", get_text(phase.css_first("b"))))
        assert oracle.search_distances("A" * len(position), rules)[position][0] == last_move


def test_parking_and_the_legend(site):
    page = read_page(site / "four-pegs.html")
    parked, moves = map(parse_numbers, get_cell_texts(page.css_first("#park")))
    assert moves == [2 * get_fewest_moves(k, "four-pegs") + 2 ** (6 - k) - 1 for k in parked]
    assert "18,433 moves, which is about 5 hours" in get_text(page.css_first("#legend"))
    _, moves = map(parse_numbers, get_cell_texts(page.css_first("#legend")))
    assert (min(moves), moves.count(18_433)) == (18_433, 2)


def test_the_two_recurrences(site):
    section = read_page(site / "one-way.html").css_first("#recurrences")
    towers, one_step, two_steps = map(parse_numbers, get_cell_texts(section))
    assert one_step == [oracle.count_fewest_moves(disks, "one-way", "B") for disks in towers]
    assert two_steps == [oracle.count_fewest_moves(disks, "one-way", "C") for disks in towers]
    home, _ = oracle.search_distances("CCC", "one-way")["AAA"]
    assert f"only {home} moves from C to A" in get_text(section)


def test_the_route_passes_each_point_of_the_map_once(site):
    maps = read_page(site / "neighbours.html").css("#map .graph")
    for disks, drawn in zip((2, 4), maps, strict=True):
        points = {f"{point.attrs['cx']},{point.attrs['cy']}" for point in drawn.css("circle")}
        assert sorted(drawn.css_first("polyline").attrs["points"].split()) == sorted(points)
        assert len(points) == 3**disks


@pytest.mark.parametrize("paper", PAPERS)
@parametrize_rules
def test_the_picture_solutions(site, rules, paper):
    path = site / f"pdf/{paper}/{rules}-solution.pdf"
    moves, pictures = extract_moves(pdfs.read_page_lines(path)), []
    for disks in ILLUSTRATED_DISKS[rules]:
        count, solution_count = oracle.search_distances("A" * disks, rules)[
            oracle.get_pegs(rules)[-1] * disks
        ]
        own, moves = moves[:count], moves[count:]
        assert [number for number, *_ in own] == list(range(1, count + 1))
        pictures += oracle.replay_shortest_solution(disks, [move for _, *move in own], rules)
        others = (
            f"This is one of {solution_count} shortest"
            if solution_count > 1
            else "No other solution"
        )
        assert f"in {count} moves {others}" in pdfs.read_text(path)
    assert (moves, read_boards(path)) == ([], pictures)


def test_the_booklets_chapter(site):
    path = site / "pdf/a4/booklet.pdf"
    marks = pdfs.read_bookmarks(path)
    pages = pdfs.read_page_texts(path)[
        marks["Change the rules"] - 1 : marks["3 disks in 7 moves"] - 1
    ]
    for rules in oracle.OTHER_RULES:
        assert " ".join(f"{get_fewest_moves(disks, rules):,}" for disks in range(1, 9)) in " ".join(
            pages
        )
    assert not any("call stack" in page for page in pages)


@parametrize_rules
def test_navigation_links(site, rules):
    home, page = read_page(site / "index.html"), read_page(site / f"{rules}.html")
    for part in "main", ".masthead":
        assert len(home.css(f'{part} a[href="{rules}.html"]')) == 1
    assert page.css(f'a[href="play.html#rules={rules}"]')
    for container in page, read_page(site / "teachers.html").css_first("#other-rules"):
        assert container.css(f'a[href="pdf/a4/{rules}-solution.pdf"]')


def test_override_replaces_variant_layout(tmp_path):
    write_file(
        tmp_path / "content/four-pegs.md", "# Our club\n\nFridays.\n\n## Park\n\nBy the gate."
    )
    page = read_page(build_site(tmp_path, *SMALL, "--only", "four-pegs.html") / "four-pegs.html")
    assert "By the gate." in get_text(page.css_first("main"))
    assert not page.css("#player, #parking")
