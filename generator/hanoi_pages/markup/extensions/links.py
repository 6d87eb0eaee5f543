"""Links bare URLs and email addresses, and accepts file names with spaces as destinations.

The library's own autolinkers end an address at `\\_`, which exporters write for every underscore.
"""

import re
from functools import lru_cache
from types import SimpleNamespace

from markdown_it import MarkdownIt, helpers
from markdown_it.helpers.parse_link_destination import _Result as Destination
from markdown_it.rules_inline import StateInline

BARE_LINK = re.compile(
    r"(?<![^\W_])(?P<url>(?i:(?:https?|ftp)://|www\.)[^\W_][^\s<]*)"
    r"|(?<![\w.+/:\\-])(?P<email>[^\W_](?:[\w.+-]|\\[_.+-])*+@(?:[\w-]|\\[_-])+"
    r"(?:\.[\w-]*[^\W_])++)(?![_-])"
)
TRAILING_PUNCTUATION = "?!.,:;*_~\\'\"’”»>"
BRACKETS = {")": "(", "]": "["}
ESCAPE = re.compile(r"\\([^\w\s]|_)")
# The extension tells "(my file.pdf)" from "(show your working)".
SPACED_FILE_NAME = re.compile(
    r'[^\s()<>"]+(?: [^\s()<>"]+)+\.[a-zA-Z]\w{1,7}(?:#[^\s()]*)?(?=[ )])'
)


def add_link_rules(parser: MarkdownIt) -> None:
    parser.inline.ruler.before("text", "bare_link", _parse_bare_link)
    parser.helpers = SimpleNamespace(  # type: ignore[assignment]
        **vars(helpers) | {"parseLinkDestination": _parse_destination}
    )


def _parse_destination(source: str, start: int, end: int) -> Destination:
    destination = helpers.parseLinkDestination(source, start, end)
    if source[start - 1] == "(" and (match := SPACED_FILE_NAME.match(source, start, end)):
        destination.ok, destination.pos, destination.str = True, match.end(), match[0]
    return destination


def _parse_bare_link(state: StateInline, silent: bool) -> bool:
    """Runs before the `text` rule, which would consume the start of the link."""
    if silent or state.linkLevel or not (links := _find_bare_links(state.src)):
        return False
    terminator = state.md.inline.terminator_re.search(state.src, state.pos)
    text_end = min(terminator.start() if terminator else state.posMax, state.posMax)
    start = next((index for index in range(state.pos, text_end) if index in links), None)
    if start is None:
        return False
    raw_text, scheme = links[start]
    is_bracketed = state.src.startswith(f"<{raw_text}>", max(start - 1, 0))
    text = ESCAPE.sub(r"\1", raw_text).replace("&amp;", "&")
    state.pending = (state.pending + state.src[state.pos : start]).removesuffix("<" * is_bracketed)
    state.push("link_open", "a", 1).attrs = {"href": scheme + text}
    state.push("verbatim_text", "", 0).content = text
    state.push("link_close", "a", -1)
    state.pos = start + len(raw_text) + is_bracketed
    return True


@lru_cache(maxsize=1)
def _find_bare_links(source: str) -> dict[int, tuple[str, str]]:
    """By offset in `source`: each link's text, and the scheme that it lacks."""
    links = {}
    for match in BARE_LINK.finditer(source):
        if match["email"]:
            links[match.start()] = match[0], "mailto:"
        else:
            scheme = "https://" if match[0].lower().startswith("www.") else ""
            links[match.start()] = _trim_punctuation(match[0]), scheme
    return links


def _trim_punctuation(url: str) -> str:
    url = re.sub(r"&\w+;$", "", url).rstrip(TRAILING_PUNCTUATION)
    while url[-1] in BRACKETS and url.count(url[-1]) > url.count(BRACKETS[url[-1]]):
        url = url[:-1].rstrip(TRAILING_PUNCTUATION)
    return url
