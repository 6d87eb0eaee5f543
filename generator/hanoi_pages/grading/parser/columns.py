"""Identifies the columns that hold the pegs, the disk and the move number."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, pairwise

from hanoi_pages.grading.parser.keywords import (
    COUNT,
    DISK,
    MOVE_KEYWORDS,
    SOURCE,
    TARGET,
    find_label,
    has_direction_marker,
    tokenize,
)
from hanoi_pages.puzzle.rules import MAX_DISKS

MAX_PEG_NAMES = 5  # four pegs and a typo
MAX_PEG_CANDIDATES = 8


@dataclass(eq=False)
class Column:
    """The values at one index of every row, and the constant text on each side of them."""

    index: int
    prefix: str
    values: Sequence[str]
    suffix: str

    def __post_init__(self) -> None:
        self.names = set(self.values)
        self.is_numeric = self.values[0][0].isdecimal()
        self.numbers = list(map(int, self.values)) if all(map(str.isdecimal, self.names)) else []

    @cached_property
    def label(self) -> str | None:
        is_compact = self.is_numeric and not self.suffix  # as in "1AC"
        return DISK if is_compact else find_label(tokenize(self.prefix))

    @property
    def has_disk_frequencies(self) -> bool:
        """The smallest disk makes about half of the moves."""
        return 0.4 <= self.numbers.count(min(self.numbers, default=0)) / len(self.values) < 1


def is_counter(values: Sequence[str], step: int = 1) -> bool:
    """Whether most `values` differ by `step`: a move may be missing or duplicated."""
    numbers = [int(value) for value in values if value.isdecimal()]
    step_count = sum(after - before == step for before, after in pairwise(numbers))
    return 2 * step_count >= len(values) - 1 and len(set(values)) > max(2, 0.8 * len(values))


def find_peg_columns(columns: list[Column]) -> tuple[Column, Column] | None:
    """Return the two peg columns in the order in which they are printed."""
    varying = [column for column in columns if 1 < len(column.names) <= MAX_PEG_NAMES]
    pairs = [pair for pair in combinations(varying[:MAX_PEG_CANDIDATES], 2) if _can_be_pegs(*pair)]
    if not pairs:
        return None
    first, second = best = max(pairs, key=lambda pair: _score_pegs(*pair))
    if first.is_numeric and _may_be_other_numbers(best, columns):
        return None
    # A third peg column is another move or the spare peg. Only labels can distinguish them.
    extra = [c for c in varying if c not in best and c.names <= first.names | second.names]
    max_spare_count = 1 if _count_direction_labels(first, second) == 2 else 0
    if _count_direction_labels(*extra) or sum(not c.is_numeric for c in extra) > max_spare_count:
        return None
    return best


def find_disk_column(columns: list[Column], pegs: Sequence[Column] = ()) -> Column | None:
    """Any column that can be the disk is checked as the disk, so no wrong disk is ignored."""
    totals = [second for first, second in pairwise(columns) if _is_total(first, second)]
    others = [c for c in columns if c not in (*pegs, *totals) and not _is_spare_peg(c, pegs)]
    return max(
        filter(_can_be_disk, others),
        key=lambda c: (c.label == DISK, c.is_numeric, c.has_disk_frequencies, c.index),
        default=None,
    )


def _can_be_pegs(first: Column, second: Column) -> bool:
    """Peg columns share a few names and seldom agree. Four rows outweigh a contrary label."""
    row_count = len(first.values)
    return (
        bool(first.names & second.names)
        and len(first.names | second.names) <= MAX_PEG_NAMES
        and _count_differences(first, second) >= 0.75 * row_count
        and (row_count > 3 or not _has_number_label(first, second))
    )


def _may_be_other_numbers(pair: tuple[Column, Column], columns: list[Column]) -> bool:
    """A true peg column may be constant, as in "2: 1 -> 3", and then another number fits better."""
    others = [column for column in columns if column not in pair]
    if any(column.index and has_direction_marker(column.prefix) for column in others):
        return True
    move_numbers = list(range(1, len(pair[0].values) + 1))
    has_counter = move_numbers in (pair[0].numbers, pair[1].numbers)
    is_linked = pair[1].label == TARGET and pair[1].index == pair[0].index + 1
    return bool(others) and (has_counter or _has_number_label(*pair)) and not is_linked


def _score_pegs(first: Column, second: Column) -> tuple[int, ...]:
    """Prefer words to numbers, then labelled columns, then the last two."""
    labels = not _has_number_label(first, second), _count_direction_labels(first, second)
    difference_count = _count_differences(first, second)
    return not first.is_numeric, *labels, difference_count, second.index, first.index


def _can_be_disk(column: Column) -> bool:
    if not column.numbers:
        is_word = not column.is_numeric and not set(map(str.lower, column.names)) <= MOVE_KEYWORDS
        return is_word and 1 < len(column.names) < len(column.values)
    if column.label in (DISK, COUNT) or is_counter(column.values) or is_counter(column.values, -1):
        return column.label == DISK
    if len(column.names) > 1:
        has_repeats = len(column.names) < max(4, len(column.values))
        return has_repeats and (column.has_disk_frequencies or min(column.numbers) <= MAX_DISKS)
    is_quantity = column.values[0] == "1" and find_label(tokenize(column.suffix)[:1]) == DISK
    return len(column.values[0]) == 1 and not is_quantity  # as in "Move 1 disk"


def _is_total(counter: Column, column: Column) -> bool:
    """Whether `column` is the 7 of "1/7" or "1 of 7"."""
    if not is_counter(counter.values) or len(set(column.numbers)) != 1 or column.label == DISK:
        return False
    is_upper_bound = column.numbers[0] >= max(counter.numbers)
    return "/" in column.prefix or (is_upper_bound and bool(tokenize(column.prefix)))


def _is_spare_peg(column: Column, pegs: Sequence[Column]) -> bool:
    names = {name for peg in pegs for name in peg.names}
    is_distinct = all(_count_differences(column, peg) == len(peg.values) for peg in pegs)
    return column.label != DISK and column.names <= names and is_distinct


def _count_differences(first: Column, second: Column) -> int:
    return sum(map(str.__ne__, first.values, second.values, strict=True))


def _count_direction_labels(*columns: Column) -> int:
    return len({SOURCE, TARGET} & {column.label for column in columns})


def _has_number_label(*columns: Column) -> bool:
    return any(column.is_numeric and column.label in (COUNT, DISK) for column in columns)
