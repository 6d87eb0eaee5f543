"""Looks up CLDR patterns, with the inheritance that Babel's own formatters omit.

CLDR leaves out a long pattern that equals the short one, and a plural form that equals "other".
"""

from decimal import Decimal
from itertools import product

from babel import Locale

LENGTHS = ("long", "short")


def get_duration_pattern(locale: Locale, unit: str, amount: Decimal) -> str:
    """Return a pattern such as "{0} years". The root locale has a short one for every unit."""
    patterns = locale._data["unit_patterns"][f"duration-{unit}"]  # It has no public accessor.
    keys = product(LENGTHS, (locale.plural_form(amount), "other"))
    return next(str(patterns[n][form]) for n, form in keys if form in patterns.get(n, {}))


def find_compact_pattern(
    locale: Locale, value: Decimal, exponent: int
) -> tuple[str, Decimal] | None:
    """Express `value` with the word for 10**`exponent`, as in ("{0} million", 2.5)."""
    magnitude = str(10**exponent)
    for length in LENGTHS:
        patterns = locale.compact_decimal_formats.get(length, {})
        if not (default := patterns.get("other", {}).get(magnitude)):
            continue
        count = value.scaleb(default.int_prec[0] - 1 - exponent).normalize()
        pattern = patterns.get(locale.plural_form(abs(count)), {}).get(magnitude, default)
        prefix, suffix = (affix[0].replace("'", "") for affix in (pattern.prefix, pattern.suffix))
        word = suffix.strip() or prefix.strip()
        # A short pattern is a word in Chinese (亿), but an abbreviation in Latin letters (G).
        is_word = not word.isascii() or (length == "long" and len(word) > 1)
        return (f"{prefix}{{0}}{suffix}", count) if is_word else None
    return None
