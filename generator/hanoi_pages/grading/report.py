"""Formats one verdict as text, and many as a table, CSV or JSON."""

import csv
import json
from collections.abc import Sequence
from io import StringIO
from typing import NamedTuple

from hanoi_pages.errors import InputError
from hanoi_pages.grading.errors import ParseError, quote_text
from hanoi_pages.grading.grader import Verdict
from hanoi_pages.grading.request import Puzzle
from hanoi_pages.i18n.english import format_count
from hanoi_pages.puzzle.notation import abbreviate_position, format_peg_lines

SUMMARIES = {
    "fewest": "Solved {disks} in {moves}, the fewest possible.",
    "solved": "Solved {disks} in {moves}: {surplus:,} too many ({fewest:,} will do).",
    "unfinished": "Unfinished with {disks}: legal for {moves}, to {position}, "
    "with at least {remaining:,} to go.",
    "wrong-peg": "Wrong peg: the tower of {disks} ends whole on {position}, not on {goal}. "
    "If {position} was the goal, add --to {position}.",
    "illegal": "Illegal with {disks}: line {violation.line}, move {violation.number:,} "
    "({violation.source} to {violation.target}): {violation.rule}.",
}
TITLE_NOTE = "Line {} was read as a title. To set the puzzle, use --from and --to."
# The header and first move in each format of `solve`. These need no interpretation.
CANONICAL_FORMATS = [
    ("", "Move disk {} from {} to {}"),
    ("", '"move": 1, "disk": {}, "from": "{}", "to": "{}"'),
    ("move,disk,from,to", "1,{},{},{}"),
]
# A spreadsheet evaluates a cell that begins with one of these.
FORMULA_PREFIXES = tuple("=+-@\uff1d\uff0b\uff0d\uff20")


def format_summary(verdict: Verdict) -> str:
    is_unfinished, position = verdict.kind == "unfinished", verdict.final_position
    return SUMMARIES[verdict.kind].format(
        disks=format_count(len(position), "disk"),
        moves=format_count(verdict.move_count, "move"),
        fewest=verdict.optimal_count,
        surplus=verdict.move_count - verdict.optimal_count,
        position=position if is_unfinished else abbreviate_position(position),
        remaining=verdict.count_remaining_moves() if is_unfinished else 0,
        goal=abbreviate_position(verdict.puzzle.goal),
        violation=verdict.violation,
    )


def format_first_move(verdict: Verdict) -> str:
    """Show how the first move was parsed, unless it is in a canonical form."""
    _, (disk, source, target) = verdict.first_entry
    canonical = [(header, move.format(disk, source, target)) for header, move in CANONICAL_FORMATS]
    if (verdict.header, verdict.first_text.strip("{},")) in canonical:
        return ""
    subject = f"disk {disk}" if disk else "the top disk"
    return f"Read {quote_text(verdict.first_text)} as {subject} from {source} to {target}."


def format_puzzle(puzzle: Puzzle) -> str:
    start, goal = map(abbreviate_position, puzzle[:2])
    disks = format_count(len(puzzle.start), "disk")
    return f"{disks} from {start} to {goal}, {puzzle.rules.name} rules"


def format_details(verdict: Verdict) -> list[str]:
    """Return the summary, the pegs after a failure, and how the list was interpreted."""
    lines = [format_summary(verdict)]
    if not verdict.is_solved:
        lines += format_peg_lines(verdict.final_position, verdict.puzzle.rules)
        lines += map(TITLE_NOTE.format, verdict.title_lines)
    return [*filter(None, [*lines, format_first_move(verdict)])]


def escape_control_characters(text: str) -> str:
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


class Row(NamedTuple):
    """The result for one file. The field names are the CSV columns and the JSON keys."""

    file: str
    verdict: str
    disks: int | None = None
    moves: int | None = None
    fewest: int | None = None
    line: int | None = None
    reason: str = ""
    first_move: str = ""

    @classmethod
    def from_result(cls, file: str, result: Verdict | InputError) -> Row:
        if isinstance(result, InputError):
            line = result.line if isinstance(result, ParseError) else None
            return cls(file, "unreadable", line=line, reason=str(result))
        reason = "" if result.kind == "fewest" else format_summary(result)
        counts = len(result.puzzle.start), result.move_count, result.optimal_count
        line = result.violation.line if result.violation else None
        return cls(file, result.kind, *counts, line, reason, format_first_move(result))


def format_table(rows: Sequence[Row]) -> str:
    table = [["File", "Verdict", "Moves", "First fault"]]
    for row in rows:
        notes = f"{row.reason} {row.first_move}".strip()
        cells = row.file, row.verdict, f"{row.moves:,}" if row.moves else "", notes
        table.append(list(map(escape_control_characters, cells)))
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    template = f"{{:{widths[0]}}}  {{:{widths[1]}}}  {{:>{widths[2]}}}  {{}}"
    return "".join(template.format(*cells).rstrip() + "\n" for cells in table)


def format_csv(rows: Sequence[Row]) -> str:
    """Excel decodes the file as UTF-8 only if it begins with a byte order mark."""
    buffer = StringIO()
    escaped = ([_escape_csv_formula(c) if isinstance(c, str) else c for c in row] for row in rows)
    csv.writer(buffer, lineterminator="\n").writerows([Row._fields, *escaped])
    return "\ufeff" + buffer.getvalue()


def format_json(rows: Sequence[Row]) -> str:
    return json.dumps([row._asdict() for row in rows], indent=2) + "\n"


def _escape_csv_formula(text: str) -> str:
    """Where the list separator is a semicolon, a formula could begin after any of them."""
    cells = escape_control_characters(text).split(";")
    return ";".join("'" * cell.lstrip(' "').startswith(FORMULA_PREFIXES) + cell for cell in cells)
