"""Updating a PO catalog, and the PO syntax that other tools write."""

from difflib import SequenceMatcher

import pytest

from hanoi_pages.i18n import merge, po
from hanoi_pages.i18n.messages import Message
from tests.support.translating import HEADER, format_po_file

MEETING = "We meet in the school library every Friday, and anyone who likes puzzles is welcome."
REWORDED = MEETING.replace("Friday", "Monday")
# As msgmerge --previous --indent, Poedit and Weblate write them.
EDITED_FILE = r"""# Translators:
#, fuzzy
msgid   ""
msgstr  ""
        "POT-Creation-Date: \n"
        "PO-Revision-Date: YEAR-MO-DA HO:MI+ZONE\n"
        "Language: sr@latin\n"
        "Plural-Forms: nplurals=3; plural=n%10==1 && n%100!=11 ? 0 : n%10>=2 && "
        "n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2;\n"
        "X-Generator: Weblate 5.12\n"

# Checked by Ana.
#, max-length:20
msgid   "Page"
msgstr  "Strana"

#, fuzzy
#| msgctxt "old"
#| msgid ""
#| "The peg"
msgid "Peg"
msgstr "Stub"

#, fuzzy
#~| msgid ""
#~| "The disk"
#~ msgid "Disk"
#~ msgstr "Krug"
"""


def update_text(po_text, *messages):
    catalog = po.parse_catalog(po_text, "sr.po", "sr")
    occurrences = [merge.MessageOccurrence(Message(text), "my page.md", []) for text in messages]
    merge.update_catalog(catalog, occurrences, {})
    return po.serialize_catalog(catalog).decode()


def read_translations(text):
    translations = po.get_translations(po.parse_catalog(text, "sr.po", "sr"))
    return {message.text: translation.forms[0] for message, translation in translations.items()}


def test_an_update_keeps_what_other_tools_wrote():
    updated = update_text(EDITED_FILE, "Page", "Peg")
    assert read_translations(EDITED_FILE) == read_translations(updated) == {"Page": "Strana"}
    for expected in "# Checked by Ana.", "max-length:20", '#| "The peg"', '#~| "The disk"':
        assert expected in updated
    assert "nplurals=3" in updated
    assert update_text(updated, "Page", "Peg") == updated


def test_an_unfilled_template_header_is_accepted():
    header = HEADER + '"Plural-Forms: nplurals=INTEGER; plural=EXPRESSION;\\n"\n'
    text = format_po_file({"Page": "Strana"}).replace(HEADER, header)
    assert read_translations(text) == {"Page": "Strana"}


@pytest.mark.parametrize(("message", "expected"), [("Page", {"Page": "Strana"}), ("Disk", {})])
def test_a_restored_entry_keeps_its_translation_and_fuzzy_flag(message, expected):
    assert read_translations(update_text(update_text(EDITED_FILE), message)) == expected


def test_a_reworded_message_gets_a_fuzzy_suggestion():
    updated = update_text(format_po_file({MEETING: "Petkom."}), REWORDED, "Bring a pencil.")
    assert f'#, fuzzy\n#| msgid "{MEETING}"\nmsgid "{REWORDED}"\nmsgstr "Petkom."' in updated
    assert 'msgid "Bring a pencil."\nmsgstr ""' in updated
    assert read_translations(update_text(updated, MEETING)) == {MEETING: "Petkom."}


def test_the_comparisons_per_reworded_message_are_bounded(monkeypatch):
    comparisons = []

    def create_matcher(*arguments):
        comparisons.append(arguments)
        return SequenceMatcher(*arguments)

    monkeypatch.setattr(merge, "SequenceMatcher", create_matcher)
    rooms = range(200)
    original = format_po_file({f"{MEETING} Room {n}.": f"Soba {n}." for n in rooms})
    updated = update_text(original, *(f"{REWORDED} Room {n}." for n in rooms))
    for n in rooms:
        assert f'msgid "{REWORDED} Room {n}."\nmsgstr "Soba {n}."' in updated
    assert len(comparisons) <= merge.MAX_CANDIDATES * len(rooms)
