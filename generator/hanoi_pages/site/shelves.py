"""Groups the handouts into the sections (shelves) of the teachers' page."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from hanoi_pages.site.handouts import Handout


class Shelf(NamedTuple):
    # As a handout's front matter spells it. It is the title where teachers.md gives none.
    name: str
    handouts: list[Handout]


def group_by_shelf(handouts: Iterable[Handout]) -> dict[str, Shelf]:
    """By id, so that `shelf: Year 7` finds the section `## Year 7`."""
    shelves: dict[str, Shelf] = {}
    for handout in handouts:
        words = re.sub(r"[^\w\s-]", "", handout.shelf.lower()).split()
        shelf = shelves.setdefault("-".join(words) or "-", Shelf(handout.shelf, []))
        shelf.handouts.append(handout)
    for shelf in shelves.values():
        shelf.handouts.sort(key=lambda handout: handout.order)
    return shelves
