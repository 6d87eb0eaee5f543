"""Times `serve` and `mkdocs serve` as a browser uses them: by the reload channel, then the page."""

import json
import re
import socket
import subprocess
from collections.abc import Callable
from contextlib import contextmanager, suppress
from statistics import median
from time import perf_counter, sleep
from typing import NamedTuple
from urllib.error import URLError
from urllib.request import ProxyHandler, build_opener

from tests.benchmarks.measure import ENVIRONMENT, HANOI, ROOT
from tests.benchmarks.peers import write_mkdocs_site

EDIT_COUNT = 3
PAUSE_SECONDS = 0.7
TIMEOUT_SECONDS = 120
OPENER = build_opener(ProxyHandler({}))


class Preview(NamedTuple):
    url: str
    # Takes the preview's URL and a page's HTML, and returns when that page would reload.
    wait_for_reload: Callable[[str, str], None]

    def time_edits(self, path, file, format_edit):
        """`format_edit` takes the file's original text and a word that the page must then show."""
        original, durations = file.read_text(), []
        for index in range(EDIT_COUNT):
            html, word = fetch_text(self.url + path), f"Edit{file.suffix[1:]}{index}"
            sleep(PAUSE_SECONDS)
            start_time = perf_counter()
            file.write_text(format_edit(original, word))
            while word not in html:
                assert perf_counter() - start_time < TIMEOUT_SECONDS, f"{path} lacks {word}"
                self.wait_for_reload(self.url, html)
                html = fetch_text(self.url + path)
            durations.append(perf_counter() - start_time)
        return median(durations)


def fetch_text(url):
    with OPENER.open(url, timeout=TIMEOUT_SECONDS) as response:
        return response.read().decode()


def wait_for_our_reload(url, html):
    build_id = re.search(r"reload\.js#(\d+)", html)[1]
    state = {"build_id": build_id, "version": ""}
    while state["build_id"] == build_id:
        state = json.loads(fetch_text(f"{url}.preview/state?{state['version']}"))


def wait_for_mkdocs_reload(url, html):
    epoch, request_id = re.search(r"livereload\((\d+), (\d+)\)", html).groups()
    fetch_text(f"{url}livereload/{epoch}/{request_id}")


def find_free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def start_server(command, directory, url):
    """Yields the seconds from the start of the process to its first page."""
    start_time, html = perf_counter(), ""
    with subprocess.Popen(
        command, cwd=directory, env=ENVIRONMENT, stdout=subprocess.DEVNULL
    ) as server:
        try:
            while not html:
                assert server.poll() is None, f"{command} exited with {server.returncode}"
                sleep(0.005)
                with suppress(URLError):
                    html = fetch_text(url)
            yield perf_counter() - start_time
        finally:
            server.terminate()


def append_paragraph(text, word):
    return f"{text}\n{word}\n"


def time_our_preview(directory):
    sheet, config = directory / "content/lessons/middle.md", directory / "hanoi.toml"
    sheet.parent.mkdir(parents=True)
    (ROOT / "content/lessons/middle.md").copy(sheet)
    config.touch()
    port, page = find_free_port(), "lesson-middle-worksheet.html"
    preview = Preview(f"http://127.0.0.1:{port}/", wait_for_our_reload)
    with start_server([*HANOI, "serve", "--port", str(port)], directory, preview.url) as seconds:
        yield "serve, first page", seconds
        yield "serve, sheet saved", preview.time_edits(page, sheet, append_paragraph)
        yield (
            "serve, hanoi.toml saved",
            preview.time_edits(page, config, lambda _, word: f'title = "{word}"'),
        )


def time_mkdocs_preview(directory):
    write_mkdocs_site(directory)
    address = f"127.0.0.1:{find_free_port()}"
    preview = Preview(f"http://{address}/", wait_for_mkdocs_reload)
    command = [ROOT / ".venv-mkdocs/bin/mkdocs", "serve", "--livereload", "-q", "-a", address]
    page, config = directory / "docs/5.md", directory / "mkdocs.yml"
    with start_server(command, directory, preview.url) as seconds:
        yield "MkDocs, first page", seconds
        yield "MkDocs, page saved", preview.time_edits("5/", page, append_paragraph)
        yield (
            "MkDocs, mkdocs.yml saved",
            preview.time_edits("5/", config, lambda _, word: f"site_name: {word}\n"),
        )
