"""Digit grouping and arithmetic operators: CLDR's, except where schools teach otherwise."""

import re
from collections.abc import Mapping
from decimal import Decimal
from typing import NamedTuple

from babel import Locale
from babel.numbers import get_decimal_symbol, get_group_symbol, get_minus_sign_symbol

NARROW_NO_BREAK_SPACE = "\u202f"
# Code stays as typed, and the argument of _() is a msgid.
VERBATIM = (
    r"(?P<ticks>`+|~{3,}).*?(?P=ticks)|<(?P<tag>code|pre)\b.*?</(?P=tag)>"
    r"""|\b_\((?:"[^"]*"|'[^']*')"""
)
OPERATOR = re.compile(f"{VERBATIM}|(?P<operator>[×÷])", re.DOTALL)


class SchoolNotation(NamedTuple):
    # Replacements for CLDR's group separator. A region with its own (es-MX, de-CH) keeps it.
    group_separators: Mapping[str, str] = {}
    min_grouped_digits: int = 0
    operators: Mapping[str, str] = {}
    # Write 585 × 10⁹ as 585 000 million.
    has_thousand_millions: bool = False


SCHOOL_NOTATIONS = {
    "es": SchoolNotation({".": NARROW_NO_BREAK_SPACE}, 5, has_thousand_millions=True),
    "de": SchoolNotation({".": NARROW_NO_BREAK_SPACE}, 5, operators={"×": "·", "÷": ":"}),
}


class NumberFormat(NamedTuple):
    """Pages pass this to their scripts as JSON, so that both format a number identically."""

    group: str
    decimal: str
    primary_group_size: int
    secondary_group_size: int
    # The fewest integer digits at which group separators appear.
    min_grouped_digits: int


def get_school_notation(locale: Locale) -> SchoolNotation:
    return SCHOOL_NOTATIONS.get(locale.language, SchoolNotation())


def get_number_format(locale: Locale) -> NumberFormat:
    primary_size, secondary_size = locale.decimal_formats[None].grouping
    group, decimal = get_group_symbol(locale), get_decimal_symbol(locale)
    notation = get_school_notation(locale)
    group = notation.group_separators.get(group, group)
    min_grouped_digits = notation.min_grouped_digits or primary_size + 1
    return NumberFormat(group, decimal, primary_size, secondary_size, min_grouped_digits)


def localize_operators(text: str, locale: Locale) -> str:
    """Replace × and ÷ in plain text or in Markdown source, except in code."""
    operators = get_school_notation(locale).operators
    if not operators:
        return text
    return OPERATOR.sub(lambda match: operators.get(match["operator"], match[0]), text)


def format_decimal(value: Decimal, locale: Locale) -> str:
    """Format every digit of `value` as `get_number_format(locale)` specifies."""
    number_format = get_number_format(locale)
    integer, _, fraction = f"{value.copy_abs():f}".partition(".")
    fraction = fraction.rstrip("0")
    sign = get_minus_sign_symbol(locale) if value < 0 else ""
    decimals = number_format.decimal + fraction if fraction else ""
    return sign + _group_digits(integer, number_format) + decimals


def _group_digits(digits: str, number_format: NumberFormat) -> str:
    if len(digits) < number_format.min_grouped_digits:
        return digits
    groups, size = [], number_format.primary_group_size
    while digits:
        groups.append(digits[-size:])
        digits, size = digits[:-size], number_format.secondary_group_size
    return number_format.group.join(reversed(groups))
