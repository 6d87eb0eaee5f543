"""Reports a broken link, with its cause and the source file that contains it."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from hanoi_pages.errors import HanoiError
from hanoi_pages.links.extract import CSS_SUFFIXES, PAGE_SUFFIXES, Link, LinkIndex
from hanoi_pages.sources.overlay import Sources, is_markdown

TEXT_SUFFIXES = (*PAGE_SUFFIXES, *CSS_SUFFIXES, ".po")
PLAYER_TAGS = ("iframe", "video", "audio", "source", "embed", "object")
BARE_DOMAIN = re.compile(r"www\.|([\w-]+\.)+(com|org|net|edu|gov|io|uk|de|fr|es|be)(/|$)", re.I)
EMAIL_ADDRESS = re.compile(r"[^/@]+@[\w-]+(\.[a-z-]+)+$", re.IGNORECASE)


class PageSources(NamedTuple):
    # Empty if the page has no single source file.
    main_name: str
    all_names: list[str]


@dataclass(frozen=True)
class LinkValidator:
    indexes: Mapping[str, LinkIndex]
    page_sources: Mapping[str, PageSources]
    site_paths: Collection[str]
    # The paths that only a site with keys has.
    withheld_paths: Collection[str]
    sources: Sources

    def validate_links(self) -> None:
        for path in sorted(path for path in self.indexes if path.endswith(".html")):
            for link in self.indexes[path].links:
                if error := self._find_error(link):
                    source_name = self._find_source_name(link)
                    raise HanoiError(f"{source_name}: the link to {link.url!r} {error}.")

    def _find_error(self, link: Link) -> str | None:
        if (target := link.target) is None:
            return _find_external_link_error(link)
        if target not in self.site_paths:
            return self._explain_missing_target(link, target)
        is_page = target.endswith(".html") and target in self.indexes
        if not is_page or "#" not in link.url or self.indexes[target].has_fragment(link.fragment):
            return None
        # An override may drop a heading that a built-in page links to. That is not an error.
        is_user_link = self._find_source_name(link) in self.sources.user_names
        return f"points to no heading or id in {target}" if is_user_link else None

    def _explain_missing_target(self, link: Link, target: str) -> str:
        if target in self.withheld_paths:
            return "is for teachers, and this site has no keys: put it within {% if site.keys %}"
        name = PurePosixPath("content", target)
        for source_name in name, name.with_suffix(".md"), *name.parents:
            if reason := self.sources.exclusion_reasons.get(str(source_name)):
                return f"needs {source_name}, which {reason}"
        for path in self.site_paths:
            if path.casefold() == target.casefold():
                return f"must have the letter case of {path}"
        if EMAIL_ADDRESS.match(link.url) and not link.loading_tag:
            return "needs mailto: in front"
        if BARE_DOMAIN.match(link.url) and not link.loading_tag:
            return "needs https:// in front"
        return "is not part of the site: mend the link, or put the file in content/"

    def _find_source_name(self, link: Link) -> str:
        """The source file that contains the link's URL, or else the page's main source."""
        main_name, all_names = self.page_sources[link.page]
        existing = (name for name in all_names if name in self.sources)
        names = [name for name in existing if is_markdown(name) or name.endswith(TEXT_SUFFIXES)]
        # Markdown may have "history.md" for "history.html".
        literals = {link.url, unquote(link.url), link.url.replace(".html", ".md")}
        # A template may compute the prefix, as in "{{ disks }}-disks-key.html".
        suffixes = {"}}" + link.url[index:] for index in range(len(link.url) - len(".html"))}
        for substrings in literals, suffixes:
            for name in names:
                if any(
                    substring.encode() in self.sources.read_bytes(name) for substring in substrings
                ):
                    return name
        return main_name or next(filter(is_markdown, names), link.page)


def _find_external_link_error(link: Link) -> str | None:
    try:
        url = urlsplit(link.url)
    except ValueError:
        return "is not a valid address"
    if url.scheme in ("file", "") and not url.netloc:
        return "is not part of the site: links must be relative"
    if link.loading_tag in PLAYER_TAGS and url.scheme != "data":
        return "embeds a player from another site: make it a link, as in [Watch](https://…)"
    if len(url.scheme) == 1 or (link.loading_tag and url.scheme != "data"):  # "C:" is a drive
        return "is not part of the site: put the file in content/"
    return None
