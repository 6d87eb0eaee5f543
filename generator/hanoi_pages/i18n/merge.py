"""Updates a PO catalog from the extracted messages, in linear time, keeping every translation."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from difflib import SequenceMatcher
from typing import NamedTuple

from babel.messages import Catalog
from babel.messages import Message as Entry

from hanoi_pages.i18n import po
from hanoi_pages.i18n.codes import load_locale
from hanoi_pages.i18n.messages import Message

HEADER_COMMENT = """\
# Change only the words. Keep each {placeholder}, figure and peg letter.
# `hanoi-pages translate` brings this file up to date."""
# These bound the work of one similarity search, whatever the size of the catalog.
MAX_ENTRIES_PER_WORD = 20
MAX_CANDIDATES = 3
MIN_SIMILARITY = 0.5

# The msgid and msgctxt, which identify an entry.
type EntryKey = tuple[str, str]


class MessageOccurrence(NamedTuple):
    message: Message
    file: str
    # For the translator, such as what each placeholder stands for.
    comments: list[str]


class SimilarityIndex:
    """Finds the entry that a message is a rewording of. Babel would compare every pair."""

    def __init__(self, entries: Mapping[EntryKey, Entry]) -> None:
        self._keys_by_word: dict[str, list[EntryKey]] = defaultdict(list)
        for key in entries:
            for word in set(_split_words(key[0])):
                self._keys_by_word[word].append(key)

    def find_similar(self, text: str) -> EntryKey | None:
        words = _split_words(text)
        scores: Counter[EntryKey] = Counter()
        for word in dict.fromkeys(words):
            keys = self._keys_by_word.get(word, [])
            # A rare word is better evidence than a common one.
            scores.update(dict.fromkeys(keys[:MAX_ENTRIES_PER_WORD], 1 + 1000 // (len(keys) + 1)))
        similarities = {
            key: SequenceMatcher(None, words, _split_words(key[0])).ratio()
            for key, _ in scores.most_common(MAX_CANDIDATES)
        }
        best = max(similarities, key=similarities.__getitem__, default=None)
        return best if best and similarities[best] >= MIN_SIMILARITY else None


def create_catalog(code: str) -> Catalog:
    catalog = Catalog(
        load_locale(code), header_comment=HEADER_COMMENT, project="hanoi-pages", fuzzy=False
    )
    # Babel's defaults are placeholder names and email addresses.
    catalog.version = catalog.msgid_bugs_address = ""
    catalog.last_translator = catalog.language_team = ""
    catalog.revision_date = catalog.creation_date
    return catalog


def update_catalog(
    catalog: Catalog,
    occurrences: Iterable[MessageOccurrence],
    inherited: Mapping[Message, po.Translation],
) -> None:
    """An untranslated entry starts from `inherited`, or else from a similar unused entry."""
    entries = _create_entries(occurrences, catalog.num_plurals)
    current = {_get_key(entry): entry for entry in catalog if entry.id}
    obsolete = {_get_key(entry): entry for entry in catalog.obsolete.values()}
    translated = {
        key: entry for key, entry in (*obsolete.items(), *current.items()) if _has_text(entry)
    }
    unused = {
        key: entry
        for key, entry in (obsolete | current | translated).items()
        if key not in entries and (_has_text(entry) or entry.user_comments)
    }
    index = SimilarityIndex({key: entry for key, entry in unused.items() if key in translated})
    for entry in current.values():
        catalog.delete(entry.id, entry.context)
    for key, entry in entries.items():
        if old := translated.get(key) or current.get(key):
            entry.user_comments, entry.flags = old.user_comments, old.flags
        if key in translated:
            _copy_forms(entry, po.get_forms(translated[key]))
        elif translation := inherited.get(po.get_entry_message(entry)):
            entry.flags.discard("fuzzy")
            _copy_forms(entry, list(translation.forms))
        elif similar_key := index.find_similar(key[0]):
            _suggest_translation(entry, unused[similar_key])
        catalog[entry.id] = entry
    catalog.obsolete = dict(unused.items())


def _create_entries(
    occurrences: Iterable[MessageOccurrence], form_count: int
) -> dict[EntryKey, Entry]:
    groups: dict[EntryKey, list[MessageOccurrence]] = defaultdict(list)
    for occurrence in occurrences:
        groups[occurrence.message.text, occurrence.message.context].append(occurrence)
    entries = {}
    for (text, context), group in groups.items():
        plural = max(occurrence.message.plural for occurrence in group)
        entries[text, context] = Entry(
            (text, plural) if plural else text,
            ("",) * form_count if plural else "",
            locations=sorted((occurrence.file, 0) for occurrence in group),
            auto_comments=[comment for occurrence in group for comment in occurrence.comments],
            context=context or None,
        )
    return entries


def _copy_forms(entry: Entry, forms: list[str]) -> None:
    """Mark `entry` fuzzy if it needs a different number of plural forms."""
    form_count = len(po.get_forms(entry))
    if len(forms) != form_count:
        entry.flags.add("fuzzy")
    padded = (*forms, *[""] * form_count)[:form_count]
    entry.string = padded if entry.pluralizable else padded[0]


def _suggest_translation(entry: Entry, similar: Entry) -> None:
    _copy_forms(entry, po.get_forms(similar))
    entry.flags.add("fuzzy")
    entry.user_comments += [po.PREVIOUS_PREFIX + line for line in po.format_source_lines(similar)]


def _get_key(entry: Entry) -> EntryKey:
    message = po.get_entry_message(entry)
    return message.text, message.context


def _has_text(entry: Entry) -> bool:
    return any(po.get_forms(entry))


def _split_words(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold())
