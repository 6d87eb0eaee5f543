from datetime import date
from functools import cache

import pytest
from selectolax.lexbor import LexborHTMLParser

from hanoi_pages.config import Settings
from hanoi_pages.site.artifacts import Page
from hanoi_pages.site.locales import Language
from hanoi_pages.site.sheets import load_sheets_and_plans
from hanoi_pages.sources.overlay import Sources
from hanoi_pages.templating.renderer import Renderer
from tests.support.running import write_file

SETTINGS = Settings(date(2026, 9, 10), disks=tuple(range(1, 16)))


def create_page_renderer(directory):
    """Renders sheets and plans in this process, with nothing of the site around them."""
    write_file(
        directory / "templates/sheet.html",
        '{% set words = text(wording) %}{% include "shared/sheet.html" %}',
    )
    write_file(directory / "templates/plan.html", "<article>{{ text(wording).body }}</article>")
    sources = Sources(directory)
    renderer = Renderer(SETTINGS, sources, [], Language("en"))
    handouts = {handout.name: handout for handout in load_sheets_and_plans(SETTINGS, sources)}

    @cache
    def render_html(name, key):
        handout = handouts[name]
        values = handout.build_context(next(handout.list_editions())) | {"key": key}
        html, *_ = renderer.render(Page(f"{name}.html", f"{handout.kind}.html", values), {})
        return html

    def render_page(name, key=True):
        """Parses afresh each time, because tests modify the tree."""
        return LexborHTMLParser(render_html(name, key))

    render_page.names = [name for name, handout in handouts.items() if handout.kind == "sheet"]
    return render_page


@pytest.fixture(scope="session")
def render_built_in(tmp_path_factory):
    return create_page_renderer(tmp_path_factory.mktemp("built-in"))


@pytest.fixture
def create_renderer(tmp_path):
    def create_renderer(files):
        for name, text in files.items():
            write_file(tmp_path / "content" / name, text)
        return create_page_renderer(tmp_path)

    return create_renderer


@pytest.fixture
def render_custom(create_renderer):
    """The key, or the sheet, that a teacher gets from some Markdown."""
    return lambda markdown, key=True: create_renderer({"worksheets/own.md": markdown})("own", key)
