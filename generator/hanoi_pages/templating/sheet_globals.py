"""Jinja functions that depend on the sheet being rendered: its typography and its versions."""

from jinja2 import pass_context
from jinja2.runtime import Context

from hanoi_pages.classroom.fair_puzzles import MAX_MOVES, MAX_SEARCHED_DISKS, select_fair_puzzles
from hanoi_pages.classroom.puzzles import MAX_SHEET_DISKS, Puzzle, create_puzzle
from hanoi_pages.classroom.typography import TypographyProfile, get_typography_profile
from hanoi_pages.errors import InputError
from hanoi_pages.figures.boards import compute_board_shape
from hanoi_pages.puzzle import arguments
from hanoi_pages.puzzle.rules import CLASSIC
from hanoi_pages.puzzle.solutions import count_tower_moves
from hanoi_pages.templating.printable_values import check_printable


@pass_context
def get_profile(context: Context) -> TypographyProfile:
    handout = context.get("handout")
    return get_typography_profile(handout.youngest_age if handout else None, context["large"])


@pass_context
def fit_board_scale(
    context: Context, position: str, board_count: float, max_scale: float, min_scale: float = 0
) -> float:
    width = compute_board_shape(position, rules=context["in_force"]).width
    return get_profile(context).compute_board_scale(width / 10, board_count, min_scale, max_scale)


@pass_context
def get_version_labels(context: Context) -> list[str]:
    handout = context.get("handout")
    return list(handout.version_labels) if handout else ["A"]


def _get_version_index(context: Context) -> int:
    labels = get_version_labels(context)
    version = context.get("version")
    return labels.index(version) if version in labels else 0


@pass_context
def select_for_version(context: Context, *choices: object) -> object:
    """The choice for the version that is being rendered. Versions cycle through `choices`."""
    require(choices, "either needs at least one choice, as in either(5, 6).")
    if len(choices) > len(get_version_labels(context)):
        raise InputError(
            f"either has {len(choices)} choices, so the front matter must say "
            f'"versions: {len(choices)}", or more.'
        )
    return choices[_get_version_index(context) % len(choices)]


@pass_context
def draw_puzzle(context: Context, disks: int, moves: int, *, _seed: int = 0) -> Puzzle:
    """A fair puzzle, different in each version. draws.py supplies `_seed`, which they share."""
    rules = context["in_force"]
    max_disks = MAX_SHEET_DISKS if rules == CLASSIC else MAX_SEARCHED_DISKS[len(rules.pegs)]
    disks = arguments.require_integer("the disks in random_puzzle()", disks, 1, max_disks)
    max_moves = min(count_tower_moves(disks, rules), MAX_MOVES)
    moves = arguments.require_integer("the moves in random_puzzle()", moves, 1, max_moves)
    solutions = select_fair_puzzles(disks, moves, _seed, len(get_version_labels(context)), rules)
    require(
        solutions,
        f"with the rules {rules.name}, random_puzzle({disks}, {moves}) has no puzzle with just one "
        "shortest solution, in which the largest disk moves once. Ask for fewer moves.",
    )
    solution = solutions[_get_version_index(context) % len(solutions)]
    return create_puzzle(solution.start, solution.goal, rules)


def require(condition: object, message: str) -> None:
    """Raise an InputError with `message` unless `condition` holds."""
    if not condition:
        raise InputError(message)


def require_text(label: str, value: object) -> object:
    """Checks an answer even where it is not printed, so that a sheet fails as its key does."""
    return arguments.require_text(label, check_printable(value))
