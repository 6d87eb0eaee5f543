"""Parses a move by English keywords, for lists too short or irregular to have a pattern."""

import re
from collections.abc import Collection, Iterable
from itertools import pairwise
from typing import NamedTuple

from hanoi_pages.grading.parser.peg_names import ROLE_NAMES, normalize_name

COUNT, DISK, SOURCE, TARGET = ROLES = "count", "disk", "source", "target"
LABELS = {
    **dict.fromkeys(["step", "index"], COUNT),
    **dict.fromkeys(["disk", "disc", "ring", "plate", "disco", "disque", "scheibe"], DISK),
    **dict.fromkeys(["from", "source", "src", "←"], SOURCE),
    **dict.fromkeys(["→", "to", "onto", "into", "target", "destination", "dest", "dst"], TARGET),
}
PEG_NOUNS = {
    *("peg", "rod", "pole", "tower", "stack", "post", "pillar", "needle", "column", "pile"),
    *("stick", "spindle", "pin", "spike"),
}
# These may stand between a label and its value.
NOUNS = {*PEG_NOUNS, "the", "top", "topmost", "number", "no", "size", "of"}
MOVE_KEYWORDS = {
    *("move", "moves", "moved", "moving", "take", "put", "place", "shift", "transfer", "goes"),
    *("on", "and", "it", "is", "then", "st", "nd", "rd", "th", *NOUNS, *LABELS),
}
SIZE_WORDS = {"small", "smallest", "medium", "large", "largest"}
LETTERS = set("abcd")
STANDARD_NAME_SETS = [LETTERS, set("01234"), ROLE_NAMES - {"from", "to"}]

RIGHT_ARROW = re.compile(r"(?<![-=–—])[-=–—]*+>+|[⇒⟶➔➜➝➞➡⇨↦🡪🡺\uf0e0\uf0e8]")
LEFT_ARROW = re.compile(r"<[-=–—]+|<(?![/a-z]{2})|:=|[⇐⟵⬅⇦↤◀🡨🡸]")
# The quantities in "a disk", "move 1 disk" and "step 2 of 7".
QUANTITY = re.compile(
    r"(?<=\d) of \d+\b(?= ?[:.)\]])|\ba (?=dis[kc]|ring)|(?<=move )(?:1|one) (?=dis[kc]\b|ring\b)"
)
CONNECTOR = re.compile(r"[<>→←]|[^\W\d_]")
TOKEN = re.compile(
    r"""
      \d{1,20} | [→←]
    | (?<![^\W\d])[A-Da-d](?=[A-Da-d]\b) | [A-Z](?=to)     # the first peg of "1AC" or "AtoC"
    | [A-Z]?[a-zß-ž]+ | [A-Z]+ | [^\W\d_A-Za-z]+           # a word ends where its script does
    """,
    re.VERBOSE,
)
LIST_MARKER = re.compile(r"^(?=\d+[.)]\s)|^#")
# A sum, a date, a time, a path, a negative number, a peg's disks, a whole tower, a call, or C = A.
NON_MOVE_SYNTAX = re.compile(
    r"[\^/\\+%]|\d\.\d|\d:\d\d|\*\*\s*\d|(?<![\w-])-\d|\b[A-D]: ?[\[\d]"
    r"|(?i:^(?:move )?(?:the )?(?:tower|stack|pile) (?:from|is|moved|of)\b)"
    r"|^(?:>>>|\?-) \w++\((?:[^,]*+,){3}|^\w++ ?= ?\w++$"
)


class RawMove(NamedTuple):
    """The unparsed fields of a move. A missing field is empty."""

    number: str
    disk: str
    source: str
    target: str


def tokenize(text: str) -> list[str]:
    return TOKEN.findall(RIGHT_ARROW.sub("→", LEFT_ARROW.sub("←", text)))


def extract_words(text: str) -> set[str]:
    return {token.casefold() for token in tokenize(text) if token.isalpha()}


def find_label(before: list[str]) -> str | None:
    """Return the role that the tokens `before` assign to the value after them."""
    words = [word for word in map(str.casefold, before) if word not in NOUNS]
    label = LABELS.get(words[-1]) if words else None
    return None if label == DISK and before[-1].casefold() in PEG_NOUNS else label


def has_direction_marker(text: str) -> bool:
    """Whether `text` has an arrow, or a word such as "to"."""
    return any(word == "←" or find_label([word]) == TARGET for word in tokenize(text))


def has_labelled_disk(text: str) -> bool:
    pairs = pairwise(tokenize(text))
    return any(find_label([word]) == DISK and value.isdecimal() for word, value in pairs)


def parse_by_keywords(
    text: str,
    names: Collection[str],
    extra_words: Collection[str] = (),
    roles: Iterable[str] = ROLES,
) -> RawMove | None:
    """Parse pegs in `names`, numbers, keywords and `extra_words`. A comment may follow."""
    if NON_MOVE_SYNTAX.search(text):
        return None
    words = [
        *map(normalize_name, tokenize(LIST_MARKER.sub("step ", QUANTITY.sub("", text.casefold()))))
    ]
    indexes = [index for index, word in enumerate(words) if word in names or word.isdecimal()]
    if not indexes:
        return None
    body, comment = set(words[: indexes[-1]]), words[indexes[-1] + 1 :]
    unknown = (
        body - MOVE_KEYWORDS - SIZE_WORDS - set(extra_words) - {words[index] for index in indexes}
    )
    if unknown or find_label(comment) in (SOURCE, TARGET):
        return None
    values = [(words[j], find_label(words[i + 1 : j])) for i, j in pairwise([-1, *indexes])]
    if [role for _, role in values[-2:]] == [TARGET, None]:
        return None  # "1 to 3 using 2"
    if {"on", "and"} & body and not {SOURCE, TARGET} & {role for _, role in values}:
        return None  # These words can mark either peg.
    move = _assign_roles(values, roles)
    is_complete = len(values) == sum(map(bool, move)) and not LETTERS & set(comment)
    has_pegs = move.source in names and move.target in names
    return move if is_complete and has_pegs and f"0{move.number}{move.disk}".isdecimal() else None


def _assign_roles(values: list[tuple[str, str | None]], roles: Iterable[str]) -> RawMove:
    """Unlabelled values take the last of the unassigned `roles`."""
    fields, unlabelled = {}, []
    for value, role in values:
        if role in (SOURCE, TARGET) or (role and value.isdecimal()):
            fields[role] = value
        else:
            unlabelled.append(value)
    unassigned = [role for role in roles if role not in fields]
    fields.update(zip(reversed(unassigned), reversed(unlabelled), strict=False))
    return RawMove(*(fields.get(role, "") for role in ROLES))
