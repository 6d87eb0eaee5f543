"""Removes a page's links to files that the settings leave out of the site."""

from collections.abc import Container

from selectolax.lexbor import LexborHTMLParser

from hanoi_pages.links.extract import Link

REMOVED_LINKS = "a.button, .links a, nav a"
# A paragraph or list item that only introduces download links.
REMOVED_CAPTIONS = "li:has(> span.links > [data-omitted]), p:has(> span.links > [data-omitted])"


def remove_links(html: str, omitted_paths: Container[str]) -> str:
    """A link in running text becomes plain text. Any other is removed, with its caption."""
    page = LexborHTMLParser(html)
    links = [
        a for a in page.css("a[href]") if Link("", a.attrs["href"] or "").target in omitted_paths
    ]
    if not links:
        return html
    for link in links:
        link.attrs["data-omitted"] = ""
    for node in reversed(page.css(f":is({REMOVED_CAPTIONS}, [data-omitted]:is({REMOVED_LINKS}))")):
        node.decompose()
    for link in page.css("[data-omitted]"):
        link.unwrap(delete_empty=True)
    return page.html or ""
