"""Extracts the links from pages and style sheets."""

import posixpath
import re
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote

from selectolax.lexbor import LexborHTMLParser

from hanoi_pages.sources.overlay import read_content

PAGE_SUFFIXES, CSS_SUFFIXES = (".html", ".htm", ".svg"), (".css",)
LINK_SELECTOR = (
    "[href]:not(base), [src], [srcset], [poster], object[data], [style*='('], style, image, use"
)
# The `rel` values with which <link> loads its target.
LOADING_RELATIONS = {"stylesheet", "icon", "preload", "prefetch", "preconnect", "manifest"}
SRCSET = re.compile(r"(?:^|,)\s*(\S*[^\s,])(?:\s+[\d.]+[wx])?\s*(?=,|$)")


class Link(NamedTuple):
    page: str
    url: str
    # The tag that loads the target, or "" for a hyperlink.
    loading_tag: str = ""

    @property
    def target(self) -> str | None:
        """The path within the site, or None for an absolute URL."""
        if self.url[:1] in ("", "?", "#"):
            return self.page
        return _resolve_target(self.page.rpartition("/")[0], self.url)

    @property
    def fragment(self) -> str:
        return unquote(self.url.partition("#")[2])


@cache  # Most pages have the same links.
def _resolve_target(directory: str, url: str) -> str | None:
    if re.match(r"[a-zA-Z][a-zA-Z0-9+.-]*:|/", url):
        return None
    path = unquote(re.split("[?#]", url)[0])
    joined = posixpath.join(directory, path)
    return posixpath.normpath(joined + "index.html" if path.endswith("/") else joined)


class LinkIndex(NamedTuple):
    links: list[Link]
    anchors: frozenset[str] = frozenset()

    def has_fragment(self, fragment: str) -> bool:
        # Browsers know "#top". A fragment such as "#disks=4" is for the page's script.
        return fragment.lower() in ("", "top") or "=" in fragment or fragment in self.anchors


def extract_links(path: str, content: bytes | Path) -> LinkIndex | None:
    """None for a file that is neither a page nor a style sheet."""
    if not path.lower().endswith(PAGE_SUFFIXES + CSS_SUFFIXES):
        return None
    data = read_content(content)
    if path.lower().endswith(CSS_SUFFIXES):
        urls = _extract_css_urls(data.decode(errors="replace"))
        return _create_index(path, ((url, "style") for url in urls), frozenset())
    tree = LexborHTMLParser(data)
    ids = [node.id or "" for node in tree.css("[id]")]
    names = [node.attrs["name"] or "" for node in tree.css("a[name]")]
    pairs = (pair for node in tree.css(LINK_SELECTOR) for pair in extract_node_urls(node))
    return _create_index(path, pairs, frozenset(ids + names))


def _create_index(path: str, urls: Iterable[tuple[str, str]], anchors: frozenset[str]) -> LinkIndex:
    """Omits links that cannot be dead: a move table has many, and a data URL may be large."""
    links = [
        Link(path, url.strip(), loading_tag)
        for url, loading_tag in dict.fromkeys(urls)
        if not (url.startswith("#") and url[1:] in anchors) and not url.startswith("data:")
    ]
    return LinkIndex(links, anchors)


def extract_node_urls(node: Any) -> Iterator[tuple[str, str]]:
    tag, attributes = node.tag, node.attributes
    if url := attributes.get("href") or attributes.get("xlink:href"):
        relations = (attributes.get("rel") or "").lower().split()
        is_loaded = tag in ("image", "use") or (
            tag == "link" and LOADING_RELATIONS & set(relations)
        )
        yield url, tag if is_loaded else ""
    if tag == "a":
        return
    yield from ((url, tag) for url in map(attributes.get, ("src", "poster", "data")) if url)
    yield from ((url, tag) for url in SRCSET.findall(attributes.get("srcset") or ""))
    css = node.text() if tag == "style" else attributes.get("style") or ""
    yield from ((url, "style") for url in _extract_css_urls(css))


def _extract_css_urls(css: str) -> Iterator[str]:
    if re.search(r"url\(|@import|image-set\(", css, re.IGNORECASE):
        import tinycss2  # slow to import, and few style sheets have a URL

        yield from _extract_token_urls(tinycss2.parse_component_value_list(css, skip_comments=True))


def _extract_token_urls(tokens: Iterable[Any], strings_are_urls: bool = False) -> Iterator[str]:
    follows_import = False
    for token in (token for token in tokens if token.type != "whitespace"):
        is_string = token.type == "string"
        if token.type == "url" or (is_string and (follows_import or strings_are_urls)):
            yield token.value
        elif token.type == "function":
            yield from _extract_token_urls(
                token.arguments, token.lower_name.endswith(("url", "image-set"))
            )
        elif token.type.endswith("block"):
            yield from _extract_token_urls(token.content)
        follows_import = token.type == "at-keyword" and token.lower_value == "import"
