"""Reads the page count and the sections of a finished PDF."""

from pathlib import Path
from typing import NamedTuple


class Outline(NamedTuple):
    page_count: int
    # The page index of each top-level bookmark.
    section_indexes: list[int]


def read_outline(pdf: bytes | Path) -> Outline:
    from pypdfium2 import PdfDocument  # slow to import

    with PdfDocument(pdf) as document:
        sections = (bookmark for bookmark in document.get_toc() if bookmark.level == 0)
        return Outline(len(document), [section.get_dest().get_index() for section in sections])
