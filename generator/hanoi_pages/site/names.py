"""The names by which users refer to pages and handouts, in `exclude` and `hanoi-pages copy`."""

import re
from collections.abc import Collection
from difflib import get_close_matches
from urllib.parse import unquote


def get_stem(url: str) -> str:
    """The file name in a URL or a path, in lower case and without its suffix."""
    path = re.split("[?#]", url.strip())[0] if ".html" in url or "://" in url else url.strip()
    file_name = re.split(r"[/\\]", unquote(path))[-1].casefold() or "index"
    return re.sub(r"\.(html|pdf|png|md)$", "", file_name)


def format_suggestions(name: str, names: Collection[str]) -> str:
    """A question that offers the `names` nearest to `name`, followed by a space; or nothing."""
    containing = sorted((other for other in names if name in other), key=lambda n: (len(n), n))
    similar = dict.fromkeys([*containing[:4], *get_close_matches(name, sorted(names))])
    return f"Did you mean {' or '.join(list(similar)[:4])}? " if similar else ""
