"""Scripts format and parse numbers as the build does, whatever the browser's locale data."""

import re
from fractions import Fraction

import pytest

from hanoi_pages.i18n.formats import Formats
from hanoi_pages.i18n.translator import Translator
from hanoi_pages.i18n.units import DAY, YEAR
from tests.support.running import ROOT, SMALL, run_build, write_file
from tests.support.translating import SHIPPED, format_po_file

INTEGERS = [0, 7, 999, 1000, 1023, 12_345, 123_456, 1_234_567, 2**53 + 1, 2**64 - 1]


@pytest.fixture(scope="module", params=["en", *SHIPPED, "de-AT", "de-CH", "bn", "hi"])
def language(request):
    return request.param


@pytest.fixture(scope="module")
def formats(language):
    po_files = (ROOT / "content/translations").glob(f"{language[:2]}.po")
    texts = {path.name: path.read_text(encoding="utf-8") for path in po_files}
    return Formats(Translator(language, texts))


@pytest.fixture(scope="module")
def page(browser, tmp_path_factory, language):
    directory = tmp_path_factory.mktemp(language)
    if language in ("bn", "hi"):
        write_file(directory / f"content/translations/{language}.po", format_po_file({}))
    only = "--only=64-disks.html", "--only=static/*"
    result = run_build(directory, *SMALL, "--language", language, *only)
    assert result.returncode == 0, result.stderr
    with browser.new_context(locale="ar-EG") as context:
        page = context.new_page()
        page.goto((directory / "output/64-disks.html").as_uri())
        yield page


def map_in_browser(page, expression, values):
    return page.evaluate(f"texts => texts.map(text => {expression})", [*map(str, values)])


def test_integers_are_formatted_as_in_python(page, formats):
    results = map_in_browser(page, "I18n.formatInteger(BigInt(text))", INTEGERS)
    assert results == [*map(formats.format_number, INTEGERS)]


def test_rounded_numbers_are_formatted_as_in_python(page, formats):
    decimals = ["0.0000000246", "0.5", "12.34", "1234.5", "333333"]
    results = map_in_browser(page, "I18n.formatRounded(Number(text))", decimals)
    assert results == [formats.format_rounded(Fraction(text)) for text in decimals]


def test_durations_are_formatted_as_in_python(page, formats, language):
    times = [*(2**k - 1 for k in range(1, 65)), 60, 3600, DAY, YEAR, 10**6 * YEAR, 10**9 * YEAR]
    results = map_in_browser(page, "I18n.formatDuration(BigInt(text))", times)
    # Unit names come from the browser, which spells "hour" in Bengali differently from Babel.
    token = re.compile(r"[\d.,]+" if language == "bn" else r"\S+")
    assert [*map(token.findall, results)] == [
        token.findall(formats.format_duration(t)) for t in times
    ]


def test_the_pages_integers_are_parsed_and_its_fractions_rejected(page, formats):
    fractions = [formats.format_rounded(Fraction(text), 4) for text in ("2.5", "1.024")]
    texts = [*map(formats.format_number, INTEGERS), *fractions, f"{fractions[0]} × 10³"]
    results = map_in_browser(page, "String(evaluateExpression(text))", texts)
    assert results == [*map(str, INTEGERS), "null", "null", "2500"]
