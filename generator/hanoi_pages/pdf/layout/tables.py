"""Splits a table that is wider than the page into several tables, by columns."""

import re
from collections.abc import Iterator
from copy import deepcopy
from itertools import count
from math import ceil
from xml.etree.ElementTree import Element

from hanoi_pages.pdf.adapter.boxes import Box


def can_split(table: Box) -> bool:
    return table.tag == "table" and len(table.column_widths) > 2


def split_table(root: Element, table: Element, widths: list[float], max_width: float) -> bool:
    """Replace `table` with parts that fit `max_width`. Return whether there is more than one."""
    # Each part repeats the first column, if it contains row headers.
    first_cells = [cell for _, cell, columns in _iter_cells(table) if columns == range(1)]
    text = "".join(text for cell in first_cells for text in cell.itertext())
    repeated = [0] if any(map(str.isalpha, text)) and widths[0] < max_width / 3 else []
    max_width -= sum(widths[column] for column in repeated)
    groups = _partition_columns(range(len(repeated), len(widths)), widths, max_width)
    parts = [_copy_columns(table, {*repeated, *group}) for group in groups]
    _remove_duplicate_ids(parts)
    parent = next(element for element in root.iter() if table in element)
    index = list(parent).index(table)
    parts[-1].tail = table.tail
    parent[index : index + 1] = parts
    return len(parts) > 1


def _partition_columns(
    columns: range, widths: list[float], max_width: float
) -> Iterator[list[int]]:
    """Yield groups of consecutive columns, of similar width, that each fit `max_width`."""
    total_width = sum(widths[column] for column in columns)
    target_width = total_width / ceil(total_width / max_width)
    group: list[int] = []
    for column in columns:
        group_width = sum(widths[index] for index in group)
        if group and (group_width >= target_width or group_width + widths[column] > max_width):
            yield group
            group = []
        group.append(column)
    yield group


def _copy_columns(table: Element, columns: set[int]) -> Element:
    """Copy `columns` of `table`. A merged cell is kept if it spans any of them."""
    part = deepcopy(table)
    part.tail = None
    for row, cell, cell_columns in list(_iter_cells(part)):
        if colspan := len(columns.intersection(cell_columns)):
            cell.set("colspan", str(colspan))
        else:
            row.remove(cell)
    return part


def _iter_cells(table: Element) -> Iterator[tuple[Element, Element, range]]:
    """Yield each cell's row, the cell, and the indexes of the columns that it spans."""
    for row_group in table:
        rows = row_group.findall("tr")
        next_free_row: dict[int, int] = {}  # by column
        for row_index, row in enumerate(rows):
            end = 0
            for cell in (child for child in row if child.tag in ("th", "td")):
                start = next(i for i in count(end) if next_free_row.get(i, 0) <= row_index)
                end = start + (_parse_span(cell, "colspan") or 1)
                # rowspan="0" extends to the end of the row group.
                end_row = row_index + (_parse_span(cell, "rowspan") or len(rows))
                next_free_row |= dict.fromkeys(range(start, end), end_row)
                yield row, cell, range(start, end)


def _parse_span(cell: Element, attribute: str) -> int:
    match = re.match(r"\s*\+?([0-9]+)", cell.get(attribute, ""))
    return int(match[1]) if match else 1


def _remove_duplicate_ids(parts: list[Element]) -> None:
    seen = set()
    for element in (element for part in parts for element in part.iter() if element.get("id")):
        if element.get("id") in seen:
            del element.attrib["id"]
        seen.add(element.get("id"))
