"""Chooses tables that have as few rows in common as can be found."""

from collections.abc import Hashable, Sequence, Set
from itertools import count

# The number of shared rows for each pair of table indices.
type OverlapMatrix = list[list[int]]


def select_least_similar(tables: Sequence[Set[Hashable]], size: int) -> list[int]:
    """Allow more shared rows until there are enough tables, then drop those most like the rest."""
    overlaps = _count_overlaps(tables)
    groups = (_find_independent_set(overlaps, max_overlap) for max_overlap in count())
    group = next(group for group in groups if len(group) >= size)

    def get_similarity(index: int) -> list[int]:
        # The closest come first, so that one large overlap outweighs many small ones.
        return sorted((overlaps[index][other] for other in group), reverse=True)

    while len(group) > size:
        group.remove(max(group, key=get_similarity))
    return sorted(group)


def _count_overlaps(tables: Sequence[Set[Hashable]]) -> OverlapMatrix:
    """Uses one bit per distinct row, which is much faster than intersecting sets."""
    bits = {
        row: 1 << bit_index
        for bit_index, row in enumerate({row for rows in tables for row in rows})
    }
    masks = [sum(bits[row] for row in rows) for rows in tables]
    return [[(mask & other).bit_count() for other in masks] for mask in masks]


def _find_independent_set(overlaps: OverlapMatrix, max_overlap: int) -> list[int]:
    """Greedily select tables of which no two share more than `max_overlap` rows."""
    conflicts = [
        {other for other, rows in enumerate(counts) if rows > max_overlap} for counts in overlaps
    ]
    group, remaining = [], set(range(len(overlaps)))
    while remaining:
        group.append(
            best := min(remaining, key=lambda index: (len(conflicts[index] & remaining), index))
        )
        remaining -= {best, *conflicts[best]}
    return group
