import pytest

from hanoi_pages.puzzle.rules import FOUR_PEGS, NEIGHBOURS, ONE_WAY
from hanoi_pages.puzzle.solutions import solve_tower
from tests.support import oracle
from tests.support.lists import FORMATS, format_moves, grade_text


def list_solution_moves(disks, rules):
    return [step.move for step in solve_tower(disks, rules).steps]


def iter_shortest_paths(position, goal):
    distances = oracle.search_distances(goal, "four-pegs")
    if position == goal:
        yield []
    for move in oracle.list_legal_moves(position, "four-pegs"):
        if distances[after := oracle.apply_move(position, move)][0] < distances[position][0]:
            yield from ([move, *rest] for rest in iter_shortest_paths(after, goal))


@pytest.mark.parametrize("template", [f for f in FORMATS if "_side" not in f and "_role" not in f])
@pytest.mark.parametrize("rules", [FOUR_PEGS, NEIGHBOURS, ONE_WAY], ids=lambda rules: rules.name)
def test_every_format(template, rules):
    for disks in 3, 4:
        text = "\n".join(format_moves(list_solution_moves(disks, rules), template))
        assert grade_text(text, rules=rules)[1].startswith(f"Solved {disks} disks")


def test_every_shortest_solution_on_four_pegs_is_accepted():
    kinds = [
        grade_text(oracle.format_moves(path), rules=FOUR_PEGS)[0]
        for path in iter_shortest_paths("AAAA", "DDDD")
    ]
    assert kinds == ["fewest"] * 22


def test_four_pegs_with_role_names():
    name = dict(zip("ABCD", ["source", "aux1", "aux2", "target"], strict=True))
    moves = [
        (disk, name[source], name[target])
        for disk, source, target in list_solution_moves(4, FOUR_PEGS)
    ]
    assert grade_text(oracle.format_moves(moves), rules=FOUR_PEGS)[0] == "fewest"


@pytest.mark.parametrize(
    ("text", "rules", "disks", "ending"),
    [
        ("AB, BC, CA", NEIGHBOURS, 1, "(C to A): C and A are not neighbours."),
        ("AB, BA", ONE_WAY, 1, "(B to A): B to A is the wrong way round."),
        ("AB, BC, AB", ONE_WAY, 2, "to CB, with at least 4 to go."),
        ("AB, AC", FOUR_PEGS, 64, "with at least 18,431 to go."),
        ("AC", FOUR_PEGS, 1, "not on D. If C was the goal, add --to C."),
    ],
)
def test_failures(text, rules, disks, ending):
    assert grade_text(text, disks, rules=rules)[1].endswith(ending)
