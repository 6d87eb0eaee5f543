"""Parsing PO files, and validating their translations."""

import re
from unicodedata import normalize

import pytest

from hanoi_pages.errors import HanoiError
from hanoi_pages.i18n.formats import Formats
from hanoi_pages.i18n.messages import Message
from hanoi_pages.i18n.translator import Translator
from tests.support.translating import HEADER, format_po_file

ORIGINAL = "{link}Move{end_link} {count} disks to B in 2ⁿ − 1 moves, or 1,023."
VALID_TRANSLATION = "{link}Lleva{end_link} a B {count} discos en 1.023 pasos: 2ⁿ − 1."
PO_TEXT = format_po_file({"Page": "Página"})
QUOTATION_MARKS_ENTRY = '\nmsgctxt "quotation marks"\nmsgid "“{words}”"\nmsgstr "« {words} »"\n'


def load_translator(text, code="es"):
    return Translator(code, {"ours.po": text})


def test_placeholders_and_figures_may_move():
    expected = VALID_TRANSLATION.replace(" − ", "\xa0−\xa0")
    assert (
        load_translator(format_po_file({ORIGINAL: VALID_TRANSLATION})).find_translation(
            Message(ORIGINAL)
        )
        == expected
    )


@pytest.mark.parametrize(
    ("old", "new", "expected_error"),
    [
        ("{count}", "tres", "lacks {count}"),
        ("{count}", "{cuenta}", "lacks {count}, and adds {cuenta}"),
        ("{count}", "{ count }", "lacks {count}"),
        ("{count}", "{count.real}", "lacks {count}"),
        ("pasos", "{count}", "adds {count}"),
        ("{link}Lleva{end_link}", "{end_link}Lleva{link}", "has an {end_…} out of place"),
        ("1.023", "1.024", "lacks 1023, and adds 1024"),
        ("−", "+", "lacks −, and adds +"),
        ("a B", "a C", "lacks the letter B"),
    ],
)
def test_a_change_to_a_placeholder_or_number_is_rejected_with_its_line(old, new, expected_error):
    with pytest.raises(
        HanoiError, match=re.escape(f"ours.po, line 8: the translation {expected_error}")
    ):
        load_translator(
            format_po_file({"Page": "Página", ORIGINAL: VALID_TRANSLATION.replace(old, new)})
        )


@pytest.mark.parametrize(
    "text",
    [
        PO_TEXT.replace("utf-8", "CHARSET"),
        PO_TEXT.replace(
            '"Content', '"POT-Creation-Date: \\n"\n"PO-Revision-Date: 1/3/26\\n"\n"Content'
        ),
        PO_TEXT.removeprefix(HEADER),
        PO_TEXT.replace('"Página"', '""\n"Pá"\n  "gina "'),
        PO_TEXT + '\n#~ msgid "Gone"\n#~ msgstr "{ido}"\n',
        PO_TEXT.replace("á", r"\303\241"),
        PO_TEXT.replace('msgid "Page"', '#: \u2068my\n#: page.md\u2069\nmsgid "Page"'),
        normalize("NFD", PO_TEXT),
    ],
)
def test_editor_variations_are_accepted(text):
    assert load_translator(text).find_translation(Message("Page")) == "Página"


@pytest.mark.parametrize(
    ("extra_text", "expected_error"),
    [
        ('msgid "Peg"\nmsgstr "Varilla\n', "line 8: this is not a line of a PO file"),
        ("<<<<<<< HEAD\n", "line 7: this is not a line of a PO file"),
        ('msgid "Page"\nmsgstr "Hoja"\n', "line 7: this message comes twice"),
    ],
)
def test_a_malformed_file_is_rejected_with_its_line(extra_text, expected_error):
    with pytest.raises(HanoiError, match=f"ours.po, {expected_error}"):
        load_translator(PO_TEXT + extra_text)


def test_a_fuzzy_translation_is_not_used():
    translator = load_translator(PO_TEXT.replace('msgid "Page"', '#, fuzzy\nmsgid "Page"'))
    assert (translator.translate(Message("Page")), translator.missing_messages) == (
        "Page",
        {Message("Page")},
    )


def test_punctuation_is_localized():
    french = load_translator(
        format_po_file({"Ask": 'Dis : "C\'est fini ?"'}) + QUOTATION_MARKS_ENTRY, "fr"
    )
    assert french.find_translation(Message("Ask")) == "Dis\xa0: «\xa0C’est fini\xa0?\xa0»"


def test_a_short_formula_stays_on_one_line():
    french = load_translator(format_po_file({"Move n − 1 disks": "Déplace n − 1 disques"}), "fr")
    assert french.find_translation(Message("Move n − 1 disks")) == "Déplace n\xa0−\xa01 disques"


@pytest.mark.parametrize("translation", ["Rechne 2 × 1.000 ÷ 4", "Rechne 2 · 1000 : 4"])
def test_a_german_translation_may_use_either_operators(translation):
    original = "Work out 2 × 1,000 ÷ 4"
    german = load_translator(format_po_file({original: translation}), "de")
    assert re.findall("[×÷·:]", german.find_translation(Message(original))) == ["·", ":"]


def test_a_language_with_three_plural_forms():
    forms = ("ruch", "ruchy", "ruchów")
    entry = '\nmsgid "{count} move"\nmsgid_plural "{count} moves"\n'
    entry += "".join(f'msgstr[{n}] "{{count}} {form}"\n' for n, form in enumerate(forms))
    polish = Formats(load_translator(HEADER + entry, "pl"))
    counts = [polish.format_count(count, "move") for count in (1, 3, 7, 1023)]
    assert counts == ["1 ruch", "3 ruchy", "7 ruchów", "1\xa0023 ruchy"]
    assert polish.get_count_patterns("move")["few"] == "{count} ruchy"


def test_a_po_file_from_the_previous_release_still_opens():
    """That release wrapped "#|" lines inside their quotation marks."""
    entries = """
#. {count}: a number with its noun, as in 3 moves
#: language/formats.py
#, python-brace-format
msgid "{count} in 1,023"
msgstr "{count} en 1.023"

#, fuzzy
#| msgid "A paragraph that was
#| reworded."
msgid "A paragraph."
msgstr "Un párrafo."
"""
    translator = load_translator(HEADER + entries)
    assert translator.translate(Message("{count} in 1,023"), count=7) == "7 en 1.023"
    assert translator.find_translation(Message("A paragraph.")) is None
