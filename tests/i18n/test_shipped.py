"""The built-in PO files, and the pages built from them."""

import re

import pytest
from babel.messages.pofile import read_po

from hanoi_pages.sources.overlay import Sources
from hanoi_pages.templating.extraction import extract_messages
from tests.support.running import ROOT, get_text, read_page
from tests.support.translating import SHIPPED, count_numbers, extract_texts, find_english

PO_DIRECTORY = ROOT / "content/translations"
LONG_SCALE = {
    "es": ("585 000 millones de años", "18,4 trillones", "18 446 744 073 709 551 615"),
    "fr": ("585 milliards d’années", "18,4 trillions", "18 446 744 073 709 551 615"),
    "de": ("585 Milliarden Jahre", "18,4 Trillionen", "18 446 744 073 709 551 615"),
}
# How 18 × 10¹⁸ and 709 × 10⁶ are spelled.
SPELLED = {
    "es": ("dieciocho trillones", "setecientos nueve millones"),
    "fr": ("dix huit trillions", "sept cent neuf millions"),
    "de": ("achtzehn trillionen", "siebenhundertneun millionen"),
}
QUOTATION_MARKS = {"es": "«»", "fr": "«»", "de": "„“"}


def read_pages(directory):
    return {path.name: read_page(path) for path in directory.glob("*.html")}


@pytest.fixture(scope="session")
def pages(translated):
    return read_pages(translated)


@pytest.fixture(scope="session")
def english_pages(site):
    return read_pages(site)


@pytest.fixture
def catalog(code):
    with (PO_DIRECTORY / f"{code}.po").open("rb") as file:
        return read_po(file)


def test_every_built_in_po_file_is_tested():
    assert {path.stem for path in PO_DIRECTORY.iterdir()} == set(SHIPPED)


def test_the_catalog_translates_exactly_the_extracted_messages(catalog, code):
    extracted = {
        (occurrence.message.text, occurrence.message.context)
        for occurrence in extract_messages(Sources(ROOT), code)
    }
    translated = {
        (entry.id[0] if entry.pluralizable else entry.id, entry.context or "")
        for entry in catalog
        if entry.id and not entry.fuzzy and entry.string and all(entry.string)
    }
    assert not extracted - translated, (
        f"Run `hanoi-pages translate {code}`, and translate what is new."
    )
    assert not translated - extracted, f"Run `hanoi-pages translate {code}`."


def test_no_sentence_is_copied_from_the_english(catalog):
    copied = [str(entry.id) for entry in catalog if entry.id == entry.string]
    assert not [text for text in copied if len(re.findall(r"(?<![{\w])[a-zA-Z]{3,}", text)) > 2]


@pytest.mark.slow
def test_each_page_is_translated_and_has_the_notice(pages, english_pages, code, catalog):
    (notice,) = [entry.string for entry in catalog if "machine-made," in entry.id and entry.id]
    assert pages.keys() == english_pages.keys()
    for name, page in pages.items():
        assert [node.attrs["lang"] for node in page.css("[lang]")] == [code], name
        assert not find_english(extract_texts(page.html)), name
        assert get_text(page.css_first("footer")).endswith(
            " ".join(notice.replace("'", "’").split())
        )


@pytest.mark.slow
def test_the_keys_have_the_english_numbers(pages, english_pages):
    def extract_answers(question):
        gaps = [get_text(gap) for gap in question.css(".blank, td")]
        return (
            count_numbers(extract_texts(question.html)),
            sorted(gap for gap in gaps if re.fullmatch("[A-D]", gap)),
            [get_text(box) for box in question.css(".tick")],
        )

    keys = [name for name in english_pages if name.endswith("-key.html")]
    assert len(keys) > 25
    for name in keys:
        translated, english = pages[name].css(".question"), english_pages[name].css(".question")
        assert [*map(extract_answers, translated)] == [*map(extract_answers, english)], name


@pytest.mark.slow
def test_the_words_for_the_gaps_are_in_the_word_bank(pages):
    questions = [
        question
        for name, page in pages.items()
        for question in page.css(".question:has(.word-bank)")
        if name.endswith("-key.html")
    ]
    assert questions
    for question in questions:
        bank = {get_text(word).lower() for word in question.css(".word-bank strong")}
        assert {get_text(gap).lower() for gap in question.css(".blank")} <= bank


@pytest.mark.slow
def test_large_numbers_are_on_the_long_scale(pages, code):
    legend = get_text(pages["64-disks.html"].body)
    assert [phrase for phrase in LONG_SCALE[code] if phrase not in legend] == []
    assert all(phrase in legend.lower().replace("-", " ") for phrase in SPELLED[code])


@pytest.mark.slow
def test_quotation_marks_are_the_languages_own(pages, code):
    texts = [text for page in pages.values() for text in extract_texts(page.html)]
    marks = {
        mark for text in texts if "hanoi(" not in text for mark in re.findall('[«»„“”"]', text)
    }
    assert marks == set(QUOTATION_MARKS[code])
