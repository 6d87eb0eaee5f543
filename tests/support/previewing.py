"""Runs `serve`, and requests files from it."""

import json
import re
import signal
import subprocess
from contextlib import closing, contextmanager, suppress
from datetime import date
from http.client import HTTPConnection, HTTPMessage
from typing import NamedTuple
from urllib.parse import urlsplit

from hanoi_pages.config import Settings
from hanoi_pages.site.selection import select_contents
from hanoi_pages.sources.overlay import Sources
from tests.support.running import COMMAND, ROOT, wait_until

RELOAD_SCRIPT = re.compile(rb'<script src="/\.preview/[^"]*"></script>\Z')


class Response(NamedTuple):
    status: int
    headers: HTTPMessage
    # Without the script that reloads the page.
    body: bytes


@contextmanager
def run_preview_server(directory, *arguments):
    """Yield the URL, which the server prints before it builds anything."""
    with subprocess.Popen(
        [*COMMAND, "serve", "--quiet", "--port", "0", *arguments],
        cwd=directory,
        stdout=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as server:
        try:
            yield server.stdout.readline().split()[1]
        finally:
            server.send_signal(signal.SIGINT)
            with suppress(subprocess.TimeoutExpired):
                server.wait(60)
            server.kill()
    assert server.returncode == 0


def request_path(preview_url, path, headers=None, method="GET"):
    with closing(HTTPConnection(urlsplit(preview_url).netloc, timeout=120)) as connection:
        connection.request(method, path, headers=headers or {})
        response = connection.getresponse()
        return Response(response.status, response.headers, RELOAD_SCRIPT.sub(b"", response.read()))


def read_state(preview_url):
    return json.loads(request_path(preview_url, "/.preview/state").body)


def wait_for_build(preview_url):
    """Return the errors."""
    wait_until(lambda: not read_state(preview_url)["is_building"])
    return read_state(preview_url)["errors"]


def format_small_pdf_config():
    """The settings of a site whose only handouts are the rules card and one worksheet."""
    selection = select_contents(Settings(date(2026, 9, 10), disks=(3,)), Sources(ROOT))
    names = {handout.name for handout in selection.handouts} - {"rules-card", "3-disks"}
    pages = {path.removesuffix(".html") for path in selection.reading_pages}
    return f'disks = "3"\nexclude = {json.dumps(sorted(names | pages))}\n'
