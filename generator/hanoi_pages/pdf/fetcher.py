"""Loads a document's resources: data URLs, and the files of templates/ and content/ only."""

from collections.abc import Callable
from mimetypes import guess_file_type
from typing import NamedTuple
from urllib.parse import unquote, urlsplit
from urllib.request import DataHandler, Request

from hanoi_pages.sources.media import read_sanitized, sanitize_data_urls
from hanoi_pages.sources.overlay import SOURCE_DIRECTORIES, Sources

# The base URL of every document, so that no path of the build machine is written to a PDF.
BASE_URL = "https://sources.invalid/"


class Resource(NamedTuple):
    body: bytes | str
    content_type: str = "application/octet-stream"


type Fetcher = Callable[[str], Resource]


def list_candidate_sources(url: str) -> list[str]:
    """Return the source names that `url` may refer to, in lookup order."""
    path = unquote(urlsplit(url).path)
    return [root + path for root in SOURCE_DIRECTORIES] if url.startswith(BASE_URL) else []


class SourceFetcher:
    """Records source names in `dependencies`. WeasyPrint's fetcher is slow to set up HTTPS."""

    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        self.dependencies: set[str] = set()

    def __call__(self, url: str) -> Resource:
        if url.startswith("data:"):
            response = DataHandler().data_open(Request(url))
            return Resource(response.read(), response.headers["Content-Type"])
        candidates = list_candidate_sources(url)
        name = next((name for name in candidates if name in self._sources), None)
        if name is None:
            raise FileNotFoundError("it is not a file in templates/ or content/")
        self.dependencies.update(candidates)
        content_type = guess_file_type(name)[0] or "application/octet-stream"
        if content_type == "text/css":
            return Resource(sanitize_data_urls(self._sources.read_text(name), name), content_type)
        return Resource(read_sanitized(self._sources.get_path(name), name), content_type)
