"""Two builds of a school's site, and a host that can replace one with the other or stop."""

import shutil
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

from tests.support.running import SMALL, build_site, write_file

# Each language of a hosted site has these, and its zip does not.
HOSTED_FILES = {
    "service-worker.js",
    "offline-bundle.bin",
    "manifest.webmanifest",
    "no-network.html",
}
CLUB_PAGE = """# Club

This is build {0}. [Notes](notes/Café%20&%20co.pdf), [unopened](notes/other.pdf) and
[marking](notes/mark-scheme.pdf).
"""
# Resolves to the URLs in all of the origin's caches.
CACHED_URLS = """(async () => {
  const opened = await Promise.all((await caches.keys()).map((name) => caches.open(name)));
  const keys = await Promise.all(opened.map((cache) => cache.keys()));
  return keys.flat().map((key) => key.url);
})()"""
IS_CONTROLLED = "navigator.serviceWorker.controller?.state === 'activated'"
# The build number in the page's text, and the one in its style sheet.
BUILD_NUMBERS = """[
  document.querySelector("main").innerText.match(/build (\\d)/)[1],
  getComputedStyle(document.body).getPropertyValue("--build").trim(),
].join()"""


@pytest.fixture(scope="session")
def builds(tmp_path_factory):
    """By number. Build 2 changes a page, a style sheet and a PDF, and removes old.html."""
    root, directories = tmp_path_factory.mktemp("builds"), {}
    write_file(root / "content/old.md", "# Old\n")
    for number in 1, 2:
        write_file(root / "content/club.md", CLUB_PAGE.format(number))
        write_file(root / "templates/static/css/custom.css", f"body {{ --build: {number} }}")
        for name in "Café & co", "other", "mark-scheme":
            write_file(root / f"content/notes/{name}.pdf", f"%PDF-1.4 build {number}")
        output = build_site(root, *SMALL)
        directories[number] = shutil.copytree(output, root / f"build-{number}")
        (root / "content/old.md").unlink(missing_ok=True)
    return directories


class Handler(SimpleHTTPRequestHandler):
    """Like GitHub Pages, it lets a browser reuse a file for ten minutes. It never compresses."""

    def send_head(self):
        del self.headers["If-Modified-Since"]  # Two builds can be written in the same second.
        if self.path.endswith(self.server.dropped_suffixes):
            return None
        return super().send_head()

    def end_headers(self):
        self.send_header("Cache-Control", "max-age=600")
        super().end_headers()

    def copyfile(self, source, destination):
        self.server.sent_byte_count += destination.write(source.read())

    def log_message(self, *_):
        pass


class Host(ThreadingHTTPServer):
    sent_byte_count = 0
    # A request for such a path gets no response, as if the network had just gone.
    dropped_suffixes = ()

    def __init__(self, directory):
        super().__init__(("127.0.0.1", 0), partial(Handler, directory=directory))
        self.directory = directory
        Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def publish(self, site, sub_path="school/hanoi"):
        """Return the site's URL."""
        link = self.directory / sub_path
        link.parent.mkdir(parents=True, exist_ok=True)
        link.unlink(missing_ok=True)
        link.symlink_to(site)
        return f"http://127.0.0.1:{self.server_port}/{sub_path}/"

    def stop(self):
        self.shutdown()
        self.server_close()

    def handle_error(self, *_):
        """A browser may disconnect during a response."""


@pytest.fixture
def host(tmp_path):
    server = Host(tmp_path / "www")
    yield server
    server.stop()
