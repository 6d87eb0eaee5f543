"""Formats numbers, lists, dates and durations for one locale. Each method is a Jinja filter."""

import re
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

from babel.dates import format_date
from babel.lists import format_list

from hanoi_pages.errors import HanoiError
from hanoi_pages.i18n import cldr, english
from hanoi_pages.i18n.arguments import parse_date, parse_exact_decimal, parse_list, parse_number
from hanoi_pages.i18n.messages import Message, define_message, get_noun_message
from hanoi_pages.i18n.notation import (
    format_decimal,
    get_number_format,
    get_school_notation,
    localize_operators,
)
from hanoi_pages.i18n.translator import Translator
from hanoi_pages.i18n.units import DAY, HOUR, MINUTE, YEAR

MILLION = 10**6
# By exponent. CLDR's names stop at 10¹², and the next differ between the short and long scales.
SCALE_MESSAGES = {
    18: define_message("{count} quintillion", "{count} quintillion", context="times 10^18"),
    15: define_message("{count} quadrillion", "{count} quadrillion", context="times 10^15"),
}
MAX_NAMED_EXPONENT = 20
MANY_YEARS = define_message("{amount} years", context="the amount ends in million, billion or so")
SUPERSCRIPTS = dict(zip("0123456789-−+()nk ", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻⁺⁽⁾ⁿᵏ ", strict=True))
DEFAULT_PRECISION = 3
MAX_PRECISION = 20


def format_superscript(exponent: object) -> str:
    text = str(exponent)
    if not set(text) <= SUPERSCRIPTS.keys():
        raise HanoiError(f"`superscript` takes a whole number, not {text[:40]!r}.")
    return "".join(SUPERSCRIPTS[character] for character in text)


def get_spelling_message(value: object) -> Message:
    """Babel cannot spell out numbers, so each spelling is a message to translate."""
    number = parse_exact_decimal(value, "in_words")
    if number.copy_abs() >= english.SPELLING_LIMIT:
        raise HanoiError(f"`in_words` takes a number below 10³⁶, not {number:.3g}.")
    return Message(english.spell_decimal(number), context=f"{number:f} in words")


class Formats:
    def __init__(self, translator: Translator) -> None:
        self._translate, self._locale = translator.translate, translator.locale
        # The smallest positive integer in each CLDR plural category, or else 0.
        self._count_by_category = {
            self._locale.plural_form(count): count for count in (0, MILLION, *range(200, 0, -1))
        }

    def format_number(self, value: object) -> str:
        return format_decimal(parse_exact_decimal(value, "number"), self._locale)

    def format_count(self, count: object, name: str) -> str:
        """Format a count with the noun `name`: 1 disk, 1,023 moves."""
        return self._format_plural(get_noun_message(name), parse_exact_decimal(count, "counted"))

    def get_count_patterns(self, name: str) -> dict[str, str]:
        """Return the pattern that `counted` uses for each plural category, for scripts."""
        return {
            category: self._translate(get_noun_message(name), count)
            for category, count in sorted(self._count_by_category.items())
        }

    def format_list(self, items: object) -> str:
        """Join `items`: 1, 2 and 3."""
        return format_list(parse_list(items), locale=self._locale)

    def spell_number(self, value: object) -> str:
        return self._translate(get_spelling_message(value))

    def format_rounded(self, value: object, figures: int = DEFAULT_PRECISION) -> str:
        """Round to `figures` significant digits: 0.0246, 585, 33,300, 18.4 quintillion."""
        if not isinstance(figures, int) or not 1 <= figures <= MAX_PRECISION:
            raise HanoiError(f"`rounded` takes 1 to {MAX_PRECISION} figures, not {figures!r}.")
        number = _round_significant(parse_number(value, "rounded"), figures)
        if abs(number.adjusted()) > MAX_NAMED_EXPONENT:
            return self._format_scientific(number, figures)
        for exponent, message in SCALE_MESSAGES.items():
            if number.adjusted() >= exponent:
                return self._format_plural(message, number.scaleb(-exponent).normalize())
        return (
            self._format_compact(number) if abs(number) >= MILLION else self.format_number(number)
        )

    def format_scientific(self, value: object) -> str:
        """Format in scientific notation: 5.05 × 10¹⁶."""
        number = _round_significant(parse_number(value, "scientific"))
        return self._format_scientific(number, DEFAULT_PRECISION) if number else "0"

    def format_date(self, value: object) -> str:
        """Format in full: 1 January 1883."""
        day = parse_date(value)
        text = format_date(day, "long", self._locale)
        if re.search(r"M\d\d", text):  # CLDR's stand-in where a locale has no month names.
            return format_date(day, "yyyy-MM-dd", self._locale)
        # French writes the first of a month as an ordinal, and Babel does not.
        is_ordinal = self._locale.language == "fr" and day.day == 1
        return text.replace("1", "1er", 1) if is_ordinal else text

    def format_duration(self, value: object) -> str:
        """Format seconds: 0.5 seconds, 17 minutes 3 seconds, 12.1 days, 585 billion years."""
        seconds = parse_number(value, "duration")
        if seconds < 0:
            raise HanoiError(
                f"`duration` takes 0 seconds or more, not {self.format_rounded(seconds)}."
            )
        if _round_significant(seconds) < MINUTE:
            return self._format_unit(_round_significant(seconds), "second")
        if round(seconds) < HOUR:
            parts = zip(divmod(round(seconds), MINUTE), ("minute", "second"), strict=True)
            return " ".join(self._format_unit(Decimal(n), unit) for n, unit in parts if n)
        if _round_significant(seconds / YEAR) >= MILLION:
            return self._translate(MANY_YEARS, amount=self.format_rounded(seconds / YEAR))
        for unit_seconds, unit in (YEAR, "year"), (DAY, "day"):
            if seconds >= unit_seconds:
                return self._format_unit(_round_significant(seconds / unit_seconds), unit)
        return self._format_unit(_round_significant(seconds / HOUR), "hour")

    def _format_unit(self, amount: Decimal, unit: str) -> str:
        return cldr.get_duration_pattern(self._locale, unit, amount).format(
            self.format_number(amount)
        )

    def _format_compact(self, number: Decimal) -> str:
        exponent = number.adjusted()
        if exponent in range(9, 12) and get_school_notation(self._locale).has_thousand_millions:
            exponent = 6
        compact = cldr.find_compact_pattern(self._locale, number, exponent)
        pattern, count = compact or ("{0}", number)
        return pattern.format(self.format_number(count))

    def _format_scientific(self, number: Decimal, precision: int) -> str:
        mantissa, exponent = f"{number:.{precision - 1}e}".split("e")
        mantissa = mantissa.replace(".", get_number_format(self._locale).decimal)
        power = f"10{format_superscript(int(exponent))}"
        return localize_operators(f"{mantissa} × {power}", self._locale)

    def _format_plural(self, message: Message, count: Decimal) -> str:
        """PO files select forms by integer, so a fraction uses an integer of its category."""
        magnitude = count.copy_abs()
        selector = int(magnitude)
        if selector != magnitude:
            selector = self._count_by_category.get(self._locale.plural_form(magnitude), 2)
        return self._translate(message, selector, count=self.format_number(count))


def _round_significant(value: Fraction, precision: int = DEFAULT_PRECISION) -> Decimal:
    context = Context(precision, rounding=ROUND_HALF_UP)
    return Decimal(f"{context.divide(value.numerator, value.denominator).normalize():f}")
