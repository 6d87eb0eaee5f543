"""The `solve` command."""

import errno
import os
import re
import stat
import sys
from collections.abc import Iterable

import click

from hanoi_pages.cli.puzzle_options import (
    DISK_COUNT,
    format_option,
    goal_option,
    rules_option,
    start_option,
)
from hanoi_pages.errors import InputError
from hanoi_pages.puzzle import notation
from hanoi_pages.puzzle.rules import CLASSIC, Rules, count_classic_moves, parse_position
from hanoi_pages.puzzle.solver import Route, find_shortest_route

# About 400 MB as text. Only a pipe gets more, because its reader can stop.
MAX_MOVES = count_classic_moves(24)
MOVE_NUMBER = re.compile(r"[0-9]{1,40}|[0-9]{1,3}([,_ ][0-9]{3}){1,12}")


@click.command()
@click.argument("disks", metavar="N", type=DISK_COUNT)
@start_option
@goal_option
@rules_option
@click.option("--move", metavar="M", help="Print only this move, and the pegs after it.")
@format_option
def solve(
    disks: int,
    start: str | None,
    goal: str | None,
    rules: Rules | None,
    move: str | None,
    output_format: str,
) -> None:
    """Print the shortest solution for N disks."""
    rules = rules or CLASSIC
    start = parse_position(rules.pegs[0] if start is None else start, disks, rules)
    goal = parse_position(rules.goal if goal is None else goal, disks, rules)
    route = find_shortest_route(start, goal, rules)
    number = None if move is None else _parse_move_number(move, route)
    if number is None and route.length > MAX_MOVES and not _is_stdout_pipe():
        raise InputError(
            f"{route.length:,} moves would fill the disk; the limit is {MAX_MOVES:,}. "
            "Ask for one with --move M, or pipe the list into a program such as head."
        )
    try:
        sys.stdout.writelines(_format_route(route, rules, number, output_format))
        sys.stdout.flush()
    except OSError as error:
        # Windows reports a closed pipe as EINVAL.
        if error.errno != errno.EPIPE and not (error.errno == errno.EINVAL and _is_stdout_pipe()):
            raise
        # The reader closed the pipe. Python would flush stdout again at exit, and fail.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _format_route(
    route: Route, rules: Rules, number: int | None, output_format: str
) -> Iterable[str]:
    moves = [route.get_move(number)] if number else route.iter_moves()
    if output_format == "csv":
        return notation.format_csv(moves, number or 1)
    if output_format == "json":
        return notation.format_json(
            moves, route.start, route.goal, route.length, number or 1, rules
        )
    if number:
        pegs = notation.format_peg_lines(route.get_position_after(number), rules)
        return [*notation.format_text(moves), *(f"{line}\n" for line in pegs)]
    return notation.format_text(moves)


def _parse_move_number(text: str, route: Route) -> int:
    if not route.length:
        raise InputError("--move: the start is the goal, so there are no moves.")
    number = int(re.sub(r"\D", "", text)) if MOVE_NUMBER.fullmatch(text.strip()) else 0
    if not 1 <= number <= route.length:
        raise InputError(f"--move must be a whole number from 1 to {route.length:,}.")
    return number


def _is_stdout_pipe() -> bool:
    mode = os.fstat(sys.stdout.fileno()).st_mode
    # Some shells, and Node.js, make their pipes from sockets.
    return stat.S_ISFIFO(mode) or stat.S_ISSOCK(mode)
