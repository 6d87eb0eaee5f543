"""Validates the arguments that a Markdown file passes to a function, a filter or a macro.

Each function returns the normalized value, or raises an InputError that starts with `label`.
"""

from collections.abc import Iterable
from datetime import date
from decimal import Decimal
from fractions import Fraction
from itertools import islice
from reprlib import repr as abbreviate
from typing import Any

from hanoi_pages.errors import InputError

type Number = int | float | Fraction | Decimal
NUMBER_TYPES = (int, float, Fraction, Decimal)
# For formulas, which list no moves. 2¹⁰⁰⁰ has 302 digits, and still fits in a float.
MAX_COUNTED_DISKS = 1000
MAX_NUMBER = 10**308


def require_integer(label: str, value: Any, minimum: int, maximum: int) -> int:
    """A float such as 4.0 is accepted, because Jinja's `/` always returns a float."""
    if _is_in_range(value, minimum, maximum) and value == int(value):
        return int(value)
    raise create_argument_error(label, f"a whole number {_format_range(minimum, maximum)}", value)


def require_number(label: str, value: Any, minimum: float, maximum: float) -> Any:
    if _is_in_range(value, minimum, maximum):
        return value
    raise create_argument_error(label, f"a number {_format_range(minimum, maximum)}", value)


def require_boolean(label: str, value: object) -> bool:
    if isinstance(value, bool):
        return value
    raise create_argument_error(label, "true or false, with no quotes", value)


def require_text(label: str, value: object) -> object:
    """Accept what prints legibly: a string, a number, a date, or a list of those."""
    if isinstance(value, list):
        return [require_text(label, item) for item in value]
    if isinstance(value, (str, date, *NUMBER_TYPES)):
        return value
    raise create_argument_error(label, "a number, or text in quotes", value)


def require_list(label: str, values: object, minimum: int, maximum: int) -> list[Any]:
    """Reads at most `maximum` + 1 items. A string such as "ABC" is a list of pegs."""
    is_text = isinstance(values, str) and not (values.isalpha() and values.isupper())
    if is_text or not isinstance(values, Iterable):
        raise create_argument_error(label, "a list, such as [1, 2, 3]", values)
    items = list(islice(values, maximum + 1))
    if not minimum <= len(items) <= maximum:
        count = "more" if len(items) > maximum else len(items)
        raise InputError(f"{label} must have {minimum} to {maximum:,} items, not {count}.")
    return items


def require_instance[T](label: str, value: object, expected_type: type[T], description: str) -> T:
    if isinstance(value, expected_type):
        return value
    raise create_argument_error(label, description, value)


def create_argument_error(label: str, expected: str, value: object) -> InputError:
    return InputError(f"{label} must be {expected}, not {_describe_value(value)}.")


def _is_in_range(value: Any, minimum: float, maximum: float) -> bool:
    is_number = isinstance(value, NUMBER_TYPES) and not isinstance(value, bool)
    return is_number and minimum <= value <= maximum


def _format_range(minimum: float, maximum: float) -> str:
    names: dict[float, str] = {MAX_NUMBER: "10^308", -MAX_NUMBER: "-10^308"}
    return "from {} to {}".format(*(names.get(n, f"{n:,}") for n in (minimum, maximum)))


def _describe_value(value: object) -> str:
    # For an undefined Jinja value, this raises the error that names it.
    bool(value)
    match value:
        case bool() | None:
            return str(value).lower()
        case int() | Fraction() if not -(10**30) < value < 10**30:
            return "a number with more than 30 digits"
        case int():
            return f"{value:,}"
        case float() | Fraction() | Decimal():
            return f"{float(value):g}"
        case str():
            return abbreviate(str(value))
        case _ if callable(value):
            return "a function without its (…)"
        case Iterable() if not hasattr(value, "_fields"):
            return "several values"
    return "this kind of value"
