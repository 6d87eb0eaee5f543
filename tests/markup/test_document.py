"""A text's title, sections, ids and footnotes."""

import pdfplumber
import pytest
from markupsafe import Markup

from hanoi_pages.markup.dom import parse_html
from hanoi_pages.markup.placeholders import delimit_value
from hanoi_pages.sources.overlay import Sources
from hanoi_pages.templating.navigation import list_navigation_entries
from tests.support.rendering import parse_markdown
from tests.support.running import ROOT, build_site, write_file

PARTS = {"content/parts/top.md": "# Our club\n\nHello", "content/parts/note.md": "Hello"}
STATIC_TITLES = [
    "# Our club",
    "![Us](us.png)\n# Our club #",
    "<!--\n# Old\n-->\n{## # Older #}\n# Our club <!-- new -->",
    '<img src="us.png" alt="">\n# ![Badge](badge.png) Our club',
    "Welcome to\n\nOur club\n========",
    "```\n# code\n```\n> # Quoted\n\n# Our club {: #us }",
    "{% set who = 'club' %}\n# Our {{ who }}",
    "{% set who %}club{% endset %}# Our {{ who }}",
    "{% set n = 1 %}\nOur club\n===",
    "{% include 'parts/top.md' %}",
    "{% include 'parts/note.md' %}\n\n# Our club",
    "\n---\ntitle: Our club\ntags: [a]\n---",
    "---\ntitle: Our {{ 'club' }}\n---",
    "---\ntitle: Other\n---\n# Our club",
    '<div align="center">\n\n# Our club\n\n</div>',
    '<h1 align="center">Our club</h1>',
    "# [Our][us] club\n\n[us]: https://example.org",
]
CONDITIONAL_TITLES = [
    "{% if paper %}\n# Printed\n{% else %}\n# Our club\n{% endif %}",
    "{% include ['absent.md', 'parts/top.md'] %}",
]


@pytest.mark.parametrize("markdown", STATIC_TITLES + CONDITIONAL_TITLES)
def test_a_page_and_the_navigation_have_one_title(render_page, markdown):
    page = render_page(f"{markdown}\n\nWords", files=PARTS)
    assert [title.text().strip() for title in page.css("h1:not(blockquote *)")] == ["Our club"]
    assert not page.css("nav img")
    assert page.css_first('nav a[href="mine.html"]').text().strip() == "Our club"


def get_title_source(directory, markdown):
    for name, text in (PARTS | {"content/mine.md": markdown}).items():
        write_file(directory / name, text)
    entries = list_navigation_entries(Sources(directory))
    return next(entry.title_source for entry in entries if entry.path == "mine.html")


@pytest.mark.parametrize("markdown", [*STATIC_TITLES, "No title"])
def test_title_source_does_not_depend_on_the_body(tmp_path, markdown):
    one, other = (
        get_title_source(tmp_path, f"{markdown}\n\n{body}")
        for body in ("Words", "## More\n\n{{ fewest(3) }}")
    )
    assert one == other


def test_what_stands_above_the_title_is_kept():
    text = parse_markdown("![Us](us.png)\n\n# Club\n\nWords")
    assert parse_html(text.intro).css("img")
    assert text.description == "Words"


def test_every_question_and_no_other():
    markdown = (
        "## Try\n1\n## Try\n2\n## A {: #a }\n## B {: #a }\n## ?\n## ?\n\n> ## Quoted\n\n"
        "- ## Listed\n\n<details>\n\n## Hint\n\n</details>\n\n<!--\n## Old\n-->\nLast\n---"
    )
    sections = parse_markdown(markdown).sections
    assert list(sections) == ["try", "try-1", "a", "a-1", "section", "section-1", "last"]
    assert sections["try-1"].body.striptags() == "2"
    assert sections["section-1"].body.striptags() == "Quoted Listed Hint"


def test_ids_are_githubs(render_page):
    page = render_page("# Our club\n## Règles\n## Правила\n### What's `n` + {{ 1 }}?\n## नियम")
    ids = {element.id for element in page.css("main [id]")}
    assert ids >= {"our-club", "règles", "regles", "правила", "whats-n--1", "नियम"}


def test_a_heading_gives_way_to_the_layout(render_page):
    footer = {"content/parts/footer.md": "### Contact"}
    page = render_page("# Mine\n[Down](#main)\n## Main\n## Contact", files=footer)
    ids = [element.id for element in page.css("[id]")]
    assert len(ids) == len(set(ids))
    assert page.css_first("#main").tag == "main"
    assert page.css_first(page.css_first("main p a").attrs["href"]).text() == "Main"


LISTS = (
    '<ol type="a"><li>Ant<li>Bee</ol><ol type="I" start="4"><li>Four</ol>'
    "<ol reversed><li>Two<li>One</ol>"
)
NOTES = "# T\n## A\nx[^b]\n## B\ny[^a] z[^B]\n\n[^a]: First\n\n    *more*\n[^b]: Second"


def test_footnotes_are_numbered_as_they_are_cited():
    text = parse_markdown(NOTES)
    body = parse_html(text.body)
    assert [mark.text() for mark in body.css("sup")] == ["1", "2", "1"]
    targets = [body.css_first(link.attrs["href"]).text().split() for link in body.css("sup a")]
    assert targets == [["Second↑"], ["First", "more↑"], ["Second↑"]]
    assert text.description == "x"
    for section, number in zip(text.sections.values(), "12", strict=True):
        assert [note.attrs["value"] for note in parse_html(section.body).css("li")] == [number]


def test_on_paper_nothing_links_within_the_site():
    markdown = f"{NOTES}\n\n[In](history.md) [out](https://example.org)"
    body = parse_html(parse_markdown(markdown, on_paper=True).body)
    assert [link.text() for link in body.css("a")] == ["out"]
    assert not body.css("[id]")
    assert body.css_first(".footnotes").text().split() == ["Second", "First", "more"]


def test_a_pdf_numbers_its_lists_and_footnotes_as_typed(tmp_path):
    write_file(
        tmp_path / "content/worksheets/mine.md", f"{NOTES}\n\n7. Seventh\n8. Eighth\n\n{LISTS}"
    )
    path = "pdf/a4/mine-worksheet.pdf"
    with pdfplumber.open(build_site(tmp_path, "--only", path) / path) as pdf:
        lines = pdf.pages[0].extract_text().splitlines()
    assert {"1. Second", "2. First", "7. Seventh", "8. Eighth"} <= set(lines)
    assert {"a. Ant", "b. Bee", "IV. Four", "2. Two", "1. One"} <= set(lines)


def test_the_example_in_the_manual(render_page):
    example = (ROOT / "docs/markdown.md").read_text().split("```")[1].removeprefix("markdown\n")
    main = render_page(example).css_first("main")
    assert "1,023 moves" in main.text()
    assert main.css_first(".task li del").text() == "five"
    assert main.css_first(".alert.tip a").attrs["href"] == "history.html"
    assert "17 minutes" in main.css_first(".footnotes").text()


def test_on_paper_code_keeps_its_text_and_blanks_but_not_its_highlighting():
    blank = delimit_value(Markup('<span class="blank"><span class="answer">1</span></span>'))
    markdown = f"```python\nif n < {blank}:\n    return '<b>'\n```"
    screen, paper = (
        parse_html(parse_markdown(markdown, on_paper=on_paper).body).css_first("code")
        for on_paper in (False, True)
    )
    assert screen.css("span.k")
    assert paper.text() == screen.text() == "if n < 1:\n    return '<b>'\n"
    assert [span.attrs["class"] for span in paper.css("span")] == ["blank", "answer"]
