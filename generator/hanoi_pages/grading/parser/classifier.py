"""Classifies the records that do not parse as moves, to decide which are safe to skip."""

import re
from collections import Counter
from difflib import get_close_matches
from typing import Literal

from hanoi_pages.grading.parser.annotations import (
    DISK_COUNT_CLAIM,
    find_peg_names,
    parse_json_fields,
)
from hanoi_pages.grading.parser.headers import find_column_roles
from hanoi_pages.grading.parser.keywords import (
    SOURCE,
    STANDARD_NAME_SETS,
    TARGET,
    extract_words,
    find_label,
    has_direction_marker,
    has_labelled_disk,
    parse_by_keywords,
    tokenize,
)
from hanoi_pages.grading.parser.move_format import MoveFormat

# Recurring text may be anywhere. A comment may precede or follow the moves. So may a summary, whose
# pegs must be the puzzle's. A title resembles a move, so it may only precede them.
type Category = Literal["recurring", "comment", "summary", "title", "malformed"]

# Matches regardless of the list's peg names.
ANY_MOVE = re.compile(r"\b[A-Z] (?:→|to) [A-Z]\b|^[Mm]ove (?!all).* to (?:\w+ )?[A-D\d]$")
TITLE_HINT = re.compile(r"solution|solv|tower|\d", re.IGNORECASE)
NUMBERS = re.compile(r"\d++(?:[ ,\t]++\d++)++")


class LineClassifier:
    def __init__(self, move_format: MoveFormat) -> None:
        self._format = move_format
        self._masks = [*{*map(_mask_values, move_format.move_records[:8])}]
        others = [
            text
            for text in move_format.other_records
            if not parse_by_keywords(text, move_format.names)
        ]
        frequencies = Counter(word for text in others for word in _extract_terms(text))
        threshold = max(3, len(move_format.move_records) / 2)
        self._recurring_words = {word for word, count in frequencies.items() if count >= threshold}

    def classify(self, text: str) -> tuple[Category, list[str]]:
        """Return the category of `text`, and the pegs of a summary or a title."""
        if self._format.header and (text == self._format.header or text.isdecimal()):
            return "recurring", []  # A table may be in parts, and have empty rows.
        if parse_json_fields(text):
            return "comment", []
        words = _extract_terms(text) - self._format.names
        pegs = find_peg_names(text, self._format.names, self._format.spellings)
        if not pegs and find_column_roles(text):
            return "comment", []  # The rows outrank this header.
        is_recurring = words <= self._recurring_words
        if text.casefold() in self._format.names and text.isalpha():
            return "title", []  # half of a move
        is_misspelt = get_close_matches(_mask_values(text), self._masks, cutoff=0.8)
        resembles_move = is_misspelt or (not is_recurring and _is_partial_move(text, pegs))
        if not (resembles_move or self._has_linked_pegs(text, pegs)):
            return "recurring" if is_recurring else "comment", []
        if len(pegs) > 1 and (DISK_COUNT_CLAIM.search(text) or words & {"all", "hanoi"}):
            return "title" if text.lower().startswith("move ") else "summary", pegs
        is_sentence = len(words) > 6 or len(set(pegs)) > 2 or TITLE_HINT.search(text)
        return "title" if len(
            pegs
        ) > 1 and is_sentence and not resembles_move else "malformed", pegs

    def _has_linked_pegs(self, text: str, pegs: list[str]) -> bool:
        words, move_format = tokenize(text), self._format
        indexes = [index for index, word in enumerate(words) if word in pegs] or [0]
        if ANY_MOVE.search(" ".join(words)) or has_direction_marker(
            " ".join(words[indexes[0] + 1 : indexes[-1]])
        ):
            return True
        if move_format.header and pegs and move_format.patterns[0].infix in set(text) - {" "}:
            return True  # a row with a cell missing
        if not move_format.has_numbered_pegs:
            return len(pegs) == 2 or len(pegs) > max(3, len(set(pegs)))
        # Small numbers are everywhere, so they count only if they are linked as in a move.
        moves = [pattern.infix.join(pegs).replace(" ", "") for pattern in move_format.patterns]
        is_linked = len(pegs) == 2 and any(move in text.replace(" ", "") for move in moves)
        return is_linked or bool(move_format.is_bare and NUMBERS.fullmatch(text))


def _is_partial_move(text: str, pegs: list[str]) -> bool:
    """Whether `text` is a truncated move, or a move with other peg names."""
    words = tokenize(text)
    is_truncated = find_label(words) in (SOURCE, TARGET) and words[-1] not in pegs
    has_other_names = any(parse_by_keywords(text, names) for names in STANDARD_NAME_SETS)
    return has_other_names or bool(pegs and (has_labelled_disk(text) or is_truncated))


def _extract_terms(text: str) -> set[str]:
    return extract_words(text) or {"digits" for character in text if character.isdecimal()}


def _mask_values(text: str) -> str:
    """Replace each number in `text` with 0, and each capital with A."""
    return re.sub(r"\d+", "0", re.sub(r"[A-Z](?![a-z]{2})", "A", text))
