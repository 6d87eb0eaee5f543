"""Paper sizes, in points."""

from typing import NamedTuple, Self

MM = 72 / 25.4
POINTS_PER_PIXEL = 0.75
# Sizes that differ by less than this are the same size, written in other units.
TOLERANCE = 0.5


class Size(NamedTuple):
    width: float
    height: float

    def match_orientation(self, page: Size) -> Self:
        """Return this size in the orientation of `page`."""
        return type(self)(*sorted(self, reverse=page.width > page.height))

    def can_contain(self, page: Size) -> bool:
        paper = self.match_orientation(page)
        return page.width < paper.width + TOLERANCE and page.height < paper.height + TOLERANCE

    def __str__(self) -> str:
        return f"{self.width}pt {self.height}pt"


PAPERS = {"a4": Size(210 * MM, 297 * MM), "letter": Size(612, 792)}
