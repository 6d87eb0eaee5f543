"""Warns about versions of a sheet that have the same questions."""

import re
from collections.abc import Iterable, Iterator, Mapping

from selectolax.lexbor import LexborHTMLParser, LexborNode

from hanoi_pages.i18n.english import format_list
from hanoi_pages.output.manifest import BuiltFile
from hanoi_pages.site.handouts import Handout

# Labels always differ between versions. So do ids and links to them: versions share one page.
IGNORED_ATTRIBUTE = re.compile(r' (?:data-version="|data-footer="|id="|href="#)[^"]*"')


def collect_version_warnings(
    handouts: Iterable[Handout], files: Mapping[str, BuiltFile]
) -> Iterator[str]:
    for handout in handouts:
        if handout.versions == 1 or handout.page not in files:
            continue
        versions_by_content: dict[str, list[str]] = {}
        for sheet in LexborHTMLParser(files[handout.page].read()).css("article[data-version]"):
            version = sheet.attrs["data-version"] or ""
            versions_by_content.setdefault(_serialize_questions(sheet), []).append(version)
        if groups := [format_list(v) for v in versions_by_content.values() if len(v) > 1]:
            yield (
                f"content/{handout.source_file}: these versions are the same: {'; '.join(groups)}. "
                "Give `either` or `random` more choices, or use `random_puzzle`."
            )


def _serialize_questions(sheet: LexborNode) -> str:
    for label in sheet.css(".version"):
        label.decompose()
    return IGNORED_ATTRIBUTE.sub("", sheet.html or "")
