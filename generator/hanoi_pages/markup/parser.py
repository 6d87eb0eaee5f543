"""Converts Markdown to HTML: markdown-it parses, and Python-Markdown builds and serializes."""

from functools import cache, lru_cache

from markdown import Markdown
from markdown.util import ETX, STX, Registry

from hanoi_pages.markup.adapter import TokenAdapter
from hanoi_pages.markup.extensions.raw_html import close_embeds

# Word processors paste line separators that no font has. STX and ETX delimit stashed HTML.
CHARACTER_REPLACEMENTS = str.maketrans("\v\u2028\u2029", "   ", STX + ETX)


@lru_cache(maxsize=256)
def render_markdown(source: str) -> str:
    """Cached, because with placeholders for their values many pages have the same source."""
    source = source.translate(CHARACTER_REPLACEMENTS).removesuffix("\n") + "\n"
    return close_embeds(_create_converter().reset().convert(source))


@cache
def _create_converter() -> Markdown:
    converter = Markdown()
    converter.parser = TokenAdapter(converter)
    converter.preprocessors, converter.treeprocessors = Registry(), Registry()
    return converter
