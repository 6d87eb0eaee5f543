"""Maps a list's own peg names to A, B, C and D, or raises ParseError if that is ambiguous."""

import shlex
from collections.abc import Sequence
from unicodedata import normalize

from hanoi_pages.grading.errors import ParseError
from hanoi_pages.puzzle.rules import Peg, Rules

START_NAMES = {
    *("source", "src", "start", "origin", "initial", "begin", "beginning", "beg", "from"),
    *("left", "first", "starting", "original", "départ", "origen", "origem", "origine", "quelle"),
}
SPARE_NAMES = {
    *("auxiliary", "auxilliary", "auxillary", "aux", "spare", "helper", "help", "via", "using"),
    *("temporary", "temp", "tmp", "buffer", "intermediate", "middle", "mid", "centre", "center"),
    *(name + digit for name in ("auxiliary", "aux", "spare", "temp") for digit in "12"),
}
GOAL_NAMES = {
    *("target", "tgt", "destination", "dest", "dst", "goal", "end", "final", "finish", "to"),
    *("right", "last", "third", "ending", "des", "sink", "arrivée", "destino", "ziel"),
}
ROLE_NAMES = START_NAMES | SPARE_NAMES | GOAL_NAMES


def normalize_name(name: str) -> str:
    """Fold the letter case of `name`, or convert its digits to ASCII."""
    return str(int(name)) if name.isdecimal() else normalize("NFKC", name).casefold()


def map_peg_names(
    first_uses: dict[str, tuple[int, str]], explicit_names: Sequence[str], rules: Rules, goal: str
) -> dict[str, Peg]:
    """`first_uses` maps each normalized name to its first line and spelling. `explicit_names` is
    --pegs. `goal` is the target of the last move, and is used only in the error message."""
    used, explicit_names = set(first_uses), list(map(normalize_name, explicit_names))
    for index, (name, location) in enumerate(first_uses.items()):
        if explicit_names and name not in explicit_names:
            raise ParseError("unlisted-peg", *location)
        if index == len(rules.pegs):
            raise ParseError("extra-peg", *location, limit=index)
    letters, peg_count = rules.pegs.lower(), len(rules.pegs)
    from_0, from_1 = ([str(first + index) for index in range(peg_count)] for first in (0, 1))
    candidates = [explicit_names] if explicit_names else [list(letters), from_0, from_1]
    matches = [names for names in candidates if used <= set(names)]
    if len(matches) > 1:
        raise ParseError("peg-numbers", option=_format_option(from_1))
    if names := matches[0] if matches else _order_by_role(used, peg_count):
        return dict(zip(names, rules.pegs, strict=False))
    others = [
        spelling for name, (_, spelling) in first_uses.items() if name != normalize_name(goal)
    ]
    unused = [f"other{number}" for number in range(1, peg_count - len(used) + 1)]
    raise ParseError(
        "unknown-pegs", goal=repr(goal), option=_format_option([*others, *unused, goal])
    )


def _order_by_role(used: set[str], peg_count: int) -> list[str]:
    """If the start and the goal have known names, a spare peg may have any name."""
    first, last = used & START_NAMES, used & GOAL_NAMES
    spares = sorted(used - first - last)
    if peg_count > 3 and "third" in last:
        return []
    if max(len(first), len(last)) > 1 or not (used <= ROLE_NAMES or (first and last)):
        return []
    if len(spares) > peg_count - 2:
        return []
    return [min(first, default=""), *[*spares, "", ""][: peg_count - 2], min(last, default="")]


def _format_option(names: list[str]) -> str:
    return f"--pegs {shlex.quote(','.join(names))}"
