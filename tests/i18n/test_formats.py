"""The filters that format numbers, lists, dates and durations."""

import re
from datetime import date
from fractions import Fraction

import pytest
from babel import Locale
from babel.localedata import locale_identifiers
from babel.numbers import format_decimal
from fontTools.ttLib import TTFont

from hanoi_pages.errors import HanoiError
from hanoi_pages.i18n.notation import localize_operators
from hanoi_pages.i18n.translator import Translator
from hanoi_pages.i18n.units import DAY, HOUR, YEAR
from hanoi_pages.templating.captions import Captions
from hanoi_pages.templating.globals import create_filters
from tests.support.running import ROOT, SMALL, get_error_message, run_build, write_file

NUMERIC_FILTERS = ("number", "in_words", "rounded", "scientific", "duration")


def apply_filter(name, *arguments, code="en"):
    return create_filters(Translator(code, {}))[name](*arguments)


@pytest.fixture(scope="module")
def translators():
    """One for every left-to-right locale."""
    names = [name for name in locale_identifiers() if Locale.parse(name).text_direction == "ltr"]
    assert len(names) > 900
    return [Translator(name.replace("_", "-"), {}) for name in names]


@pytest.mark.parametrize(
    ("name", "value", "expected"),
    [
        ("duration", 0, "0 seconds"),
        ("duration", 0.5, "0.5 seconds"),
        ("duration", 1, "1 second"),
        ("duration", 60, "1 minute"),
        ("duration", 1023, "17 minutes 3 seconds"),
        ("duration", 3599.9, "1 hour"),
        ("duration", 2**20 - 1, "12.1 days"),
        ("duration", Fraction(2**64 - 1, 10**9), "585 years"),
        ("duration", 2**64 - 1, "585 billion years"),
        ("duration", 2**200, "5.09 × 10⁵² years"),
        ("rounded", 0, "0"),
        ("rounded", 2 / 3, "0.667"),
        ("rounded", 999_499, "999,000"),
        ("rounded", 999_500, "1 million"),
        ("rounded", -2_500_000, "-2.5 million"),
        ("rounded", -(2**64), "-18.4 quintillion"),
        ("rounded", 2**100, "1.27 × 10³⁰"),
        ("scientific", -0.00125, "-1.25 × 10⁻³"),
        ("scientific", 2**2000, "1.15 × 10⁶⁰²"),
        ("number", 0.1 + 0.2, "0.3"),
        ("number", Fraction(-2049, 2), "-1,024.5"),
        ("number", "1023", "1,023"),
        ("number", 10**40 + 1, f"{10**40 + 1:,}"),
        ("in_words", -1, "minus one"),
        ("in_words", 2.05, "two point zero five"),
        ("in_words", 7.0, "seven"),
        ("in_words", 2_115, "two thousand, one hundred and fifteen"),
        ("in_words", 1_000_040, "one million and forty"),
        ("in_words", 10**21, "one sextillion"),
        ("superscript", "n+1", "ⁿ⁺¹"),
        ("listed", [], ""),
        ("date", "1883-01-01", "1 January 1883"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_english_output(name, value, expected):
    assert apply_filter(name, value) == expected


def test_counted_selects_the_plural_form():
    actual = [apply_filter("counted", count, "move") for count in (0, 1, -1, 1.5, 1023)]
    assert actual == ["0 moves", "1 move", "-1 move", "1.5 moves", "1,023 moves"]


@pytest.mark.parametrize("name", NUMERIC_FILTERS)
def test_non_numeric_and_oversized_values_are_rejected(name):
    for value in "many", None, True, [1], len, float("nan"), float("inf"), 10**5000, "1e999999999":
        with pytest.raises(HanoiError, match=f"`{name}` takes a number"):
            apply_filter(name, value)


@pytest.mark.parametrize(
    ("name", "arguments", "expected"),
    [
        ("duration", [-5], "0 seconds or more, not -5"),
        ("in_words", [10**36], "below 10³⁶"),
        ("number", [Fraction(1, 3)], "cannot write 1/3 exactly"),
        ("rounded", [5, 0], "1 to 20 figures, not 0"),
        ("counted", ["few", "move"], "takes a number, not 'few'"),
        ("superscript", [1.5], "a whole number, not '1.5'"),
        ("date", [None], "takes a date"),
        ("listed", [3], "takes a list, not 3"),
        ("listed", [range(10**9)], "at most 10,000 items"),
    ],
)
def test_values_outside_a_filters_domain_are_rejected(name, arguments, expected):
    with pytest.raises(HanoiError, match=expected):
        apply_filter(name, *arguments)


def test_a_rejected_value_is_reported_with_its_line(tmp_path):
    write_file(tmp_path / "content/club.md", "# Club\n\n{{ fewest | in_words }}\n")
    message = get_error_message(run_build(tmp_path, *SMALL, "--only=club.html"), 1)
    assert "content/club.md, line 3: `in_words` takes a number, not a function" in message


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("es", "585 000 millones; 1 millón; 12,1 días; 1, 3 y 7; 1 de enero de 1883; 1,02 × 10³"),
        ("fr", "585 milliards; 1 million; 12,1 jours; 1, 3 et 7; 1er janvier 1883; 1,02 × 10³"),
        ("de", "585 Milliarden; 1 Million; 12,1 Tage; 1, 3 und 7; 1. Januar 1883; 1,02 · 10³"),
        ("it", "585 miliardi; 1 milione; 12,1 giorni; 1, 3 e 7; 1 gennaio 1883; 1,02 × 10³"),
        ("pt", "585 bilhões; 1 milhão; 12,1 dias; 1, 3 e 7; 1 de janeiro de 1883; 1,02 × 10³"),
        ("zh", "5,850亿; 100万; 12.1天; 1、3和7; 1883年1月1日; 1.02 × 10³"),
        ("ko", "5,850억; 100만; 12.1일; 1, 3 및 7; 1883년 1월 1일; 1.02 × 10³"),
    ],
)
def test_localized_output_needs_no_po_file(code, expected):
    calls = [
        *(("rounded", 585 * 10**9), ("rounded", 10**6), ("duration", 2**20)),
        *(("listed", [1, 3, 7]), ("date", date(1883, 1, 1)), ("scientific", 1023)),
    ]
    actual = "; ".join(apply_filter(*call, code=code) for call in calls)
    assert actual.split() == expected.split()


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("es", ["1023", "65\u202f535,5"]),
        ("de", ["1023", "65\u202f535,5"]),
        ("de-AT", ["1023", "65\u202f535,5"]),
        ("de-CH", ["1023", "65’535.5"]),
        ("es-MX", ["1023", "65,535.5"]),
        ("fr", ["1\u202f023", "65\u202f535,5"]),
    ],
)
def test_digits_are_grouped_as_schools_teach(code, expected):
    assert [apply_filter("number", value, code=code) for value in (1023, 65535.5)] == expected


