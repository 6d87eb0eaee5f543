"""Determines from the text around two pegs which of them is the source."""

import re
from typing import Literal

from hanoi_pages.grading.parser.keywords import (
    NOUNS,
    SOURCE,
    TARGET,
    extract_words,
    find_label,
    tokenize,
)

# "unmarked" pegs have no word of direction, and are in the conventional order: source, target.
type Direction = Literal["forward", "backward", "unmarked", "unknown"]

# Markers that precede the peg. Those that also mean "on" (auf, sur, na) are no evidence.
SOURCE_MARKER = re.compile(
    r"←|\b(?:from|off|source|src|start|origin|vo[nm]|aus|van|fra|från|de|del|desde|depuis|du"
    r"|da|dal|dalla|din|dari|ze?|od|iz|từ|από|из|со?|от|від|з|із|من|از)\b|[从從自由]|จาก"  # noqa: RUF001
)
TARGET_MARKER = re.compile(
    r"→|\b(?:to|onto|into|towards?|target|destination|dest|dst|end|nach|zu[mr]?|naar|till?"
    r"|al|alla|au|hacia|hasta|para|pra|vers|verso|ke|sang|đến|tới|к|до|إلى|الى|به)\b"
    r"|^\W*[aà]\b|[到至往向]|ไป"
)
# Markers that follow the peg.
SOURCE_SUFFIX = re.compile(r"から|より|에서|से|থেকে|(?:['’]|[ıiuü]n)[dt][ae]n\b|[rbt][óő]l\b")  # noqa: RUF001
TARGET_SUFFIX = re.compile(r"へ|に(?!あ)|로\b|पर")


def find_direction(prefix: str, infix: str) -> Direction:
    """`prefix` precedes the first peg, and `infix` separates it from the second."""
    prefix, infix = _normalize_arrows(prefix), _normalize_arrows(infix)
    is_forward = bool(TARGET_MARKER.search(infix) or SOURCE_SUFFIX.search(infix))
    is_backward = bool(SOURCE_MARKER.search(infix) or TARGET_SUFFIX.search(infix))
    if is_forward != is_backward:
        return "forward" if is_forward else "backward"
    label = find_label(tokenize(prefix.replace("→", "")))
    if label == SOURCE or (SOURCE_MARKER.search(prefix) and not TARGET_MARKER.search(prefix)):
        return "forward"
    # A single word on both sides is a noun, as in "Stab A, Stab C".
    words = extract_words(infix) - NOUNS - {"disk", "disc", "move"}
    has_words = len(words) > 1 or words - (extract_words(prefix) - {"on", "in", "at"})
    is_unknown = is_forward or has_words or label == TARGET or infix.strip() == "="
    return "unknown" if is_unknown else "unmarked"


def _normalize_arrows(text: str) -> str:
    arrows = [token for token in tokenize(text) if token in "←→"]
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", text).casefold()
    return " ".join([words, *arrows])
