"""Replays a move list and returns a verdict, unless the list is ambiguous."""

from collections.abc import Iterator
from functools import partial
from tempfile import SpooledTemporaryFile
from typing import NamedTuple

from hanoi_pages.grading.alternatives import Interpretation, find_second_format, iter_alternatives
from hanoi_pages.grading.errors import ParseError
from hanoi_pages.grading.parser.keywords import extract_words
from hanoi_pages.grading.parser.move_list import Entry, MoveList
from hanoi_pages.grading.parser.peg_names import normalize_name
from hanoi_pages.grading.parser.records import CHUNK_SIZE
from hanoi_pages.grading.request import Puzzle, Request, apply_json_fields, resolve_puzzle
from hanoi_pages.puzzle.rules import CLASSIC, Peg, Position
from hanoi_pages.puzzle.search import TooLargeError
from hanoi_pages.puzzle.solver import find_shortest_route
from hanoi_pages.puzzle.verifier import Board, IllegalMoveError

RANKS = "illegal", "unfinished", "wrong-peg", "solved", "fewest"


class Violation(NamedTuple):
    line: int
    number: int
    source: Peg
    target: Peg
    rule: IllegalMoveError


class Verdict(NamedTuple):
    puzzle: Puzzle
    move_count: int
    optimal_count: int
    # The position at the end, or before the illegal move.
    final_position: Position
    violation: Violation | None
    # The lines that name pegs, and were parsed as titles.
    title_lines: list[int]
    # The table's header, if any, and the first move as written and as parsed.
    header: str
    first_text: str
    first_entry: Entry
    # Whether the file's JSON fields set any part of the puzzle.
    has_own_puzzle: bool = False

    @property
    def kind(self) -> str:
        if self.violation:
            return "illegal"
        if self.final_position == self.puzzle.goal:
            return "fewest" if self.move_count == self.optimal_count else "solved"
        is_tower = len(set(self.final_position)) == 1 and self.final_position != self.puzzle.start
        return "wrong-peg" if is_tower else "unfinished"

    @property
    def legal_move_count(self) -> int:
        return self.violation.number - 1 if self.violation else self.move_count

    def count_remaining_moves(self) -> int:
        """Return the distance to the goal, or a lower bound if the search is too large."""
        try:
            return find_shortest_route(
                self.final_position, self.puzzle.goal, self.puzzle.rules
            ).length
        except TooLargeError:
            return max(1, self.optimal_count - self.move_count)

    @property
    def is_solved(self) -> bool:
        return self.kind in ("fewest", "solved")


def grade_list(chunks: Iterator[str], options: Request) -> Verdict:
    with SpooledTemporaryFile(CHUNK_SIZE) as spool:
        moves = MoveList(chunks, spool, options.pegs)
        request = apply_json_fields(options, moves)
        pegs = moves.map_pegs(request.rules or CLASSIC)
        verdict = _replay_moves(request, moves, partial(moves.iter_entries, pegs))
        _check_titles(moves, pegs, verdict)
        if verdict.is_solved:
            _check_counts(moves, len(verdict.puzzle.start))
        else:
            _check_alternatives(request, moves, pegs, verdict)
        return verdict._replace(has_own_puzzle=request != options)


def _replay_moves(request: Request, moves: MoveList, entries: Interpretation) -> Verdict:
    puzzle = resolve_puzzle(request, moves, entries())
    board, violation = Board(puzzle.start, puzzle.rules), None
    for number, (line, (disk, source, target)) in enumerate(entries(), 1):
        try:
            board.play(disk, source, target)
        except IllegalMoveError as rule:
            violation = Violation(line, number, source, target, rule)
            break
    titles = [annotation.line for annotation in moves.annotations if annotation.pegs]
    optimal_count = find_shortest_route(*puzzle).length
    first_entry = next(moves.iter_entries(moves.map_pegs(puzzle.rules)))
    first_move = moves.format.header, moves.first_record[1], first_entry
    return Verdict(
        puzzle, moves.length, optimal_count, board.position, violation, titles, *first_move
    )


def _check_titles(moves: MoveList, pegs: dict[str, Peg], verdict: Verdict) -> None:
    """A line that names pegs is skipped only if it describes the puzzle."""
    start, goal, _ = verdict.puzzle
    for title in (annotation for annotation in moves.annotations if annotation.pegs):
        source, *others = (pegs.get(normalize_name(name)) for name in title.pegs)
        ends = {goal} if verdict.is_solved else {goal, verdict.final_position}
        is_consistent = set(start) == {source} and any(set(end) <= set(others) for end in ends)
        if not is_consistent or (verdict.is_solved and title.disk_count not in (None, len(start))):
            raise ParseError("malformed", title.line, title.text)


def _check_counts(moves: MoveList, disks: int) -> None:
    """A list that contradicts itself is never called solved."""
    if moves.numbering_error:
        raise moves.numbering_error
    for annotation in moves.annotations:
        may_be_disk_count = not annotation.preceding_move_count and annotation.text == str(disks)
        if annotation.move_count not in (None, moves.length) and not may_be_disk_count:
            raise ParseError(
                "count", annotation.line, claimed=annotation.move_count, moves=moves.length
            )


def _check_alternatives(
    request: Request, moves: MoveList, pegs: dict[str, Peg], verdict: Verdict
) -> None:
    """A list that may be right is never called wrong."""
    for error, entries in iter_alternatives(moves, pegs):
        other = _replay_moves(request, moves, entries)
        is_better = RANKS.index(other.kind) > RANKS.index(verdict.kind)
        # Unless the format itself is ambiguous, an alternative must move the whole tower.
        is_plausible = other.kind != "unfinished" or error.code in ("direction", "disk-column")
        if error.code == "no-source" and extract_words(moves.format.example):
            is_better |= other.legal_move_count > verdict.legal_move_count + 1
            is_plausible = True
        if error.code == "header-order":
            is_better, is_plausible = other.legal_move_count > verdict.legal_move_count, True
        if is_better and is_plausible:
            raise error
    if verdict.kind != "wrong-peg" and (text := find_second_format(moves.format)):
        raise ParseError("second-format", text=text)
