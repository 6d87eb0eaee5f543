"""Converts and validates the values that templates pass to the format filters."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import date
from decimal import Context, Decimal, Inexact, InvalidOperation
from fractions import Fraction
from itertools import islice
from reprlib import repr as abbreviate

from hanoi_pages.errors import HanoiError

MAX_DIGITS = 4000
MAX_MAGNITUDE = 10**MAX_DIGITS
MAX_LIST_LENGTH = 10_000


def parse_number(value: object, filter_name: str) -> Fraction:
    """Return the exact value of a finite number, or of a string that contains one."""
    if isinstance(value, float) and not value.is_integer():
        value = Decimal(f"{value:.15g}")  # Further digits are binary noise, as in 0.1 + 0.2.
    if isinstance(value, int | Fraction) and not isinstance(value, bool):
        if max(abs(value.numerator), value.denominator) < MAX_MAGNITUDE:
            return Fraction(value)
    elif (decimal := _parse_decimal(value, filter_name)).adjusted() in range(
        1 - MAX_DIGITS, MAX_DIGITS
    ):
        return Fraction(decimal)
    raise HanoiError(f"`{filter_name}` takes a number of at most {MAX_DIGITS:,} digits.")


def parse_exact_decimal(value: object, filter_name: str) -> Decimal:
    """Like `parse_number`, but reject a fraction such as 1/3, whose decimal does not end."""
    number = parse_number(value, filter_name)
    if number.is_integer():  # Dividing to MAX_DIGITS digits is slow.
        return Decimal(number.numerator)
    try:
        return Context(MAX_DIGITS, traps=[Inexact]).divide(number.numerator, number.denominator)
    except Inexact:
        raise HanoiError(
            f"`{filter_name}` cannot write {number} exactly as a decimal. Use `rounded`."
        ) from None


def parse_date(value: object) -> date:
    if isinstance(value, date):
        return value
    with suppress(ValueError):
        return date.fromisoformat(str(value))
    raise HanoiError(f'`date` takes a date such as "2026-09-10", not {_describe_value(value)}.')


def parse_list(value: object) -> list[str]:
    if not isinstance(value, Iterable):
        raise HanoiError(f"`listed` takes a list, not {_describe_value(value)}.")
    items = [str(item) for item in islice(value, MAX_LIST_LENGTH + 1)]
    if len(items) > MAX_LIST_LENGTH:
        raise HanoiError(f"`listed` takes at most {MAX_LIST_LENGTH:,} items.")
    return items


def _parse_decimal(value: object, filter_name: str) -> Decimal:
    with suppress(InvalidOperation):
        if (decimal := Decimal(str(value))).is_finite():
            return decimal
    raise HanoiError(f"`{filter_name}` takes a number, not {_describe_value(value)}.")


def _describe_value(value: object) -> str:
    return "a function without its brackets" if callable(value) else abbreviate(value)
