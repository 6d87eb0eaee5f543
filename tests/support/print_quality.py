"""Checks that every shipped PDF must pass, in any language."""

import re
from fnmatch import fnmatch
from typing import NamedTuple

from tests.support import pdfs


class Limits(NamedTuple):
    max_page_count: int
    min_font_size: float


SHIPPED_FONT = re.compile(r"[A-Z]{6}\+Source-(Sans|Code)(-Bold|-Italic|-Bold-Italic)?")
# The first pattern that matches a PDF's stem applies.
# A page count is that of one version, without blank backs. Joined files have their own tests.
LIMITS = {
    "class-set-*-key": Limits(2, 8),
    "class-set-*-large": Limits(32, 18),
    "class-set-*": Limits(16, 11),
    "*-homework-worksheet": Limits(1, 11),
    "*-worksheet": Limits(2, 11),
    "*-worksheet-?": Limits(1, 11),
    "*-key": Limits(2, 11),
    "*-worksheet-large": Limits(6, 18),
    "*-plan": Limits(2, 8.5),
    "[3-7]-disks-solution": Limits(2, 8),
    "*-solution": Limits(6, 8),
    "booklet": Limits(40, 8),
    "*": Limits(3, 9),
}
PIXELS_PER_MM = 2


def list_laid_out_pdfs(directory):
    joined_prefixes = "pack-", "booklet-folded"
    return sorted(p for p in directory.glob("*.pdf") if not p.name.startswith(joined_prefixes))


def find_pattern(path):
    return next(pattern for pattern in LIMITS if fnmatch(path.stem, pattern))


def check_painted_bounds(page, may_be_short=False):
    image = pdfs.render_negative(page, PIXELS_PER_MM / pdfs.MM)
    left, top, right, bottom = image.getbbox()
    assert min(left, top, image.width - right, image.height - bottom) >= 10 * PIXELS_PER_MM
    *_, body_bottom = image.crop((0, 0, image.width, bottom - 8 * PIXELS_PER_MM)).getbbox()
    is_nearly_empty = body_bottom <= image.height / 4
    assert may_be_short or not is_nearly_empty


def find_overlapping_words(words):
    words = sorted(words, key=lambda word: word.rect.top)
    for index, (text, rect, _) in enumerate(words):
        max_top = rect.bottom - 0.25 * rect.height
        for other_text, other, _ in words[index + 1 :]:
            if other.top > max_top:
                break
            if other.left < rect.right - 0.5 and rect.left < other.right - 0.5:
                yield text, other_text


def check_words(words, min_font_size):
    assert words
    assert not [word.text for word in words if word.style.font_size < min_font_size - 0.05]
    assert all(map(SHIPPED_FONT.fullmatch, {word.style.font_name for word in words}))
    assert not list(find_overlapping_words(words))
