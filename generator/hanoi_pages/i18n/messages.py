"""Messages with {placeholders}, and the check that a translation changes only their text."""

import re
from collections import Counter
from functools import cache
from typing import NamedTuple

from hanoi_pages.i18n.english import format_list

PLACEHOLDER = re.compile(r"\{(\w+)\}")
END_PREFIX = "end_"
# An element that holds one value, one character or code has no translatable text.
WORDLESS = (
    r"<(?P<whole>[a-z]+)\b[^<>]*>(?:\{\{(?:(?!\}\}).)*\}\}|[^<>]?)</(?P=whole)>|<code\b.*?</code>"
)
TAG = r"</?[a-zA-Z][\w-]*(?:\s(?:\{\{.*?\}\}|[^<>])*)?/?>"
GROUP_SEPARATOR = re.compile(r"(?<=\d)[,.'’\s](?=\d{3}(?!\d))")
NUMERIC_TOKEN = re.compile(r"\d+|[⁰¹²³⁴-⁹ⁿᵏ⁺⁻]+|[−+=≥≤]")
# Excludes A, which is also a word, and the C of C’est.
PEG_LETTER = re.compile(r"\b[BCD]\b(?!['’])")


class Message(NamedTuple):
    text: str
    plural: str = ""
    # The msgctxt, which distinguishes two meanings of the same text.
    context: str = ""


def define_message(text: str, plural: str = "", context: str = "") -> Message:
    """Mark a string literal for extraction by `hanoi-pages translate`."""
    return Message(text, plural, context)


def get_noun_message(name: str) -> Message:
    return Message(f"{{count}} {name}", f"{{count}} {name}s")


class Placeholders:
    """Assigns names to the markup in a message, in time linear in its length."""

    def __init__(self) -> None:
        self.source_by_name: dict[str, str] = {}
        self._name_by_source: dict[str, str] = {}
        self._name_counts: Counter[str] = Counter()
        self._open_tags: list[tuple[str, str]] = []

    def add_single(self, base_name: str, raw_text: str) -> str:
        name = self._name_by_source.get(raw_text) or self._generate_name(base_name)
        return self._register(name, raw_text)

    def add_start(self, base_name: str, raw_text: str) -> str:
        self._open_tags.append((base_name, name := self._generate_name(base_name)))
        return self._register(name, raw_text)

    def add_end(self, base_name: str, raw_text: str) -> str:
        if self._open_tags and self._open_tags[-1][0] == base_name:
            return self._register(END_PREFIX + self._open_tags.pop()[1], raw_text)
        return self.add_single(END_PREFIX + base_name, raw_text)

    def add_tag(self, raw_text: str) -> str:
        base_name = re.split(r"\W", raw_text.lstrip("</").lower())[0]
        if raw_text.startswith("</"):
            return self.add_end(base_name, raw_text)
        is_self_contained = "</" in raw_text or base_name in ("br", "img", "input", "wbr")
        return (
            self.add_single(base_name, raw_text)
            if is_self_contained
            else self.add_start(base_name, raw_text)
        )

    def _generate_name(self, base_name: str) -> str:
        while True:
            self._name_counts[base_name] += 1
            number = self._name_counts[base_name]
            if (name := f"{base_name}{number if number > 1 else ''}") not in self.source_by_name:
                return name

    def _register(self, name: str, raw_text: str) -> str:
        self.source_by_name[name] = raw_text
        self._name_by_source.setdefault(raw_text, name)
        return f"{{{name}}}"


@cache
def extract_tags(html: str) -> tuple[str, dict[str, str]]:
    """Return `html` with a placeholder for each tag, and the tags by placeholder name."""
    tags = Placeholders()
    return re.sub(f"{WORDLESS}|{TAG}", lambda tag: tags.add_tag(tag[0]), html), tags.source_by_name


def find_translation_error(translation: str, original: str) -> str | None:
    """Describe any difference from `original` that could change an answer or break the markup."""
    expected, actual = (PLACEHOLDER.findall(text) for text in (original, translation))
    if difference := _describe_difference(
        [f"{{{n}}}" for n in expected], [f"{{{n}}}" for n in actual]
    ):
        return f"{difference}. Keep each placeholder just as it is in the original"
    if _is_nested(expected) and not _is_nested(actual):
        return "has an {end_…} out of place. Keep each pair of placeholders round its words"
    original, translation = (PLACEHOLDER.sub("_", text) for text in (original, translation))
    if difference := _describe_difference(
        _extract_numeric_tokens(original), _extract_numeric_tokens(translation)
    ):
        return f"{difference}. Keep each figure and sign of the original, and add none"
    if missing_pegs := [peg for peg in PEG_LETTER.findall(original) if peg not in translation]:
        return f"lacks the letter {missing_pegs[0]}. Pegs have the same letters in every language"
    return None


def _extract_numeric_tokens(text: str) -> list[str]:
    return NUMERIC_TOKEN.findall(GROUP_SEPARATOR.sub("", text))


def _describe_difference(expected: list[str], actual: list[str]) -> str:
    changes = {
        "lacks": Counter(expected) - Counter(actual),
        "adds": Counter(actual) - Counter(expected),
    }
    return ", and ".join(f"{verb} {format_list(items)}" for verb, items in changes.items() if items)


def _is_nested(names: list[str]) -> bool:
    unclosed: list[str] = []
    for name in names:
        if END_PREFIX + name in names:
            unclosed.append(END_PREFIX + name)
        elif (
            name.startswith(END_PREFIX)
            and name[len(END_PREFIX) :] in names
            and unclosed[-1:] != [name]
        ):
            return False
        elif unclosed[-1:] == [name]:
            unclosed.pop()
    return True
