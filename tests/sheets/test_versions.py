"""A different test for each pupil."""

import re
from itertools import combinations

import pytest
from pypdfium2 import PdfDocument

from hanoi_pages.errors import HanoiError
from tests.support import keys, oracle, pdfs
from tests.support.duplex import read_parts, read_version_texts
from tests.support.running import (
    SMALL,
    build_site,
    get_cell_texts,
    get_text,
    read_page,
    run_build,
    write_file,
)

TEST = """{% set disks = either(5, 6, 7) %}
# Test

## Count

{{ disks }} disks take {{ blank(fewest(disks)) }} moves. {{ choose(["Odd", "Even"], "Odd") }}

{% call marks(2) %}1 for each.{% endcall %}

## Explain

{% call lines(1) %}A long answer.{% endcall %}

## Solve

{{ solve(random_puzzle(3, 5)) }}
"""


def add_versions(count, markdown, rules="classic"):
    return f"---\nversions: {count}\nrules: {rules}\n---\n{markdown}"


def list_puzzles(page):
    return [tuple(get_text(node).split()) for node in page.css(".drawn")]


def iter_shortest_moves(position, goal, rules):
    while position != goal:
        legal_moves = oracle.list_legal_moves(position, rules)
        moves = {oracle.apply_move(position, move): move for move in legal_moves}
        position = min(moves, key=lambda start: oracle.search_distances(start, rules)[goal])
        yield moves[position]


def format_draw(disks, moves):
    draw = f"{{% set p = random_puzzle({disks}, {moves}) %}}"
    return f"{draw}\n\n{{{{ p.start }}}} {{{{ p.goal }}}}\n{{: .drawn }}\n\n"


@pytest.mark.parametrize(("count", "first", "last"), [(26, "A", "Z"), (27, "1", "27")])
def test_versions_are_labelled_and_either_cycles(render_custom, count, first, last):
    sheets = render_custom(add_versions(count, "Take {{ either(5, 6, 7) }}.")).css(".sheet")
    labels = [get_text(sheet.css_first(".version")) for sheet in sheets]
    assert (len(set(labels)), labels[0], labels[-1]) == (count, first, last)
    assert [get_text(sheet.css("p")[-1]) for sheet in sheets] == [
        f"Take {5 + index % 3}." for index in range(count)
    ]


@pytest.mark.parametrize(
    ("rules", "disks", "moves", "count"),
    [
        ("classic", 3, 5, 36),
        ("classic", 4, 10, 60),
        ("classic", 6, 20, 8),
        ("four-pegs", 3, 4, 27),
        ("neighbours", 3, 9, 5),
        ("one-way", 4, 12, 10),
    ],
)
def test_drawn_puzzles_are_fair_and_differ(render_custom, rules, disks, moves, count):
    markdown = add_versions(count, format_draw(disks, moves), rules)
    puzzles = list_puzzles(render_custom(markdown))
    assert len(set(puzzles)) == count
    tables = []
    for start, goal in puzzles:
        assert (len(start), oracle.search_distances(start, rules)[goal]) == (disks, (moves, 1))
        solution = list(iter_shortest_moves(start, goal, rules))
        assert [disk for disk, *_ in solution].count(disks) == 1
        tables.append(set(enumerate(solution)))
    assert max(len(first & second) for first, second in combinations(tables, 2)) <= moves / 2


def test_versions_differ_where_their_puzzles_must_have_the_same_solution(render_custom):
    markdown = add_versions(30, format_draw(3, 1), "four-pegs")
    assert len(set(list_puzzles(render_custom(markdown)))) == 30


def test_a_drawn_puzzle_is_solved_under_the_rules_of_its_sheet(render_custom):
    question = "## Solve\n\n{{ solve(random_puzzle(2, 4)) }}"
    sheets = render_custom(add_versions(2, question, "one-way")).css(".sheet")
    assert [len(keys.read_moves(sheet)) for sheet in sheets] == [4, 4]


def test_a_draw_is_the_same_on_the_key_and_differs_between_questions(render_custom):
    only_on_key = "{% if key %}{{ random_puzzle(4, 9).moves }}{% endif %}\n\n"
    markdown = add_versions(2, only_on_key + format_draw(4, 9) * 2)
    puzzles = list_puzzles(render_custom(markdown))
    assert puzzles == list_puzzles(render_custom(markdown, key=False))
    assert len(set(puzzles)) == 4


@pytest.mark.parametrize(
    ("markdown", "expected"),
    [
        (add_versions(61, "# Test"), "from 1 to 60"),
        (add_versions(2, "{{ either(1, 2, 3) }}"), "versions: 3"),
        ("{{ either() }}", "at least one choice"),
        ("{{ random_puzzle(3, 8) }}", "1 to 7"),
        ("{{ random_puzzle(16, 8) }}", "1 to 15"),
        ("{{ random_puzzle(3) }}", "random_puzzle(disks, moves)"),
        (add_versions(1, "{{ random_puzzle(6, 5) }}", "one-way"), "1 to 5"),
        (add_versions(1, "{{ random_puzzle(5, 5) }}", "four-pegs"), "1 to 4"),
        (add_versions(1, "{{ random_puzzle(3, 5) }}", "four-pegs"), "Ask for fewer moves"),
    ],
)
def test_invalid_input_is_reported(render_custom, markdown, expected):
    with pytest.raises(HanoiError, match=re.escape(expected)):
        render_custom(markdown)


def test_identical_versions_are_reported_on_every_build(tmp_path):
    text = add_versions(5, "# Test\n\n## Count[^1]\n\n{{ either(1, 2, 3) }}\n\n[^1]: A note.")
    write_file(tmp_path / "content/worksheets/test.md", text)
    for _ in range(2):
        result = run_build(tmp_path, *SMALL, "--only", "test-worksheet.html")
        assert result.returncode == 0
        assert "test.md: these versions are the same: A and D; B and E." in result.stderr


def test_five_versions_are_joined_behind_their_table_of_answers(tmp_path):
    write_file(tmp_path / "content/worksheets/test.md", add_versions(5, TEST))
    output = build_site(tmp_path, "--only", "test-*.html", "--only", "pdf/a4/test-key.pdf")
    key_page, key = read_page(output / "test-key.html"), output / "pdf/a4/test-key.pdf"
    heading, *rows = get_cell_texts(key_page.css_first(".answer-table table"))
    assert heading == ["Version", "Question 1", "Question 3"]
    counts = [31, 63, 127, 31, 63]
    assert [row[:2] for row in rows] == [
        [v, f"{n}; Odd"] for v, n in zip("ABCDE", counts, strict=True)
    ]
    first_page = pdfs.read_page_texts(key)[0]
    for row, sheet in zip(
        rows, read_page(output / "test-worksheet.html").css(".sheet"), strict=True
    ):
        start, goal = (
            oracle.parse_position_description(board.attrs["aria-label"])
            for board in sheet.css(".solve svg.board")
        )
        moves = [(int(disk), *pegs) for disk, *pegs in re.findall(r"(\d) (\w)→(\w)", row[2])]
        assert (len(moves), oracle.replay_moves(start, moves)) == (5, goal)
        assert " ".join(row) in first_page
    assert not read_page(output / "test-worksheet.html").css(".answer-table")
    assert len(read_parts(key)) == 6
    assert list(read_version_texts(key)) == list("ABCDE")
    assert list(pdfs.read_bookmarks(key).values()) == [part[0] + 1 for part in read_parts(key)]
    with PdfDocument(key) as pdf:
        assert not pdf.is_tagged()
