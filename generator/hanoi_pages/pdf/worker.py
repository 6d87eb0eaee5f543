"""The functions that run in a worker process."""

import multiprocessing
import os
import pickle
import shutil
import signal
import tempfile
from collections.abc import Callable
from functools import cache
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING

from hanoi_pages.errors import HanoiError
from hanoi_pages.sources.overlay import Sources

if TYPE_CHECKING:
    from hanoi_pages.pdf.renderer import PdfRenderer

MISSING_PANGO = (
    "PDFs need the Pango library, which could not be loaded. Build with --no-pdf, or install it:\n"
    "apt install libpango-1.0-0 libpangoft2-1.0-0 (Debian, Ubuntu), "
    "brew install pango (macOS), or see docs/getting-started.md (Windows)."
)
MISSING_PACKAGE = (
    "PDFs need a Python package that could not be loaded: {}.\n"
    "Install hanoi-pages again, or build with --no-pdf."
)

_sources: Sources


def initialize_worker(sources: Sources, temp_directory: str) -> None:
    global _sources
    _sources = sources
    # WeasyPrint copies fonts to a temporary directory, and a worker exits without deleting it.
    tempfile.tempdir = temp_directory
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_exit_with_parent, args=[temp_directory], daemon=True).start()


def run_job(job: Callable[[], object]) -> Path:
    """Return a file that holds the pickled result.

    If a worker is killed while it sends a large result, the executor waits for the rest forever.
    """
    result = job()
    with tempfile.NamedTemporaryFile(delete=False) as file:
        pickle.dump(result, file)
    return Path(file.name)


def render_pdf(
    name: str, html_path: Path, papers: list[str], versions: list[str]
) -> tuple[dict[str, bytes], set[str]]:
    html = html_path.read_bytes().decode()
    try:
        return _get_renderer().render(name, html, papers, versions)
    except HanoiError:
        raise
    except Exception as error:  # WeasyPrint raises many exception types for unusual markup.
        raise HanoiError(f"{name}: WeasyPrint failed with {error!r}.") from None


def render_pack(
    name: str, cover_path: Path, items_by_paper: dict[str, list[bytes | Path]]
) -> tuple[dict[str, bytes], set[str], int]:
    """Join each paper's PDFs behind the cover. Also return its page count."""
    from hanoi_pages.pdf.assembly import assemble_pack

    covers, source_names = render_pdf(name, cover_path, list(items_by_paper), [])
    cover_html = cover_path.read_bytes().decode()
    packs, page_counts = {}, []
    for paper, items in items_by_paper.items():
        packs[paper], page_count = assemble_pack(cover_html, covers[paper], items)
        page_counts.append(page_count)
    return packs, source_names, max(page_counts)


def render_thumbnail_job(pdf: bytes | Path) -> bytes:
    from hanoi_pages.pdf.previews import render_thumbnail

    return render_thumbnail(pdf)


@cache
def _get_renderer() -> PdfRenderer:
    try:
        from hanoi_pages.pdf.renderer import PdfRenderer
    except ImportError as error:
        raise HanoiError(
            MISSING_PANGO if error.name == "pango" else MISSING_PACKAGE.format(error)
        ) from None
    return PdfRenderer(_sources)


def _exit_with_parent(temp_directory: str) -> None:
    """A build that is killed cannot stop its workers, so each waits for it to exit."""
    if parent := multiprocessing.parent_process():
        parent.join()
        shutil.rmtree(temp_directory, ignore_errors=True)
        os._exit(1)
