"""Questions on any puzzle have one right answer, and it is the one that they give."""

from hypothesis import assume, given
from hypothesis import strategies as st

from hanoi_pages.classroom.puzzles import create_puzzle
from hanoi_pages.classroom.questions import (
    build_gap_question,
    build_mistake_question,
    build_move_table,
)
from hanoi_pages.errors import InputError
from tests.support import oracle


@st.composite
def generate_puzzle_and_move_number(draw):
    disks = draw(st.integers(1, 5))
    start, goal = (draw(st.text("ABC", min_size=disks, max_size=disks)) for _ in range(2))
    assume(start != goal)
    return create_puzzle(start, goal), draw(st.integers(1, oracle.search_distances(start)[goal][0]))


def matches_given_cells(move, row):
    given = [cell for cell in range(3) if row.move._fields[cell] not in row.blank_cells]
    return all(move[cell] == row.move[cell] for cell in given)


@given(generate_puzzle_and_move_number())
def test_the_table_has_a_shortest_way_and_rows_to_spare(case):
    puzzle, _ = case
    rows, (fewest, ways) = (
        build_move_table(puzzle.solution),
        oracle.search_distances(puzzle.start)[puzzle.goal],
    )
    moves = [row.move for row in rows if row.move]
    assert (oracle.replay_moves(puzzle.start, moves), len(moves)) == (puzzle.goal, fewest)
    assert len(rows) >= fewest + 2
    assert puzzle.ways == ways


@given(generate_puzzle_and_move_number())
def test_the_rules_alone_decide_each_gap(case):
    position, rows = build_gap_question(*case)
    for row in rows:
        assert [
            move for move in oracle.list_legal_moves(position) if matches_given_cells(move, row)
        ] == [row.move]
        position = oracle.apply_move(position, row.move)


@given(generate_puzzle_and_move_number())
def test_the_mistake_is_the_first_illegal_move(case):
    puzzle, wrong = case
    start, rows, correct, _ = build_mistake_question(puzzle, wrong, first=max(1, wrong - 3))
    position = oracle.replay_moves(start, [row.move for row in rows if row.number < wrong])
    assert correct.number == wrong
    assert oracle.apply_move(position, correct.move)
    assert not oracle.apply_move(position, next(row.move for row in rows if row.number == wrong))


@given(generate_puzzle_and_move_number())
def test_a_board_to_draw_has_one_right_answer_or_is_refused(case):
    puzzle, number = case
    from_start, from_goal = (
        oracle.search_distances(puzzle.start),
        oracle.search_distances(puzzle.goal),
    )
    expected = [
        p
        for p in from_start
        if (from_start[p][0], from_goal[p][0]) == (number, puzzle.moves - number)
    ]
    try:
        assert [puzzle.get_position_after(number)] == expected
    except InputError:
        assert len(expected) == 2
