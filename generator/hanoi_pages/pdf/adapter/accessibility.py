"""Decides whether a tag tree meets the rules of PDF/UA-1 that depend on a document's content.

The checks are stricter than the standard, so that a doubtful document makes no claim.
"""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from pydyf import Dictionary

ROW_GROUPS = {"/THead", "/TBody", "/TFoot"}
ALLOWED_CHILDREN = {
    "/L": {"/LI", "/L"},
    "/LI": {"/Lbl", "/LBody"},
    "/Table": {"/Caption", "/TR", *ROW_GROUPS},
    "/TR": {"/TH", "/TD"},
} | {group: {"/TR"} for group in ROW_GROUPS}
ALLOWED_PARENTS = {
    tag: {parent for parent, children in ALLOWED_CHILDREN.items() if tag in children}
    for tag in ("/LI", "/LBody", "/TR", "/TH", "/TD", *ROW_GROUPS)
}
HEADING_LEVELS = {f"/H{level}": level for level in range(1, 7)}


class TagTree:
    def __init__(self, pdf: Any) -> None:
        self._objects = pdf.objects
        self._children_by_number: dict[int, list[Dictionary]] = {}
        self._root = self._resolve_reference(pdf.catalog["StructTreeRoot"])

    def conforms_to_pdf_ua(self) -> bool:
        elements = list(self._iter_descendants(self._root))
        levels = [0, *(HEADING_LEVELS[e["S"]] for e in elements if e["S"] in HEADING_LEVELS)]
        skips_heading_level = any(level > previous + 1 for previous, level in pairwise(levels))
        return not skips_heading_level and all(map(self._is_valid_element, elements))

    def _is_valid_element(self, element: Dictionary) -> bool:
        tag = element["S"]
        child_tags = {child["S"] for child in self._list_children(element)}
        return (
            child_tags <= ALLOWED_CHILDREN.get(tag, child_tags)
            and all(tag in ALLOWED_PARENTS.get(child, {tag}) for child in child_tags)
            and (tag != "/Figure" or "Alt" in element)
            and (tag != "/Table" or self._is_regular_table(element))
        )

    def _is_regular_table(self, table: Dictionary) -> bool:
        """WeasyPrint tags no merged cells, so every row needs the same number of cells."""
        rows = [
            self._list_children(element)
            for element in self._iter_descendants(table)
            if element["S"] == "/TR"
        ]
        data_cells = [cell for row in rows for cell in row if cell["S"] == "/TD"]
        has_headers = all(cell.get("A", {}).get("Headers") for cell in data_cells)
        return len(set(map(len, rows))) <= 1 and has_headers

    def _iter_descendants(self, element: Dictionary) -> Iterator[Dictionary]:
        for child in self._list_children(element):
            yield child
            yield from self._iter_descendants(child)

    def _list_children(self, element: Dictionary) -> list[Dictionary]:
        """The other kids are marked content, and references to links."""
        if element.number not in self._children_by_number:
            kids = (self._resolve_reference(kid) for kid in element["K"] if isinstance(kid, bytes))
            self._children_by_number[element.number] = [kid for kid in kids if "S" in kid]
        return self._children_by_number[element.number]

    def _resolve_reference(self, reference: bytes) -> Dictionary:
        return self._objects[int(reference.split()[0])]
