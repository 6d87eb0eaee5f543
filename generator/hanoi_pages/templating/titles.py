"""Finds the least of a Markdown template that determines its title, without rendering it.

Every page's navigation shows every title. Depending on this excerpt alone, and not on the whole
file, lets one page be reworded without rebuilding the others.
"""

import re
from collections.abc import Callable
from typing import NamedTuple

from hanoi_pages.sources.front_matter import HTML_COMMENT
from hanoi_pages.sources.overlay import ORIGINAL
from hanoi_pages.templating.exported_fields import EXPORTED_FIELDS

# Returns the template source of a name such as "history.md", or None if there is no such file.
type SourceReader = Callable[[str], str | None]

# A code span comes first, so that no comment starts inside one.
NOT_TEXT = re.compile(
    rf"(?P<span>`[^`\n]+`)|^[ >]*(?P<fence>```+|~~~+).*?^[ >]*(?P=fence)|<pre\b.*?</pre>"
    rf"|\{{#[#\s].*?#\}}|%%.*?%%|{HTML_COMMENT}"
    r"|\{%\W*(?P<block>macro|set(?=[^=%]*%\}))\b.*?\{%\W*end(?P=block).*?%\}|\{%.*?%\}",
    re.DOTALL | re.MULTILINE,
)
TITLE = re.compile(
    r"^ ?#[ \t]+\S.*|(?:\A|(?<=\n\n)|(?<=\A\n))(?:[^\s>].*\n)+ {0,3}=+ *$|^.*<h1(?s:.*?)</h1>.*",
    re.IGNORECASE | re.MULTILINE,
)
BLOCK_START = re.compile(r"\{%\W*(if|for|call|filter|with|block|raw)\b")
BLOCK_END = re.compile(r"\{%\W*end")
INCLUDE = re.compile(r"""\{%\W*include\b\s*(?:["']([^"']+)["']\W*$)?""")
TEMPLATE_SYNTAX = re.compile(r"\{[{%#]|<!|%%|\$|\\[(\[]")
TITLE_ASSIGNMENT = re.compile(rf"\{{% set {EXPORTED_FIELDS['title']} %\}}.*?\{{% endset %\}}")
# A link or a footnote reference in a title needs the line that defines it.
DEFINITION = re.compile(r"^ {0,3}\[[^\]\n]+\]:.*", re.MULTILINE)


class Excerpt(NamedTuple):
    source: str
    has_heading: bool


def has_template_syntax(source: str) -> bool:
    return bool(TEMPLATE_SYNTAX.search(source))


def extract_title_source(read_source: SourceReader, name: str) -> str:
    return _extract_excerpt(read_source, (name,)).source


def _extract_excerpt(read_source: SourceReader, include_chain: tuple[str, ...]) -> Excerpt:
    """For the last file of `include_chain`."""
    source = read_source(include_chain[-1]) or ""
    title = TITLE.search(NOT_TEXT.sub(_mask_match, source))
    title_end = title.end() if title else len(source)
    depth, has_includes = 0, False
    for tag in (tag for tag in NOT_TEXT.finditer(source) if tag.start() < title_end):
        depth += bool(BLOCK_START.match(tag[0])) - bool(BLOCK_END.match(tag[0]))
        if include := INCLUDE.match(tag[0]):
            has_includes = True
            if not depth and _includes_heading(read_source, include_chain, include[1]):
                return Excerpt(source[: tag.end()], has_heading=True)
    if depth or (has_includes and not title):
        return Excerpt(source, has_heading=False)
    if not title:
        return Excerpt("".join(TITLE_ASSIGNMENT.findall(source)), has_heading=False)
    heading = source[source.rfind("\n", 0, title.start()) + 1 : title_end]
    definitions = "\n\n".join(["", *DEFINITION.findall(source)]) if "[" in heading else ""
    is_independent = not has_includes and not has_template_syntax(heading)
    return Excerpt((heading if is_independent else source[:title_end]) + definitions, True)


def _includes_heading(
    read_source: SourceReader, include_chain: tuple[str, ...], included_name: str | None
) -> bool:
    name = ORIGINAL + include_chain[-1] if included_name == include_chain[-1] else included_name
    if not name or name in include_chain:
        return False
    return _extract_excerpt(read_source, (*include_chain, name)).has_heading


def _mask_match(match: re.Match[str]) -> str:
    """Keeps every offset. A tag at the start of a line may be followed by a heading."""
    starts_line = match.string[match.start() - 1 : match.start()] in ("", "\n")
    return match["span"] or ("\n" if starts_line else " ") * len(match[0])
