"""Creates pseudo-translations, and extracts the visible and accessible text of a page."""

import json
import re
from base64 import b64decode
from collections import Counter
from contextlib import chdir

from babel.messages.pofile import read_po, write_po
from selectolax.lexbor import LexborHTMLParser

from hanoi_pages.cli import run_command

SHIPPED = ("es", "fr", "de")
# Untranslatable text: URLs, file names, program output, positions, codes, paper sizes,
# mathematical operators and units.
UNTRANSLATABLE = re.compile(
    r"[\w/:.-]+\.[a-z]\S*|Move disk \d from [ABC] to [ABC]|Disk \d [ABC] to [ABC]|hanoi\("
    r"|\b[A-Z\d]{2,}\b|\bLetter\b|\bmod\b|\bmin(?:\b|_)|(?<=\d )pt\b"
)
# None of these is a word in a language that we ship.
ENGLISH = re.compile(r"(?i)\b(the|and|of|is|with|from|that|which|your?|disks?|pegs?|moves|years)\b")
GROUP_SEPARATOR = re.compile(r"(?<=\d)[,.\u202f\xa0](?=\d{3}(?!\d))")
# 13 800 millones has the digits of 13.8 billion.
THOUSAND_MILLIONS = re.compile(r"(\d)\s?(?=\d{3}\s+millones)(\d*?)0*\s+millones")
LATIN, CYRILLIC = "abcdefghijklmnopqrstuvwxyz", "абцдефгхижклмнопщрстувшчыз"
LETTERS = str.maketrans(LATIN + LATIN.upper(), CYRILLIC + CYRILLIC.upper())
HEADER = 'msgid ""\nmsgstr ""\n"Content-Type: text/plain; charset=utf-8\\n"\n'
TEXT_ATTRIBUTES = ("alt", "title", "placeholder", "aria-label", "data-title", "data-header")


def transliterate_to_cyrillic(english):
    """Pseudo-translate, so that any Latin letters left on a page are untranslated text."""
    return re.sub(
        r"(\{\w+\})|[a-zA-Z]{2,}", lambda word: word[1] or word[0].translate(LETTERS), english
    )


def format_po_file(translations):
    entries = (
        (json.dumps(text, ensure_ascii=False) for text in pair) for pair in translations.items()
    )
    return HEADER + "".join(
        f"\nmsgid {english}\nmsgstr {translation}\n" for english, translation in entries
    )


def run_translate(directory, code):
    """Run the command in this process, and return its exit status."""
    with chdir(directory):
        return run_command(["translate", code])


def translate_all(directory, code, translation=transliterate_to_cyrillic):
    """Create a PO file with `translate`, and fill every entry with `translation`."""
    directory.mkdir(parents=True, exist_ok=True)
    assert run_translate(directory, code) == 0
    path = directory / f"content/translations/{code}.po"
    with path.open("rb") as file:
        catalog = read_po(file)
    for entry in (entry for entry in catalog if entry.id):
        if entry.pluralizable:
            singular, plural = map(translation, entry.id)
            entry.string = [singular] + [plural] * (catalog.num_plurals - 1)
        else:
            entry.string = translation(entry.id)
    with path.open("wb") as file:
        write_po(file, catalog, width=0)
    return path


def find_english(texts):
    return {text for text in texts if ENGLISH.search(UNTRANSLATABLE.sub("", text))}


def count_numbers(texts):
    """Count each number in `texts`, ignoring group separators and Spanish thousand millions."""
    texts = (THOUSAND_MILLIONS.sub(r"\1,\2 ", text) for text in texts)
    return Counter(n for text in texts for n in re.findall(r"\d+", GROUP_SEPARATOR.sub("", text)))


def extract_texts(html):
    """Yield the translatable text of a page or of a print document, which excludes code."""
    page = LexborHTMLParser(html)
    for script in page.css("script.sentences"):
        yield from _extract_strings(json.loads(script.text()))
    for image in page.css('img[src^="data:image/svg"]'):
        yield from extract_texts(b64decode(image.attrs["src"].partition(",")[2]).decode())
    yield from (node.attrs["content"] for node in page.css("[name=description], [name=author]"))
    page.strip_tags(["script", "style", "pre", "code"])
    for node in page.root.traverse(include_text=True):
        if node.is_text_node:
            yield node.text()
        elif node.is_element_node:
            for name, value in node.attributes.items():
                is_text = name.startswith("data-") and re.match(r"[^[]+ ", value or "")
                if value and (name in TEXT_ATTRIBUTES or is_text):
                    yield from _extract_strings(value)


def _extract_strings(value):
    if isinstance(value, dict):
        return [text for item in value.values() for text in _extract_strings(item)]
    return [re.sub(r"\{\w+\}", "", value)] if isinstance(value, str) else []
