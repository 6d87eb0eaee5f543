"""Questions that can be set on any puzzle, with their answers. macros/sheet/ shows them."""

from typing import NamedTuple

from hanoi_pages.classroom.puzzles import Puzzle
from hanoi_pages.errors import InputError
from hanoi_pages.puzzle.arguments import require_integer
from hanoi_pages.puzzle.rules import Move, Position, Rules, parse_position
from hanoi_pages.puzzle.search import iter_legal_moves
from hanoi_pages.puzzle.verifier import Board, IllegalMoveError, Step, Verified

# Five disks from tower to tower, which fill half a page.
MAX_TABLE_MOVES = 31
MAX_TABLE_ROWS = 100


class Row(NamedTuple):
    """A row of a move table, with the names of the cells that the pupil fills in."""

    number: int
    move: Move | None
    blank_cells: tuple[str, ...] = ()


class GapQuestion(NamedTuple):
    start: Position
    rows: list[Row]


class MistakeQuestion(NamedTuple):
    start: Position
    rows: list[Row]
    correct: Step
    violation: IllegalMoveError


def build_move_table(solution: Verified, given: int = 0, length: int | None = None) -> list[Row]:
    """Rows past the last move stay empty, so that their number does not give the count away."""
    given = require_integer("given", given, 0, MAX_TABLE_ROWS)
    if length is not None:
        length = require_integer("the number of rows", length, solution.count, MAX_TABLE_ROWS)
    elif solution.count > MAX_TABLE_MOVES:
        raise InputError(
            f"this puzzle takes {solution.count:,} moves, and a table has room for "
            f"{MAX_TABLE_MOVES}. Use fewer disks, or ask for a part of it with fill_gaps."
        )
    # At least two rows to spare, and a number that divides into two columns or three.
    length = length or (solution.count + 7) // 6 * 6
    rows = [
        Row(step.number, step.move, Move._fields if step.number > given else ())
        for step in solution.steps
    ]
    return rows + [Row(number, None) for number in range(solution.count + 1, length + 1)]


def build_gap_question(puzzle: Puzzle, first: int = 1, rows: int = 8) -> GapQuestion:
    """Moves with cells left out. The first is whole, as an example."""
    moves = puzzle.get_move_range(first, rows)
    example, *rest = moves.steps
    gap_rows = [Row(step.number, step.move, _select_blank_cells(step, puzzle)) for step in rest]
    return GapQuestion(moves.start, [Row(example.number, example.move), *gap_rows])


def build_mistake_question(
    puzzle: Puzzle, wrong: int, first: int = 1, rows: int = 8
) -> MistakeQuestion:
    """Moves of which the one numbered `wrong` is illegal. Its number decides how."""
    moves = puzzle.get_move_range(first, rows)
    wrong = require_integer(
        "wrong, one of the moves shown,", wrong, moves.steps[0].number, moves.steps[-1].number
    )
    wrong_move = puzzle.get_move_range(wrong, 1)
    (correct,) = wrong_move.steps
    candidates = _list_illegal_moves(correct.move, wrong_move.start, puzzle.rules)
    illegal_move, violation = candidates[(wrong - 1) // 2 % len(candidates)]
    table = [
        Row(step.number, illegal_move if step == correct else step.move) for step in moves.steps
    ]
    return MistakeQuestion(moves.start, table, correct, violation)


def is_move_allowed(position: Position, disk: int, target: str, rules: Rules) -> bool:
    disk = require_integer(f"the disk of {position}", disk, 1, len(position))
    move = Move(disk, position[disk - 1], parse_position(str(target), 1, rules))
    return _find_violation(position, move, rules) is None


def _find_violation(position: Position, move: Move, rules: Rules) -> IllegalMoveError | None:
    try:
        Board(position, rules).play(*move)
    except IllegalMoveError as violation:
        return violation
    return None


def _select_blank_cells(step: Step, puzzle: Puzzle) -> tuple[str, ...]:
    """Cells that the rules alone decide. A disk that has a choice of pegs is told where to go."""
    legal = iter_legal_moves(puzzle.get_position_before(step), puzzle.rules)
    if sum(move.disk == step.disk for move, _ in legal) > 1:
        return ("disk",) if step.number % 4 == 1 else ("source",)
    return ("disk", "target") if step.disk == 2 else ("source", "target")


def _list_illegal_moves(
    move: Move, position: Position, rules: Rules
) -> list[tuple[Move, IllegalMoveError]]:
    """Put the disk where it may not go, pull one from underneath, or take it from a wrong peg."""
    spare_peg = next(peg for peg in rules.pegs if peg not in (move.source, move.target))
    covered_disk = position.find(move.source, move.disk) + 1 or move.disk
    candidates = (
        move._replace(target=spare_peg),
        move._replace(disk=covered_disk),
        move._replace(source=spare_peg),
    )
    return [
        (illegal_move, violation)
        for illegal_move in candidates
        if (violation := _find_violation(position, illegal_move, rules))
    ]
