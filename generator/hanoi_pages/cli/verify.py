"""The `verify` command."""

import os
from collections.abc import Iterator
from glob import glob
from pathlib import Path

import click

from hanoi_pages.cli.puzzle_options import (
    DISK_COUNT,
    format_option,
    goal_option,
    rules_option,
    start_option,
)
from hanoi_pages.errors import InputError
from hanoi_pages.grading import report
from hanoi_pages.grading.errors import ParseError
from hanoi_pages.grading.grader import Verdict, grade_list
from hanoi_pages.grading.parser.peg_names import normalize_name
from hanoi_pages.grading.parser.records import read_chunks
from hanoi_pages.grading.request import Request
from hanoi_pages.puzzle.rules import CLASSIC, MAX_DISKS, Rules, parse_position

FORMATTERS = {"text": report.format_table, "csv": report.format_csv, "json": report.format_json}
SOURCE_SUFFIXES = {".py", ".ipynb", ".java", ".js", ".ts", ".c", ".cpp", ".cs", ".rb", ".go", ".rs"}
# System files, besides those whose names begin with a dot.
IGNORED_NAMES = {"thumbs.db", "desktop.ini", "__macosx", "__pycache__"}

type Result = tuple[str, Verdict | InputError]


@click.command()
@click.argument("paths", metavar="PATH...", nargs=-1, required=True)
@click.option("--disks", type=DISK_COUNT, metavar="N", help="[default: as many as the list uses]")
@start_option
@goal_option
@rules_option
@click.option("--pegs", metavar="S,H,D", help="The list's own names for A, B and C.")
@format_option
def verify(
    paths: tuple[str, ...],
    disks: int | None,
    start: str | None,
    goal: str | None,
    rules: Rules | None,
    pegs: str | None,
    output_format: str,
) -> int:
    """Replay move lists and give verdicts. A PATH is a file, a folder, or - for standard input."""
    request = _parse_options(disks, start, goal, rules, pegs)
    results = [(name, _grade_file(name, request)) for path in paths for name in _expand_path(path)]
    if not results:
        raise InputError(
            f"{report.escape_control_characters(paths[0])}: there are no files in the folder."
        )
    results = _reject_mixed_puzzles(results)
    name, result = results[0]
    if output_format != "text" or paths != (name,):
        rows = [report.Row.from_result(*pair) for pair in results]
        click.echo(FORMATTERS[output_format](rows).encode(), nl=False)
    elif isinstance(result, InputError):
        raise InputError(
            report.escape_control_characters(f"{'<stdin>' if name == '-' else name}: {result}")
        )
    else:
        click.echo("\n".join(report.format_details(result)))
    return max(_get_exit_status(result) for _, result in results)


def _parse_options(
    disks: int | None, start: str | None, goal: str | None, rules: Rules | None, pegs: str | None
) -> Request:
    """Validate the options once, not once for each file."""
    positions = [position for position in (start, goal) if position is not None]
    letters = max((len(position.strip()) for position in positions), default=1)
    if letters > MAX_DISKS:
        raise InputError(f"A position has at most {MAX_DISKS} letters, one a disk.")
    for position in positions:
        parse_position(position, disks or letters, rules or CLASSIC)
    names = () if pegs is None else tuple(name.strip() for name in pegs.split(","))
    peg_count = len((rules or CLASSIC).pegs)
    if names and not peg_count == len(names) == len(set(map(normalize_name, names)) - {""}):
        raise InputError(
            f"--pegs needs {peg_count} different names, with commas between: the goal last."
        )
    return Request(disks, start and start.strip(), goal and goal.strip(), rules, names)


def _expand_path(path: str) -> list[str]:
    """List the files under `path`. Windows shells do not expand patterns such as *.txt."""
    if path == "-":
        return [path]
    matches = [path] if os.path.lexists(path) else sorted(glob(path)) or [path]  # noqa: PTH207
    return [name for match in matches for name in _walk_files(match)]


def _walk_files(name: str) -> Iterator[str]:
    try:
        entries = sorted(os.scandir(name), key=lambda entry: entry.name.casefold())
    except OSError:  # It is a file, or else its row will say what is wrong.
        yield name
        return
    for entry in entries:
        is_ignored = entry.name.startswith((".", "~$")) or entry.name.lower() in IGNORED_NAMES
        if not is_ignored and (entry.is_file() or entry.is_dir(follow_symlinks=False)):
            yield from _walk_files(str(Path(entry)))


def _grade_file(name: str, request: Request) -> Verdict | InputError:
    if Path(name).suffix.lower() in SOURCE_SUFFIXES and Path(name).is_file():
        return ParseError("source-code")
    try:
        with click.open_file(name, "rb") as file:
            return grade_list(read_chunks(file), request)
    except OSError as error:
        return InputError(f"{error.strerror}.")
    except InputError as error:
        return error.with_traceback(None)


def _reject_mixed_puzzles(results: list[Result]) -> list[Result]:
    """A file may state its own puzzle only if every file is graded on that puzzle."""
    if len({result.puzzle for _, result in results if isinstance(result, Verdict)}) < 2:
        return results
    return [
        (name, ParseError("mixed-puzzles", puzzle=report.format_puzzle(result.puzzle)))
        if isinstance(result, Verdict) and result.has_own_puzzle
        else (name, result)
        for name, result in results
    ]


def _get_exit_status(result: Verdict | InputError) -> int:
    return result.exit_status if isinstance(result, InputError) else int(not result.is_solved)
