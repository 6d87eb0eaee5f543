"""Resolves the puzzle that a list is graded on: from the options, or else from the list."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from hanoi_pages.grading.errors import ParseError
from hanoi_pages.grading.parser.move_list import Entry, MoveList
from hanoi_pages.grading.parser.peg_names import normalize_name
from hanoi_pages.puzzle.rules import CLASSIC, MAX_DISKS, RULES, Peg, Position, Rules, parse_position

# The names of the JSON fields that can state each part of a Request.
FIELD_NAMES = {
    "disks": r"n|(?:n|num|number|total)?_?(?:of_?)?dis[kc]s|dis[kc]_?count",
    "start": r"from|start|source",
    "goal": r"to|goal|target",
    "rules": r"rules",
}


class Request(NamedTuple):
    """The command's options. `pegs` are the list's own names for A, B and C."""

    disks: int | None = None
    start: str | None = None
    goal: str | None = None
    rules: Rules | None = None
    pegs: tuple[str, ...] = ()


class Puzzle(NamedTuple):
    start: Position
    goal: Position
    rules: Rules


def apply_json_fields(request: Request, moves: MoveList) -> Request:
    """Fill unset options from the list's JSON fields, unless --disks sets the whole puzzle."""
    stated = {
        option: value
        for option, names in FIELD_NAMES.items()
        for name, value in moves.fields.items()
        if re.fullmatch(names, name)
    }
    disks = _parse_disk_count(stated["disks"]) if "disks" in stated else None
    if request.disks:
        return request
    rules = request.rules or RULES.get(stated.get("rules", "").lower())
    if "rules" in stated and not rules:
        raise ParseError("rules", text=stated["rules"])
    pegs = moves.map_pegs(rules or CLASSIC)
    positions = {option: pegs.get(normalize_name(value), value) for option, value in stated.items()}
    if len((request.start or "A") + (request.goal or "C")) > 2:
        disks = None  # The length of --from or --to overrides the file.
    start, goal = request.start or positions.get("start"), request.goal or positions.get("goal")
    return Request(disks, start, goal, rules, request.pegs)


def resolve_puzzle(request: Request, moves: MoveList, entries: Iterable[Entry]) -> Puzzle:
    rules = request.rules or CLASSIC
    start = rules.pegs[0] if request.start is None else request.start
    goal = rules.goal if request.goal is None else request.goal
    if request.disks or len(start + goal) > 2:
        disks = request.disks or max(len(start), len(goal))
    else:
        # A number after a prompt may be the move count.
        claims = {a.disk_count or 0 for a in moves.annotations if not a.preceding_move_count}
        disks = max(1, _count_disks(entries, start.upper()), *(claims - {moves.length}))
    disks = _parse_disk_count(str(disks))
    return Puzzle(parse_position(start, disks, rules), parse_position(goal, disks, rules), rules)


def _parse_disk_count(text: str) -> int:
    if not (text.isdecimal() and 1 <= int(text) <= MAX_DISKS):
        raise ParseError("disk-count", text=text, limit=MAX_DISKS)
    return int(text)


def _count_disks(entries: Iterable[Entry], start: Peg) -> int:
    """Return the largest disk named, or the most disks that were off `start` at once."""
    removed_count = disk_count = 0
    for _, (disk, source, target) in entries:
        removed_count += (source == start) - (target == start)
        if (disk or removed_count) > disk_count:
            disk_count = disk or removed_count
    return min(disk_count, MAX_DISKS)
