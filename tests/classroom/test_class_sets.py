from itertools import combinations

import pytest

from hanoi_pages.classroom.class_sets import ClassSet, get_max_set_size
from hanoi_pages.classroom.fair_puzzles import iter_fair_puzzles
from hanoi_pages.puzzle.structure import list_positions
from tests.support import oracle


def list_endpoints(puzzles):
    return [(puzzle.start, puzzle.goal) for puzzle in puzzles]


def count_max_shared_rows(puzzles):
    tables = [set(enumerate(step.move for step in puzzle.steps)) for puzzle in puzzles]
    return max(len(first & second) for first, second in combinations(tables, 2))


@pytest.mark.parametrize(
    ("disks", "moves", "puzzles"), [(1, 1, 6), (3, 5, 120), (3, 6, 84), (3, 7, 60), (4, 10, 480)]
)
def test_every_puzzle_is_fair(disks, moves, puzzles):
    fair = list(iter_fair_puzzles(disks, moves, seed=0))
    distances = {start: oracle.search_distances(start) for start in list_positions(disks)}
    assert len(set(list_endpoints(fair))) == puzzles
    assert {distances[start][goal] for start, goal in list_endpoints(fair)} == {(moves, 1)}
    assert {puzzle.tally()[disks] for puzzle in fair} == {1}


@pytest.mark.parametrize(("disks", "seeds"), [(3, range(-2, 10)), (4, range(2))])
def test_at_the_default_size_no_two_share_more_than_half_their_rows(disks, seeds):
    for seed in seeds:
        class_set = ClassSet(disks, seed, 32)
        assert len(set(list_endpoints(class_set.puzzles))) == 32
        assert count_max_shared_rows(class_set.puzzles) <= class_set.moves / 2


@pytest.mark.parametrize(
    ("disks", "size", "rows"),
    [(3, 12, 0), (3, 18, 1), (3, 36, 2), (3, 37, 3), (3, 60, 3), (4, 48, 4), (4, 60, 5)],
)
def test_a_set_is_no_more_alike_than_its_size_demands(disks, size, rows):
    assert size <= get_max_set_size()
    puzzles = ClassSet(disks, 7, size).puzzles
    assert (len(set(list_endpoints(puzzles))), count_max_shared_rows(puzzles)) == (size, rows)


def test_the_code_differs_just_when_the_puzzles_do():
    sets = [ClassSet(3, seed, size) for seed in range(8) for size in (1, 31, 32)]
    sets += [ClassSet(4, 1, 32), ClassSet(3, 1, 32)]
    pairs = {(class_set.code, tuple(list_endpoints(class_set.puzzles))) for class_set in sets}
    assert (
        len(pairs)
        == len({code for code, _ in pairs})
        == len({endpoints for _, endpoints in pairs})
        > 18
    )


def test_a_seed_gives_the_same_set_on_every_machine():
    assert [ClassSet(disks, 1, 32).code for disks in (3, 4)] == ["JJD-J4M", "FRR-NFK"]
