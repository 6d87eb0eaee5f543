"""The shape of a table that runs across a sheet."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from markupsafe import Markup

from hanoi_pages.errors import InputError
from hanoi_pages.puzzle.arguments import create_argument_error, require_list, require_text

MAX_ROWS, MAX_COLUMNS = 30, 100
# In ems. Handwriting takes about twice the room of type.
PRINTED_CHARACTER_WIDTH, WRITTEN_CHARACTER_WIDTH, PADDING = 0.52, 1.0, 1.2
BOLD_EXTRA_WIDTH = 0.4  # what a heading's heavier letters add
MIN_CELL_WIDTH, PREFERRED_CELL_WIDTH = 2.4, 4.6


class CrossTable(NamedTuple):
    """Every cell is as wide as the widest, so that no cell hints at its answer."""

    rows: list[tuple[object, list[object]]]
    length: int
    heading_width: float
    min_width: float
    preferred_width: float


def build_cross_table(
    heading: object, cells: Iterable[object], answers: Mapping[object, Iterable[object]]
) -> CrossTable:
    if not isinstance(answers, Mapping):
        raise create_argument_error(
            "the rows", 'names with lists, as in {"Moves": [1, 3]}', answers
        )
    rows = require_rows([(heading, cells), *answers.items()])
    length = len(rows[0][1])
    printed_width = PRINTED_CHARACTER_WIDTH * _get_max_text_length(rows[0][1])
    written_width = WRITTEN_CHARACTER_WIDTH * _get_max_text_length(
        cell for _, row in rows[1:] for cell in row
    )
    min_width = round(max(MIN_CELL_WIDTH, printed_width, written_width), 1)
    heading_width = round(
        PRINTED_CHARACTER_WIDTH * _get_max_text_length(name for name, _ in rows)
        + PADDING
        + BOLD_EXTRA_WIDTH,
        1,
    )
    return CrossTable(
        rows, length, heading_width, min_width, max(PREFERRED_CELL_WIDTH, min_width + PADDING)
    )


def require_rows(rows: Iterable[object]) -> list[tuple[object, list[object]]]:
    """Validate (heading, cells) pairs, which must all have the same number of cells."""
    table = [_require_row(row) for row in require_list("a table's rows", rows, 1, MAX_ROWS)]
    first_heading, first_cells = table[0]
    for heading, cells in table:
        if len(cells) != len(first_cells):
            raise InputError(
                f'the row "{heading}" has {len(cells)} cells, but "{first_heading}" has '
                f"{len(first_cells)}. Give one answer for each."
            )
    return table


def _require_row(row: object) -> tuple[object, list[object]]:
    heading, cells = require_list("a row, which is a heading and a list,", row, 2, 2)
    label = f'the row "{require_text("a heading", heading)}"'
    cells = require_list(label, cells, 1, MAX_COLUMNS)
    return heading, [require_text(f"each cell of {label}", cell) for cell in cells]


def _get_max_text_length(values: Iterable[object]) -> int:
    texts = (value.striptags() if isinstance(value, Markup) else str(value) for value in values)
    return max(map(len, texts), default=0)
