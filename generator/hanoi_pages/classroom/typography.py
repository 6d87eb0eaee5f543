"""A sheet's font size and board scale, by the age of its pupils."""

from math import ceil
from typing import NamedTuple

LINE_POINTS = 510  # 180 mm
BOARD_GAP = 1.3  # between boards, in ems
ENLARGEMENT = 1.4
LARGE_PRINT_POINTS = 18  # points, at least


class TypographyProfile(NamedTuple):
    name: str
    points: int
    large: bool

    @property
    def line_width(self) -> float:
        """The length of a printed line, in ems."""
        return LINE_POINTS / self.points

    def compute_board_scale(
        self, width: float, board_count: float, min_scale: float, max_scale: float
    ) -> float:
        """The scale at which `board_count` boards, each `width` ems wide, share a line."""
        if self.large:
            # Fewer to a line. Digits are as large as the text, unless a little less lets two fit.
            board_count, pair_scale = (
                max(1, board_count / ENLARGEMENT),
                (self.line_width / 2 - BOARD_GAP) / width,
            )
            min_scale = max(min(1, pair_scale), LARGE_PRINT_POINTS / self.points)
        shared_scale = (self.line_width / board_count - BOARD_GAP) / width
        return round(
            min(max_scale, max(min_scale, shared_scale), (self.line_width - BOARD_GAP) / width), 2
        )

    def limit_scale(self, scale: float) -> float:
        """Where height is scarce, large print takes the smallest scale that keeps 18 pt digits."""
        return LARGE_PRINT_POINTS / self.points if self.large else scale

    def count_cells_per_line(self, cell_count: int, heading_width: float, cell_width: float) -> int:
        """A table that is too long for a line is cut into equal parts. Widths are in ems."""
        max_cells = max(1, int((self.line_width - heading_width) / cell_width))
        return ceil(cell_count / ceil(cell_count / max_cells)) if cell_count else 1


def get_typography_profile(youngest: int | None, large: bool = False) -> TypographyProfile:
    """A sheet that names no age is set for the middle years."""
    if youngest is not None and youngest < 11:
        return TypographyProfile("primary", 20 if large else 14, large)
    if youngest is not None and youngest >= 14:
        return TypographyProfile("senior", LARGE_PRINT_POINTS if large else 11, large)
    return TypographyProfile("middle", LARGE_PRINT_POINTS if large else 12, large)
