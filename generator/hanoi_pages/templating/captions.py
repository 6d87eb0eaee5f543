"""Builds the localized captions and text alternatives that templates use."""

from itertools import groupby

from markupsafe import Markup

from hanoi_pages.i18n.formats import MANY_YEARS
from hanoi_pages.i18n.messages import PLACEHOLDER, Message, define_message
from hanoi_pages.i18n.notation import get_number_format, get_school_notation
from hanoi_pages.i18n.translator import Translator
from hanoi_pages.puzzle.rules import CLASSIC, Position, Rules, get_stacks
from hanoi_pages.puzzle.verifier import BROKEN_RULES, IllegalMoveError

BOARD_DESCRIPTION = define_message("Disks from bottom to top. {pegs}.")
EMPTY_PEG = define_message("empty", context="a peg")
DISK_RANGE = define_message("{first} to {last}", context="a pile of disks")
EMPTY_PILE = define_message("none", context="a pile of disks")
PAGE_NUMBER = define_message("Page {page} of {pages}")


def format_piles(position: Position, rules: Rules = CLASSIC) -> list[str]:
    """Format each peg's disks from bottom to top, as in "6 3 2 1"."""
    return [" ".join(map(str, pile)) for pile in get_stacks(position, rules).values()]


def format_css_content(text: str) -> Markup:
    """A `content` value, with a counter for each {placeholder}. Every character is escaped."""
    parts = [
        f"counter({part})" if index % 2 else '"' + "".join(f"\\{ord(c):x}" for c in part) + '"'
        for index, part in enumerate(PLACEHOLDER.split(text))
    ]
    return Markup(" ".join(parts))


class Captions:
    def __init__(self, translator: Translator) -> None:
        self._translate = translator.translate
        self._locale = translator.locale

    def describe_board(self, position: Position, rules: Rules = CLASSIC) -> str:
        """Return a board's text alternative."""
        piles_by_peg = zip(rules.pegs, format_piles(position, rules), strict=True)
        pegs = [f"{peg}: {pile or self._translate(EMPTY_PEG)}" for peg, pile in piles_by_peg]
        return self._translate(BOARD_DESCRIPTION, pegs=". ".join(pegs))

    def format_disk_ranges(self, pile: list[int]) -> str:
        """Abbreviate consecutive disks as ranges: "64 to 34, 30, 29"."""
        runs = ([disk for _, disk in run] for _, run in groupby(enumerate(pile), key=sum))
        return ", ".join(map(self._format_range, runs)) or self._translate(EMPTY_PILE)

    def get_script_messages(self) -> dict[str, object]:
        """Return the messages and the number format that scripts share with pages."""
        messages = {
            "board": BOARD_DESCRIPTION,
            "empty": EMPTY_PEG,
            "run": DISK_RANGE,
            "none": EMPTY_PILE,
            "years": MANY_YEARS,
        }
        sentences = {name: self._translate(message) for name, message in messages.items()}
        return {
            **sentences,
            "number_format": get_number_format(self._locale)._asdict(),
            "has_thousand_millions": get_school_notation(self._locale).has_thousand_millions,
        }

    def describe_illegal_move(self, error: IllegalMoveError) -> str:
        clause = self._translate(Message(BROKEN_RULES[error.rule]), **error.facts)
        return f"{clause[0].upper()}{clause[1:]}."

    def format_page_counter(self) -> Markup:
        return format_css_content(self._translate(PAGE_NUMBER))

    def _format_range(self, disks: list[int]) -> str:
        if len(disks) <= 2:
            return ", ".join(map(str, disks))
        return self._translate(DISK_RANGE, first=disks[0], last=disks[-1])