def test_every_font_has_the_characters_of_school_notation():
    paths = list(ROOT.glob("templates/*/fonts/Source*.ttf*"))
    assert paths
    for path in paths:
        with TTFont(path) as font:
            assert set(map(ord, "\u202f·")) <= font.getBestCmap().keys(), path.name


def test_german_operators_replace_those_outside_code():
    verbatim = '`a × b` <code>c ÷ d</code> {{ _("e × f") }}\n```\ng × h\n```\n'
    actual = localize_operators(verbatim + '6 ÷ 2 {{ blank("2 × n") }}', Locale("de"))
    assert actual == verbatim + '6 : 2 {{ blank("2 · n") }}'


def test_every_locale_formats_every_kind_of_value(translators):
    cases = [
        *(("duration", 5 * unit, "5") for unit in (1, 60, HOUR, DAY, YEAR)),
        *(("duration", YEAR, "1"), ("duration", 2**20, "121"), ("duration", 2**64, "5850*")),
        *(("rounded", 25 * 10**exponent, "250*") for exponent in range(5, 14)),
        ("listed", [1, 2, 3, 4], "1234"),
        ("date", date(1883, 3, 25), r"(?=.*1883)(?=.*25)\d+"),
    ]
    for translator in translators:
        filters = create_filters(translator)
        for name, value, expected_digits in cases:
            text = filters[name](value)
            assert re.fullmatch(expected_digits, re.sub(r"\D", "", text)), (translator.code, text)
            assert not re.search(r"duration|[{}]|M0\d|\d[GT]$", text), (translator.code, text)


def test_the_number_format_for_scripts_describes_the_number_filter(translators):
    for translator in translators:
        number_format = Captions(translator).get_script_messages()["number_format"]
        primary, secondary = (number_format[f"{n}_group_size"] for n in ("primary", "secondary"))
        pattern = f"#,{'#' * secondary},{'#' * primary}.#"
        symbols = str.maketrans({",": number_format["group"], ".": number_format["decimal"]})
        format_number = create_filters(translator)["number"]
        for digits in "123", "1234", "12345", "123456789":
            is_grouped = len(digits) >= number_format["min_grouped_digits"]
            expected = format_decimal(f"{digits}.5", pattern, "en", group_separator=is_grouped)
            assert format_number(f"{digits}.5") == expected.translate(symbols), translator.code
