"""Moves and positions as text, CSV and JSON. Move lists are yielded in chunks, for streaming."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import batched

from hanoi_pages.puzzle.rules import CLASSIC, Move, Position, Rules, get_stacks

MOVES_PER_CHUNK = 2048


def format_peg_lines(position: Position, rules: Rules = CLASSIC) -> list[str]:
    """Each peg from bottom to top, as in "A: 6 3 2 1"."""
    pegs = get_stacks(position, rules)
    return [" ".join([f"{peg}:", *map(str, disks)]) for peg, disks in pegs.items()]


def abbreviate_position(position: Position) -> str:
    """A single letter for a whole tower."""
    return position[0] if len(set(position)) == 1 else position


def format_text(moves: Iterable[Move]) -> Iterator[str]:
    return _join_in_chunks(map(_create_move_formatter("Move disk {} from {} to {}\n"), moves))


def format_csv(moves: Iterable[Move], first_number: int = 1) -> Iterator[str]:
    yield "move,disk,from,to\n"
    rows = enumerate(map(_create_move_formatter("{},{},{}\n"), moves), first_number)
    yield from _join_in_chunks(f"{number},{row}" for number, row in rows)


def format_json(
    moves: Iterable[Move],
    start: Position,
    goal: Position,
    count: int,
    first_number: int = 1,
    rules: Rules = CLASSIC,
) -> Iterator[str]:
    """One move per line. The json module cannot stream, and nothing here needs escaping."""
    rules_field = "" if rules == CLASSIC else f'"rules": "{rules.name}", '
    yield (
        f'{{{rules_field}"disks": {len(start)}, '
        f'"from": "{abbreviate_position(start)}", "to": "{abbreviate_position(goal)}", '
        f'"count": {count}, "moves": ['
    )
    rows = enumerate(
        map(_create_move_formatter('"disk": {}, "from": "{}", "to": "{}"'), moves), first_number
    )
    yield from _join_in_chunks(
        f'{"," if number > first_number else ""}\n  {{"move": {number}, {row}}}'
        for number, row in rows
    )
    yield "\n]}\n"


def _create_move_formatter(pattern: str) -> Callable[[Move], str]:
    """A list has few different moves, so each is formatted once."""
    return cache(lambda move: pattern.format(*move))


def _join_in_chunks(lines: Iterable[str]) -> Iterator[str]:
    return map("".join, batched(lines, MOVES_PER_CHUNK, strict=False))
