"""Reads a PDF as it comes out of a double-sided printer."""

import re

from tests.support import pdfs

BLANK_NOTICE = "This page is blank on purpose."
PAGE_NUMBER = "Page {} of {}"
PAGE_NUMBERS = {"es": "Página {} de {}", "fr": "Page {} sur {}", "de": "Seite {} von {}"}


def read_parts(path, page_number_format=PAGE_NUMBER):
    """Return the indexes of the numbered pages, in one list for each run from "Page 1".

    Asserts that each run is complete, and starts on a new sheet of paper.
    """
    pattern = re.compile(page_number_format.format(r"(\d+)", r"(\d+)"))
    texts, parts, totals = pdfs.read_page_texts(path), [], []
    if path.stem == "booklet":  # Its covers are counted, but show no number.
        for index in 0, len(texts) - 1:
            texts[index] = page_number_format.format(index + 1, len(texts))
    for index, text in enumerate(texts):
        if match := pattern.search(text):
            number, total = map(int, match.groups())
            if number == 1:
                assert index % 2 == 0, f"page {index + 1} is the back of another part"
                parts.append([])
                totals.append(total)
            parts[-1].append(index)
            assert (number, total) == (len(parts[-1]), totals[-1])
    assert list(map(len, parts)) == totals
    return parts


def read_question_pages(path, page_number_format=PAGE_NUMBER):
    """Return the text of each page but the blank ones, and a key's table of short answers."""
    texts, parts = pdfs.read_page_texts(path), read_parts(path, page_number_format)
    has_table = path.stem.endswith("-key") and len(parts) > 1
    return [texts[index] for part in parts[has_table:] for index in part]


def read_version_texts(path):
    """Return the text of each page by the version in its footer. Blank pages are omitted."""
    versions = {}
    for text in pdfs.read_page_texts(path):
        if BLANK_NOTICE not in text and (label := re.search(r"· Version (\w+)", text)):
            versions.setdefault(label[1], []).append(text)
    return versions
