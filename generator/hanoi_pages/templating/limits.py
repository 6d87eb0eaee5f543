"""Limits that stop a Markdown file from running without end or exhausting memory."""

from collections.abc import Iterator, Sequence, Sized
from fractions import Fraction
from typing import Any

from hanoi_pages.errors import InputError

MAX_STEP_COUNT = 100_000
MAX_SEQUENCE_LENGTH = 100_000
MAX_JOINED_LENGTH = 1_000_000
MAX_NUMBER_BITS = 4096


class StepCounter:
    """A step is one iteration of a loop, or one call of a macro."""

    def __init__(self) -> None:
        self.step_count = 0

    def count_step[T](self, value: T) -> T:
        self.step_count += 1
        if self.step_count > MAX_STEP_COUNT:
            raise InputError(f"a page's loops and macros can run at most {MAX_STEP_COUNT:,} times.")
        return value


class LongRange(Sequence[int]):
    """A range that is too long to iterate. `random` and `in` can still use it."""

    def __init__(self, numbers: range) -> None:
        self._numbers = numbers

    def __len__(self) -> int:
        return len(self._numbers)

    def __getitem__(self, index: Any) -> Any:
        return self._numbers[index]

    def __contains__(self, value: object) -> bool:
        return isinstance(value, int) and value in self._numbers

    def __iter__(self) -> Iterator[int]:
        raise InputError(
            f"{self._numbers} is too long to go through. "
            f"The limit is {MAX_SEQUENCE_LENGTH:,} numbers."
        )

    __reversed__ = __iter__


def create_range(*bounds: int) -> Sequence[int]:
    if not all(isinstance(bound, int) and bound.bit_length() < 63 for bound in bounds):
        raise InputError("range takes whole numbers of up to 18 digits, as in range(1, 11).")
    numbers = range(*bounds)
    return LongRange(numbers) if len(numbers) > MAX_SEQUENCE_LENGTH else numbers


def compute_power(base: Any, exponent: Any) -> Any:
    is_exact = isinstance(base, int) and isinstance(exponent, int)
    if is_exact and (base.bit_length() - 1) * exponent > MAX_NUMBER_BITS:
        raise InputError(f"this power is too large. The limit is 2 ** {MAX_NUMBER_BITS}.")
    return base**exponent


def compute_product(left: Any, right: Any) -> Any:
    for sequence, count in (left, right), (right, left):
        is_repetition = isinstance(sequence, Sized) and isinstance(count, int)
        if is_repetition and len(sequence) * count > MAX_SEQUENCE_LENGTH:
            raise InputError(f"* can repeat text or a list up to {MAX_SEQUENCE_LENGTH:,} long.")
    return check_size(left * right)


def compute_sum(left: Any, right: Any) -> Any:
    return check_size(left + right)


def check_size[T](value: T) -> T:
    """A value that a loop doubles or squares would exhaust memory within MAX_STEP_COUNT."""
    if isinstance(value, int | Fraction) and (
        max(abs(value.numerator), value.denominator).bit_length() > 2 * MAX_NUMBER_BITS
    ):
        raise InputError(f"this number is too large. The limit is 2 ** {2 * MAX_NUMBER_BITS}.")
    if isinstance(value, Sized) and len(value) > MAX_JOINED_LENGTH:
        raise InputError(f"text or a list can be joined up to {MAX_JOINED_LENGTH:,} long.")
    return value
