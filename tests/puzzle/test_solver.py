from itertools import islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hanoi_pages.puzzle.solutions import solve_classic, solve_move_range
from hanoi_pages.puzzle.solver import find_shortest_route, find_shortest_routes, get_classic_route
from hanoi_pages.puzzle.structure import Call, list_positions
from tests.support import oracle

POSITIONS_OF_64 = st.text("ABC", min_size=64, max_size=64)


@pytest.mark.parametrize("disks", range(1, 14))
def test_the_recursion_agrees_with_the_binary_formula(disks):
    assert list(get_classic_route(disks).iter_moves()) == oracle.list_classic_moves(disks)


@pytest.mark.parametrize("disks", range(1, 11))
def test_any_move_and_position_agree_with_the_replay(disks):
    route = get_classic_route(disks)
    for step in solve_classic(disks).steps:
        assert route.get_move(step.number) == step.move
        assert route.get_position_after(step.number) == step.position


@given(st.integers(1, 2**64 - 1) | st.sampled_from([1, 2**53 + 1, 2**63, 2**64 - 1]))
def test_any_move_of_64_disks(move_number):
    (step,) = solve_move_range(64, move_number, move_number).steps
    assert step == (
        move_number,
        *oracle.get_classic_move(64, move_number),
        oracle.get_classic_position(64, move_number),
    )


@pytest.mark.parametrize("disks", range(1, 5))
def test_shortest_routes_agree_with_search_on_all_pairs(disks):
    for start in list_positions(disks):
        for goal, (distance, ways) in oracle.search_distances(start).items():
            routes = find_shortest_routes(start, goal)
            assert [route.length for route in routes] == [distance] * ways
            for moves in (list(route.iter_moves()) for route in routes):
                assert (len(moves), oracle.replay_moves(start, moves)) == (distance, goal)


@pytest.mark.parametrize(("disks", "total"), list(enumerate([6, 144, 2_838, 53_160, 975_678], 1)))
def test_distances_add_up_to_the_published_sums(disks, total):
    positions = list_positions(disks)
    # Renaming the pegs keeps every distance, so a third of the starts stand for all.
    starts = [start for start in positions if start[-1] == "A"]
    assert (
        3 * sum(find_shortest_route(s, goal).length for s in starts for goal in positions) == total
    )


def test_the_largest_disk_may_move_twice():
    moves = list(find_shortest_route("CCA", "AAC").iter_moves())
    assert (len(moves), [move.disk for move in moves].count(3)) == (5, 2)


@settings(max_examples=25)
@given(POSITIONS_OF_64, POSITIONS_OF_64, st.data())
def test_routes_between_positions_of_64_disks(start, goal, data):
    route = find_shortest_route(start, goal)
    assert route.length == find_shortest_route(goal, start).length < 2**64
    assert route.get_position_after(route.length) == goal
    first_moves = list(islice(route.iter_moves(), 20))
    assert oracle.replay_moves(start, first_moves) == route.get_position_after(len(first_moves))
    if route.length:
        move_number = data.draw(st.integers(1, route.length))
        before = route.get_position_after(move_number - 1)
        assert oracle.apply_move(before, route.get_move(move_number)) == route.get_position_after(
            move_number
        )


def test_the_call_stack():
    stack = Call.from_solution(solve_classic(3)).stack_at(3)
    assert [call.middle.move for call in stack] == [(3, "A", "C"), (2, "A", "B"), (1, "C", "B")]
