"""The options that `build` and `serve` share, and running a build with them."""

import gc
import logging
import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from time import perf_counter
from typing import TYPE_CHECKING

import click

from hanoi_pages.config import CONFIG_FILE, MAX_TOWER_DISKS, Settings, load_settings
from hanoi_pages.i18n.english import format_count
from hanoi_pages.pdf.pool import preload_worker_modules

if TYPE_CHECKING:
    from hanoi_pages.build.pipeline import BuildResult
    from hanoi_pages.output.changes import Changes

MAX_JOBS = 61  # Windows allows no more processes in a pool.
OPTIONS = [
    click.option(
        "--output",
        type=click.Path(path_type=Path),
        metavar="DIR",
        help="[default: output, but a preview has a folder of its own]",
    ),
    click.option(
        "--disks",
        metavar="SPEC",
        help=f"As in 5 or 3,5,8-12, up to {MAX_TOWER_DISKS}.  [default: 3-10]",
    ),
    click.option("--paper", multiple=True, metavar="a4|letter", help="[default: both]"),
    click.option(
        "--language",
        multiple=True,
        metavar="CODE",
        help="As in es. Repeatable: the first is at the top of the folder.  [default: en]",
    ),
    click.option("--no-pdf", is_flag=True, help="Make a site of web pages alone."),
    click.option("--no-keys", is_flag=True, help="Make a site for pupils: no keys or plans."),
    click.option(
        "--only", multiple=True, metavar="GLOB", help="Make just the files that match. Repeatable."
    ),
    click.option("--seed", type=int, metavar="N", help="Picks the class sets.  [default: 1]"),
    click.option("--base-url", metavar="URL", help="Where the site will be hosted."),
    click.option(
        "--jobs",
        type=click.IntRange(1, MAX_JOBS),
        metavar="N",
        help="[default: one a core, up to 8]",
    ),
    click.option(
        "--config",
        type=click.Path(exists=True, dir_okay=False, path_type=Path),
        help=f"[default: {CONFIG_FILE}, if there is one]",
    ),
    click.option("--quiet", is_flag=True, help="Print errors only."),
    click.option(
        "--verbose", is_flag=True, help="Say why each file is built, and how long it took."
    ),
]


def add_build_options[Command: Callable[..., None]](command: Command) -> Command:
    for option in reversed(OPTIONS):
        command = option(command)
    return command


@dataclass(frozen=True)
class BuildOptions:
    disks: str | None
    paper: tuple[str, ...]
    language: tuple[str, ...]
    no_pdf: bool
    no_keys: bool
    only: tuple[str, ...]
    seed: int | None
    base_url: str | None
    jobs: int | None
    config: Path | None
    quiet: bool
    verbose: bool

    @property
    def flags(self) -> dict[str, object]:
        return {
            "disks": self.disks,
            "seed": self.seed,
            "base_url": self.base_url,
            "paper": list(self.paper) or None,
            "languages": list(self.language) or None,
            "keys": False if self.no_keys else None,
        }

    def load_settings(self) -> Settings:
        return load_settings(self.config, self.flags, self.no_pdf)

    def configure_process(self) -> None:
        gc.set_threshold(100_000)  # A build creates little garbage, so collect it rarely.
        _configure_logging(self.verbose)

    def run_build(self, settings: Settings, output: Path) -> None:
        start_time = perf_counter()
        self.configure_process()
        if settings.paper and not (output / "pdf").exists():
            preload_worker_modules()  # No PDF is cached, so this can overlap the next import.
        from hanoi_pages.build.pipeline import build_site

        result = build_site(settings, output, self.only, self.jobs, self._report_progress)
        entry = output / _select_entry_path(result.paths)
        self.report_result(result, output, str(entry), perf_counter() - start_time)

    def report_result(
        self, result: BuildResult, output: Path | None, entry: str, duration: float
    ) -> None:
        paths, changes, warnings = result
        if output and changes:
            for path in changes.orphaned:
                _print_to_stderr(f"Kept {output / path}: you edited it, but the site drops it.")
        if not self.quiet:
            for warning in warnings:
                _print_to_stderr(warning)
            summary = _format_summary(paths) + (_format_changes(changes) if changes else "")
            click.echo(f"Built {summary} in {duration:.1f} s. Open {entry}")

    def _report_progress(self, counts: Iterable[int], total: int) -> None:
        if self.quiet or self.verbose or not sys.stderr.isatty():
            list(counts)
            return
        from tqdm import tqdm  # slow to import, and only a terminal needs it

        with tqdm(desc="Building", total=total, leave=False, unit="file", delay=0.2) as bar:
            for count in counts:
                bar.update(count - bar.n)


class StderrHandler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        _print_to_stderr(self.format(record))


def _configure_logging(is_verbose: bool) -> None:
    logger = logging.getLogger("hanoi_pages")
    logger.handlers = [StderrHandler()]
    logger.setLevel(logging.INFO if is_verbose else logging.WARNING)


def _print_to_stderr(message: str) -> None:
    """Replace control characters, which a file name could otherwise send to the terminal."""
    click.echo("".join(char if char.isprintable() else "?" for char in message), err=True)


def _select_entry_path(paths: list[str]) -> str:
    """The home page, or else a page or a PDF in preference to a file that one of those uses."""
    documents = [path for path in paths if path.endswith((".html", ".pdf"))]
    return "index.html" if "index.html" in paths else min(documents or paths)


def _format_summary(paths: list[str]) -> str:
    pages, pdfs = (sum(path.endswith(suffix) for path in paths) for suffix in (".html", ".pdf"))
    others = format_count(len(paths) - pages - pdfs, "other file")
    return f"{format_count(pages, 'page')}, {format_count(pdfs, 'PDF')} and {others}"


def _format_changes(changes: Changes) -> str:
    removed = f", {len(changes.removed):,} removed" if changes.removed else ""
    return f" ({len(changes.written):,} written{removed})"
