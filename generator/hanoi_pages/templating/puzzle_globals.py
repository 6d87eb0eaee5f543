"""The puzzle's Jinja functions. They follow `in_force`: the sheet's rules, or the classic ones."""

from fractions import Fraction

from jinja2 import pass_context
from jinja2.runtime import Context

from hanoi_pages.classroom import puzzles
from hanoi_pages.errors import InputError
from hanoi_pages.puzzle import recursion, solutions
from hanoi_pages.puzzle.arguments import (
    MAX_NUMBER,
    require_instance,
    require_integer,
    require_number,
)
from hanoi_pages.puzzle.rules import CLASSIC, MAX_DISKS, Position, Rules, parse_position
from hanoi_pages.puzzle.search import get_max_search_disks
from hanoi_pages.puzzle.structure import Call
from hanoi_pages.puzzle.verifier import Step, Verified
from hanoi_pages.site.sheets import parse_rules_name

MAX_RANGE_MOVES = 1024


@pass_context
def parse_sheet_position(context: Context, start: int | str) -> Position:
    return puzzles.parse_sheet_position(start, context["in_force"])


@pass_context
def create_puzzle(
    context: Context, start: int | str | puzzles.Puzzle, goal: str | None = None
) -> puzzles.Puzzle:
    if isinstance(start, puzzles.Puzzle):
        return puzzles.create_puzzle(start.start, goal or start.goal, context["in_force"])
    return puzzles.create_puzzle(start, goal, context["in_force"])


@pass_context
def solve_tower(context: Context, disks: int) -> Verified:
    puzzle = create_puzzle(context, disks)
    if puzzle.rules == CLASSIC and puzzle.start == "A" * puzzle.disks:
        return solutions.solve_classic(puzzle.disks)
    return puzzle.solution


@pass_context
def count_fewest_moves(
    context: Context, disks: int, rules: Rules | str = "", goal: str | None = None
) -> int:
    return puzzles.count_fewest_moves(disks, _resolve_rules(context, rules), goal)


@pass_context
def solve_shortest(context: Context, start: str, goal: str, rules: Rules | str = "") -> Verified:
    return puzzles.solve_within_limit(*_parse_puzzle(context, start, goal, rules))


@pass_context
def count_shortest(context: Context, start: str, goal: str, rules: Rules | str = "") -> int:
    return solutions.count_shortest(*_parse_puzzle(context, start, goal, rules))


@pass_context
def solve_move_range(context: Context, disks: int, first: int, last: int) -> Verified:
    rules = context["in_force"]
    disks = require_integer("the number of disks", disks, 1, MAX_DISKS)
    move_count = puzzles.count_fewest_moves(disks, rules)
    first = require_integer("the move number", first, 1, move_count)
    last = require_integer(
        "the last move", last, first, min(move_count, first + MAX_RANGE_MOVES - 1)
    )
    return solutions.solve_move_range(disks, first, last, rules)


@pass_context
def get_step(context: Context, disks: int, number: int) -> Step:
    return solve_move_range(context, disks, number, number).steps[0]


@pass_context
def get_max_disks(context: Context, rules: Rules | str) -> int:
    return get_max_search_disks(_resolve_rules(context, rules))


def get_root_call(moves: object) -> Call:
    return Call.from_solution(require_solution("calls()", moves))


def count_parking_phases(parked: int, disks: int) -> tuple[int, int, int]:
    disks = require_integer("the number of disks", disks, 1, MAX_DISKS)
    parked = require_integer("the number of disks parked", parked, 0, disks - 1)
    return recursion.count_parking_phases(parked, disks)


def compute_ratio(numerator: float, denominator: float = 1) -> Fraction:
    for term in numerator, denominator:
        require_number("each term of ratio()", term, -MAX_NUMBER, MAX_NUMBER)
    if not denominator:
        raise InputError("ratio() cannot divide by 0.")
    return Fraction(str(numerator)) / Fraction(str(denominator))


def require_solution(
    caller: str, value: object, max_moves: int = puzzles.MAX_LISTED_MOVES
) -> Verified:
    """A puzzle is accepted in place of its solution."""
    value = value.solution if isinstance(value, puzzles.Puzzle) else value
    solution = require_instance(f"the moves in {caller}", value, Verified, "as in solution(3)")
    require_integer(f"the number of moves in {caller}", solution.count, 0, max_moves)
    return solution


def require_step(caller: str, value: object) -> Step:
    return require_instance(f"the move in {caller}", value, Step, "as in step_at(3, 4)")


def _resolve_rules(context: Context, rules: Rules | str) -> Rules:
    """`rules` may be a rule set, its name, or empty for the sheet's own."""
    if isinstance(rules, Rules):
        return rules
    return parse_rules_name(context["in_force"].name if rules in ("", None) else rules)


def _parse_puzzle(
    context: Context, start: str, goal: str, rules: Rules | str
) -> tuple[Position, Position, Rules]:
    rules, start, goal = _resolve_rules(context, rules), str(start).strip(), str(goal).strip()
    disks = require_integer("the number of disks", max(len(start), len(goal)), 1, MAX_DISKS)
    return parse_position(start, disks, rules), parse_position(goal, disks, rules), rules
