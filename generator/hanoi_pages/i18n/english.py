"""English formatting without Babel, for fast CLI startup and for spelling out numbers."""

from collections.abc import Iterable
from decimal import Decimal

BELOW_TWENTY = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen"),
    *("eighteen", "nineteen"),
)
TENS = ("", "", "twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
SPELLING_LIMIT = 10**36
SCALES = {
    10**33: "decillion",
    10**30: "nonillion",
    10**27: "octillion",
    10**24: "septillion",
    10**21: "sextillion",
    10**18: "quintillion",
    10**15: "quadrillion",
    10**12: "trillion",
    10**9: "billion",
    10**6: "million",
    1000: "thousand",
    100: "hundred",
}


def format_count(count: int, noun: str) -> str:
    """Format `count` with `noun`: 1 disk, 1,023 moves."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def format_list(items: Iterable[object]) -> str:
    """Join `items`: 1, 2 and 3."""
    *leading, last = map(str, items)
    return f"{', '.join(leading)} and {last}" if leading else last


def spell_decimal(value: Decimal) -> str:
    """Spell out `value`: minus two point five."""
    integer, _, fraction = f"{value.copy_abs():f}".partition(".")
    words = ["minus"] if value < 0 else []
    words.append(_spell_integer(int(integer)))
    if fraction:
        words += ["point", *(BELOW_TWENTY[int(digit)] for digit in fraction)]
    return " ".join(words)


def _spell_integer(value: int) -> str:
    if value < 20:
        return BELOW_TWENTY[value]
    if value < 100:
        return TENS[value // 10] + (f"-{BELOW_TWENTY[value % 10]}" if value % 10 else "")
    scale = max(scale for scale in SCALES if scale <= value)
    count, remainder = divmod(value, scale)
    head = f"{_spell_integer(count)} {SCALES[scale]}"
    return (
        f"{head}{' and' if remainder < 100 else ','} {_spell_integer(remainder)}"
        if remainder
        else head
    )
