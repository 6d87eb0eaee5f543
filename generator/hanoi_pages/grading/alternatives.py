"""Alternative interpretations of a list that fails as parsed."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, combinations, islice, pairwise

from hanoi_pages.grading.errors import ParseError
from hanoi_pages.grading.parser.keywords import SOURCE, extract_words, find_label
from hanoi_pages.grading.parser.move_format import MoveFormat
from hanoi_pages.grading.parser.move_list import Entry, MoveList
from hanoi_pages.grading.parser.peg_names import normalize_name
from hanoi_pages.puzzle.rules import Peg

type Interpretation = Callable[[], Iterable[Entry]]
# The error to raise if the interpretation gets a better verdict.
type Alternative = tuple[ParseError, Interpretation]


def iter_alternatives(moves: MoveList, pegs: dict[str, Peg]) -> Iterator[Alternative]:
    yield from _iter_boundary_alternatives(moves, pegs)
    entries, move_format = partial(moves.iter_entries, pegs), moves.format
    error = partial(ParseError, text=move_format.example)
    ambiguities = {code for pattern in move_format.patterns for code in pattern.ambiguities}
    for code in ambiguities & {"direction", "header-order"}:
        yield error(code), lambda: ((n, (d, t, s)) for n, (d, s, t) in entries())
    if "disk-column" in ambiguities:
        yield error("disk-column"), lambda: ((n, (None, s, t)) for n, (_, s, t) in entries())
    sizes = moves.disk_numbers
    has_source = any(find_label([word]) == SOURCE for word in extract_words(move_format.example))
    if move_format.has_numbered_pegs and not (sizes or has_source or move_format.header):
        yield error("no-source"), lambda: _parse_sources_as_disks(entries, pegs)
    if len({larger - smaller for smaller, larger in pairwise(sizes)}) == 1:
        yield error("disk-order"), partial(entries, sizes[::-1])
        if sizes[-1] > len(sizes):
            yield error("disk-order"), partial(entries, sizes)


def find_second_format(move_format: MoveFormat) -> str | None:
    """Return a record in a second recurring format: either may be a trace or a diagram."""
    records, by_prefix = move_format.move_records, defaultdict(list)
    for text in records:
        prefix = next((p.prefix for p in move_format.patterns if p.regex.match(text)), "")
        by_prefix[prefix].append(text)
    groups = [texts for texts in by_prefix.values() if len(texts) >= max(2, len(records) / 5)]
    # Formats with disjoint disks come from a program's two print statements.
    disks = [{m.disk or "1" for m in map(move_format.parse, texts) if m} for texts in groups]
    if any(first & second for first, second in combinations(disks, 2)):
        return groups[1][0]
    numeric = [t for t in move_format.other_records if move_format.is_bare and re.search(r"\d", t)]
    return numeric[len(numeric) // 2] if len(numeric) >= max(3, len(records) / 2) else None


def _iter_boundary_alternatives(moves: MoveList, pegs: dict[str, Peg]) -> Iterator[Alternative]:
    """The list may begin one record later, one earlier, or after its last gap."""
    entries, move_format = partial(moves.iter_entries, pegs), moves.format
    parse_strictly = move_format.parse_by_pattern if move_format.patterns else move_format.parse
    if not parse_strictly(moves.first_record[1]):
        yield ParseError("title-or-move", *moves.first_record), lambda: islice(entries(), 1, None)
    titles = [
        a for a in moves.annotations if a.pegs and not (a.disk_count or a.preceding_move_count)
    ]
    if titles:
        source, target, *_ = (pegs.get(normalize_name(name), "") for name in titles[-1].pegs)
        first = [(titles[-1].line, (None, source, target))]
        yield ParseError("title-or-move", *titles[-1][:2]), lambda: chain(first, entries())
    pairs = enumerate(pairwise(line for line, _ in entries()), 1)
    by_gap = {line - previous: (index, line) for index, (previous, line) in pairs}
    index, line = max((by_gap[gap] for gap in sorted(by_gap)[1:]), default=(0, 0))
    if 0 < index < moves.length - 1:
        yield ParseError("second-list", line), lambda: islice(entries(), index, None)


def _parse_sources_as_disks(entries: Interpretation, pegs: dict[str, Peg]) -> Iterator[Entry]:
    """Interpret "1 to 3" as disk 1 to peg 3, from wherever that disk is."""
    smallest = min((source for _, (_, source, _) in entries()), default="A")
    locations: dict[Peg, Peg] = {}
    for line, (_, name, target) in entries():
        yield line, (ord(name) - ord(smallest) + 1, locations.get(name, min(pegs.values())), target)
        locations[name] = target
