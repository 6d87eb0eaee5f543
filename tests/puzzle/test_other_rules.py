from itertools import islice, permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hanoi_pages.puzzle.recursion import count_parking_moves, find_best_parking_count
from hanoi_pages.puzzle.rules import FOUR_PEGS, NEIGHBOURS, ONE_WAY, RULES
from hanoi_pages.puzzle.search import TooLargeError
from hanoi_pages.puzzle.solutions import count_shortest, count_tower_moves, solve_tower
from hanoi_pages.puzzle.solver import find_shortest_route
from hanoi_pages.puzzle.structure import Call, list_positions
from hanoi_pages.puzzle.verifier import Board, IllegalMoveError
from tests.support import oracle

VARIANT_RULES = [FOUR_PEGS, NEIGHBOURS, ONE_WAY]
for_each_rule_set = pytest.mark.parametrize("rules", RULES.values(), ids=RULES)


@pytest.mark.parametrize(
    ("rules", "goal", "counts"),
    [
        (FOUR_PEGS, "D", [1, 3, 5, 9, 13, 17, 25, 33, 41, 49]),  # OEIS A007664
        (NEIGHBOURS, "C", [3**n - 1 for n in range(1, 65)]),
        (NEIGHBOURS, "B", [1, 4, 13, 40, 121]),
        (ONE_WAY, "C", [2, 7, 21, 59, 163, 447, 1_223, 3_343, 9_135, 24_959]),  # A005666
        (ONE_WAY, "B", [1, 5, 15, 43, 119, 327, 895, 2_447, 6_687, 18_271]),  # A005665
    ],
)
def test_the_published_counts(rules, goal, counts):
    routes = [find_shortest_route("A" * n, goal * n, rules) for n in range(1, len(counts) + 1)]
    assert [route.length for route in routes] == counts


def test_four_pegs_with_many_disks():
    assert (count_tower_moves(20, FOUR_PEGS), solve_tower(64, FOUR_PEGS).count) == (289, 18_433)


def test_parking():
    assert [count_parking_moves(parked, 6) for parked in range(6)] == [63, 33, 21, 17, 21, 27]
    assert [find_best_parking_count(disks) for disks in (1, 2, 6, 10)] == [0, 1, 3, 6]


def test_four_pegs_have_many_shortest_solutions():
    counts = [count_shortest("A" * n, "D" * n, FOUR_PEGS) for n in range(1, 8)]
    assert counts == [1, 2, 2, 22, 40, 18, 2_468]


def test_neighbours_visit_every_position():
    solution = solve_tower(5, NEIGHBOURS)
    visited = [solution.start, *(step.position for step in solution.steps)]
    assert sorted(visited) == list_positions(5)


@for_each_rule_set
def test_all_pairs_agree_with_search(rules):
    for goal in list_positions(3, rules):
        for start in list_positions(3, rules):
            distance, ways = oracle.search_distances(start, rules.name)[goal]
            moves = list(find_shortest_route(start, goal, rules).iter_moves())
            assert (len(moves), oracle.replay_moves(start, moves, rules.name)) == (distance, goal)
            assert count_shortest(start, goal, rules) == ways


@for_each_rule_set
def test_every_move_between_towers_agrees_with_search_and_replay(rules):
    for source, target in permutations(rules.pegs, 2):
        position, route = source * 5, find_shortest_route(source * 5, target * 5, rules)
        assert route.length == oracle.search_distances(position, rules.name)[route.goal][0]
        for number, move in enumerate(route.iter_moves(), 1):
            position = oracle.replay_moves(position, [move], rules.name)
            assert (route.get_move(number), route.get_position_after(number)) == (move, position)
        assert position == route.goal


@settings(max_examples=12)
@given(st.sampled_from(VARIANT_RULES), st.data())
def test_any_move_of_64_disks(rules, data):
    route = find_shortest_route("A" * 64, rules.goal * 64, rules)
    first_moves = list(islice(route.iter_moves(), 1500))
    assert oracle.replay_moves(route.start, first_moves, rules.name) == route.get_position_after(
        1500
    )
    move_number = data.draw(st.integers(1, route.length))
    after = oracle.replay_moves(
        route.get_position_after(move_number - 1), [route.get_move(move_number)], rules.name
    )
    assert after == route.get_position_after(move_number)


def test_only_the_misplaced_disks_count_towards_the_limit():
    assert find_shortest_route("BA" + "D" * 62, "D" * 64, FOUR_PEGS).length == 2
    with pytest.raises(TooLargeError, match="limit is 8 disks"):
        find_shortest_route("B" + "A" * 8, "D" * 9, FOUR_PEGS)


@for_each_rule_set
def test_the_verifier_allows_just_the_legal_moves(rules):
    for position in list_positions(3, rules):
        legal = oracle.list_legal_moves(position, rules.name)
        for move in ((disk, *way) for disk in (1, 2, 3) for way in oracle.WAYS["four-pegs"]):
            board = Board(position, rules)
            if move in legal:
                board.play(*move)
                assert board.position == oracle.apply_move(position, move)
            else:
                with pytest.raises(IllegalMoveError):
                    board.play(*move)


@for_each_rule_set
def test_each_call_moves_its_pile_and_each_move_has_one_call(rules):
    solution = solve_tower(4, rules)
    calls = list(Call.from_solution(solution).walk())
    assert sorted(step for call in calls for step in call.own_steps) == list(solution.steps)
    for call in calls:
        transfer = call.transfer
        assert {step.disk for step in call.steps} == set(
            range(transfer.smallest, transfer.largest + 1)
        )
        assert set(call.steps[-1].position[transfer.smallest - 1 : transfer.largest]) == {
            transfer.target
        }
