"""Rewrites the URLs in a page, when the page or its targets are in another directory."""

import re
from collections.abc import Callable, Container

from selectolax.lexbor import LexborHTMLParser

from hanoi_pages.links.extract import LINK_SELECTOR, Link, extract_node_urls

SINGLE_URL_ATTRIBUTES = ("href", "xlink:href", "src", "poster", "data")
MULTIPLE_URL_ATTRIBUTES = ("srcset", "style")


def rewrite_shared_urls(
    html: str, page_path: str, language_directory: str, site_paths: Container[str]
) -> str:
    """Prefix "../" to the URLs of shared files, which are outside `language_directory`."""

    def rewrite_url(url: str) -> str:
        target = Link(page_path, url).target or ""
        is_shared = target.startswith(language_directory) and target not in site_paths
        return f"../{url}" if is_shared else url

    rewrite_urls(page := LexborHTMLParser(html), rewrite_url)
    return page.html or ""


def rewrite_urls(page: LexborHTMLParser, rewrite_url: Callable[[str], str]) -> None:
    for node in page.css(LINK_SELECTOR):
        for old_url in {url.strip() for url, _ in extract_node_urls(node)}:
            if (new_url := rewrite_url(old_url)) == old_url:
                continue
            for name, value in node.attributes.items():
                if value and name in SINGLE_URL_ATTRIBUTES and value.strip() == old_url:
                    node.attrs[name] = new_url
                elif value and name in MULTIPLE_URL_ATTRIBUTES:
                    node.attrs[name] = _replace_url(value, old_url, new_url)
            if node.tag == "style" and node.first_child:
                node.first_child.replace_with(_replace_url(node.text(), old_url, new_url))


def _replace_url(text: str, old_url: str, new_url: str) -> str:
    pattern = rf"""(?<![^\s,("']){re.escape(old_url)}(?![^\s,)"'])"""
    return re.sub(pattern, lambda _: new_url, text)
