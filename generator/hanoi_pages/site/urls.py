"""Resolves a URL in Markdown, which may be relative to the site's root or to its own file."""

import re
from collections.abc import Callable
from urllib.parse import quote

from hanoi_pages.links.extract import Link
from hanoi_pages.site.handouts import WORKSHEET
from hanoi_pages.site.sheets import PLAN, get_sheet_name
from hanoi_pages.sources.discovery import unhide_path
from hanoi_pages.sources.overlay import is_markdown


def resolve_url(url: str, name: str, has_source: Callable[[str], bool]) -> str:
    """For a URL in content/`name`. `has_source` takes names such as content/a.png."""
    from_root, from_file = (Link(page, url).target for page in ("", name))
    if not from_root or not from_file:
        return url
    path = _get_output_path(_select_target(url, from_root, from_file, has_source))
    return url if path == from_root else quote(path) + re.sub(r"^[^?#]*", "", url)


def _select_target(
    url: str, from_root: str, from_file: str, has_source: Callable[[str], bool]
) -> str:
    candidates = dict.fromkeys([from_root, from_file, *map(unhide_path, (from_root, from_file))])
    # Asking about a file makes it a dependency, so a sole candidate is taken on trust.
    for candidate in candidates if len(candidates) > 1 else ():
        if has_source(f"content/{candidate}"):
            return candidate
    # It may be a file that the build generates, as in ../play.html.
    return from_file if url.startswith("../") and not from_file.startswith("../") else from_root


def _get_output_path(path: str) -> str:
    """Markdown in any other subdirectory is a download, and keeps its name."""
    if (sheet_name := get_sheet_name(path)) is not None:
        return sheet_name + ("" if sheet_name.endswith(PLAN) else WORKSHEET) + ".html"
    return f"{path.rpartition('.')[0]}.html" if is_markdown(path) and "/" not in path else path
