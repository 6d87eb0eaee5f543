"""Rejects values that would print as Python's internals, such as `<function fewest at 0x…>`."""

from collections.abc import Iterator
from datetime import date
from math import isclose
from numbers import Number
from types import NoneType

from jinja2 import Undefined

from hanoi_pages.errors import InputError

# Tested for every value that a template prints, so the common types precede the abstract one.
PRINTABLE_TYPES = str, int, float, Number, date, Undefined, Exception, NoneType


def finalize_value(value: object) -> object:
    """Prints 3 * 1.1 as 3.3, and not with the rounding error of 3.3000000000000003."""
    if isinstance(value, float) and abs(value) < 1e9:
        rounded = float(f"{value:.12g}")
        return rounded if isclose(value, rounded, rel_tol=1e-15) else value
    return check_printable(value)


def check_printable(value: object) -> object:
    if isinstance(value, PRINTABLE_TYPES):
        return value
    if isinstance(value, list | tuple | dict) and type(value) in (list, tuple, dict):
        for item in value:
            check_printable(item)
        return value
    if callable(value):
        raise InputError("a function cannot be printed. Call it with brackets, as in fewest(3).")
    if isinstance(value, Iterator | range):
        raise InputError('a sequence cannot be printed as it is. Add | join(", ") or | listed.')
    raise InputError(
        f"a whole {type(value).__name__} cannot be printed. "
        "Print one of its parts, as in puzzle(3).moves."
    )
