"""A translator changes only a formula's words. The build localises its numbers and signs."""

import pytest

from hanoi_pages.i18n.translator import Translator
from hanoi_pages.markup.dom import parse_html
from hanoi_pages.sources.overlay import Sources
from hanoi_pages.templating.environment import TemplateLoader
from hanoi_pages.templating.extraction import extract_messages
from hanoi_pages.templating.filters import create_public_filters
from tests.support.running import write_file

GERMAN_PO = r"""
msgid ""
msgstr "Content-Type: text/plain; charset=UTF-8\n"

msgid "So {formula} here."
msgstr "Also {formula}, $x$."

msgctxt "in a formula"
msgid "for {value} disks"
msgstr "für {value}}\\frac Scheiben"
"""


def render_in_german(tmp_path, markdown):
    write_file(tmp_path / "content/mine.md", markdown)
    translator = Translator("de", {"de.po": GERMAN_PO})
    globals, filters = {"_": translator.gettext}, create_public_filters(translator)
    loader = TemplateLoader(Sources(tmp_path), globals, filters, translator)
    body = parse_html(loader.get_template("mine.md").render())
    return [formula.attrs["alttext"] for formula in body.css("math")]


@pytest.mark.parametrize(
    ("markdown", "expected"),
    [
        (r"$1,023 \times 1.50 \div 65{,}535$", "1023 · 1,50 : 65\u202f535"),
        ("${{ 1.234 | number }} + {{ 1.5 }} + {{ 65535 | number }}$", "1,234 + 1,5 + 65\u202f535"),
        ('{{ "$" ~ (1.234 | number) ~ " × 2.5$" }}', "1,234 · 2,5"),
        ("---\nlang: de\n---\n$1,234 \\times 1{,}5$", "1,234 × 1,5"),
        (r"So $7 \text{ for {{ 3 }} disks}$ here.", r"7 für 3}\frac Scheiben"),
        (r'{{ _("So $2 \times 3$ here.") }}', "2 · 3"),
    ],
)
def test_a_formula_is_localised(tmp_path, markdown, expected):
    assert render_in_german(tmp_path, markdown) == [expected]


def test_a_formula_is_a_placeholder_and_its_text_is_a_message(tmp_path):
    markdown = r"""So $T_n = 7 \text{ for {{ 3 }} disks}$ here.

$$x_{odd} = \sin y$$

{{ _("Is $n \text{ even}$?") }}"""
    write_file(tmp_path / "content/mine.md", markdown)
    occurrences = extract_messages(Sources(tmp_path), "de")
    assert {message.text for message, name, _ in occurrences if name == "content/mine.md"} == {
        "So {formula} here.",
        "for {value} disks",
        "Is {formula}?",
        "even",
    }


def test_german_signs_reach_values_and_lines_without_words(render_body):
    markdown = '2 × 3\n\n{{ [6, 2] | join(" ÷ ") }}'
    page = render_body(markdown, settings={"languages": ("de",)})
    assert page.text().split() == ["2", "·", "3", "6", ":", "2"]


def test_a_cached_formula_still_reports_its_missing_message(tmp_path):
    write_file(tmp_path / "content/mine.md", r"$7 \text{ untranslated}$")
    translator = Translator("de", {"de.po": GERMAN_PO})
    loader = TemplateLoader(Sources(tmp_path), {}, create_public_filters(translator), translator)
    for path in "first.html", "second.html":
        with loader.track_rendering(path):
            loader.get_template("mine.md").render()
        assert {message.text for message in translator.missing_messages} == {"untranslated"}
