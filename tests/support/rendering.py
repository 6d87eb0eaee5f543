"""Fixtures that render Markdown in-process, in a working directory of their own."""

from dataclasses import replace
from datetime import date

import pytest
from selectolax.lexbor import LexborHTMLParser

from hanoi_pages.config import Settings
from hanoi_pages.markup.document import ParseOptions, parse_document
from hanoi_pages.site.artifacts import Page
from hanoi_pages.site.locales import load_languages
from hanoi_pages.sources.overlay import Sources
from hanoi_pages.templating.navigation import list_navigation_entries
from hanoi_pages.templating.renderer import Renderer
from tests.support.running import write_file

SETTINGS = Settings(date(2026, 9, 10))
SHEET = "worksheets/mine.md"


def parse_markdown(markdown, **options):
    """With no Jinja."""
    return parse_document(markdown, "mine.md", {}, ParseOptions(**options))


@pytest.fixture
def render_page(tmp_path):
    """Renders the page that `template` makes of a Markdown file."""

    def render_page(
        markdown,
        name="mine.md",
        template="screen/reading.html",
        files=None,
        settings=None,
        **values,
    ):
        for path, text in {f"content/{name}": markdown, **(files or {})}.items():
            write_file(tmp_path / path, text)
        sources, settings = Sources(tmp_path), replace(SETTINGS, **settings or {})
        (language,) = load_languages(settings, sources)
        renderer = Renderer(settings, sources, list_navigation_entries(sources), language)
        html, *_ = renderer.render(Page("mine.html", template, {"wording": name, **values}), {})
        return LexborHTMLParser(html)

    return render_page


@pytest.fixture
def render_body(render_page):
    """Renders the body of a Markdown file, with no layout round it."""

    def render_body(markdown, name="parts/mine.md", files=None, **values):
        layout = {"templates/bare.html": "{{ text(wording).body }}"}
        return render_page(markdown, name, "bare.html", layout | (files or {}), **values).body

    return render_body
