"""Overrides in the working directory's templates/ and content/."""

import re

import pytest

from tests.support import pdfs
from tests.support.running import (
    ROOT,
    SMALL,
    build_site,
    get_error_message,
    get_text,
    read_page,
    run_build,
    write_file,
)

SQUARE = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"><path d="M0 0h1v1z"/></svg>'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_new_page_is_added_to_navigation(tmp_path, encoding):
    text = "# Our café\r\n\r\n![A tile](pictures/tile.svg) See [history](history.md#names).\r\n"
    write_file(tmp_path / "content/Our Club.md", text.encode(encoding))
    write_file(tmp_path / "content/pictures/tile.svg", SQUARE)
    output = build_site(tmp_path, *SMALL, "--only=play.html", "--only=Our*", "--only=history.html")
    link = read_page(output / "play.html").css_first('nav a[href="Our%20Club.html"]')
    assert get_text(link) == "Our café"
    page = read_page(output / "Our Club.html").css_first("main")
    assert (output / page.css_first("img").attrs["src"]).read_text() == SQUARE
    assert page.css_first("a").attrs["href"] == "history.html#names"


def test_interpolated_value_is_not_parsed_as_markdown(tmp_path):
    write_file(tmp_path / "content/mine.md", '# Mine\n\n1{{ ", " }}2 {{ "*<3>*" }}')
    page = read_page(build_site(tmp_path, "--only", "mine.html") / "mine.html")
    assert page.css_first("main p").text() == "1, 2 *<3>*"


def test_override_can_extend_original(tmp_path):
    layout = '{% extends "screen/reading.html" %}{% block main %}{{ super() }}Ours{% endblock %}'
    write_file(tmp_path / "templates/screen/reading.html", layout)
    write_file(tmp_path / "content/history.md", '{% include "history.md" %}\n\nMore.')
    page = read_page(build_site(tmp_path, *SMALL, "--only", "history.html") / "history.html")
    main_text = get_text(page.css_first("main"))
    assert main_text.startswith("History and legend")
    assert main_text.endswith("Ours")
    assert get_text(page.css("article p")[-1]) == "More."


@pytest.mark.slow
def test_every_markdown_source_can_be_overridden(tmp_path):
    for path in (ROOT / "content").rglob("*.md"):
        write_file(tmp_path / path.relative_to(ROOT), "# Ours\n\nWelcome.")
    result = run_build(tmp_path, "--disks", "3", "--paper", "a4")
    assert result.returncode == 0
    # An override inherits the front matter of the original, and so a quiz's `versions`.
    expected = re.compile(r"no page includes it\.$|-quiz\.md: these versions are the same")
    assert [line for line in result.stderr.splitlines() if not expected.search(line)] == []
    home = read_page(tmp_path / "output/index.html")
    assert get_text(home.css_first("main")).startswith("Ours Welcome.")
    assert home.css('#solutions a[href="3-disks.html"]')


def test_overridden_part_appears_in_pdf_with_image(tmp_path):
    write_file(
        tmp_path / "content/parts/rules.md", "Mind the gap. ![A tile](tile.svg){: width=20 }"
    )
    write_file(tmp_path / "content/tile.svg", SQUARE)
    sheet = build_site(tmp_path, "--only", "pdf/a4/3-disks-key.pdf") / "pdf/a4/3-disks-key.pdf"
    assert "Mind the gap." in pdfs.read_text(sheet)
    assert "A tile" in pdfs.read_alt_texts(sheet)


@pytest.mark.parametrize(
    ("name", "text", "reason"),
    [
        ("content/mine.md", "# Mine\n\n{{ nothing }}", "line 3: 'nothing' is undefined"),
        ("content/mine.md", "# Mine {{ nothing }}", "'nothing' is undefined"),
        ("content/mine.md", "# Mine\n\n{% if %}", "line 3"),
        ("content/mine.md", "[x](absent.html)", "absent.html"),
        ("content/mine.md", "[x](history.md#absent)", "no heading or id"),
        ("content/mine.md", "[x](../secret.txt)", "not part of the site"),
        ("content/mine.md", "![x](https://example.invalid/x.png)", "not part of the site"),
        ("content/parts/footer.md", "[x](/index.html)", "must be relative"),
        ("content/deep/mine.md", "# Mine", "top of content/"),
        ("templates/screen/play.html", "\n{% include 'absent.html' %}", "line 2"),
        ("templates/screen/play.html", "<img src='absent.png'>", "absent.png"),
    ],
)
def test_error_names_source_file(tmp_path, name, text, reason):
    write_file(tmp_path / name, text)
    pages = "--only", "[hmp]*.html"  # includes history, mine and play
    message = get_error_message(run_build(tmp_path, *SMALL, *pages), 1)
    assert name in message
    assert reason in message
    assert not (tmp_path / "output").exists()


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("templates/print/css/cutouts.css", "p { colour: red }", "templates/print/css/cutouts.css"),
        ("templates/print/fonts/SourceSans3-Bold.ttf", "not a font", "templates/print/"),
        ("content/parts/cutouts.md", "![x](absent.png)", "absent.png"),
        ("content/parts/cutouts.md", "![x](file://HERE/x.svg)", "x.svg"),
    ],
)
def test_weasyprint_warning_fails_build(tmp_path, name, text, expected):
    write_file(tmp_path / "x.svg", SQUARE)
    write_file(tmp_path / name, text.replace("HERE", str(tmp_path)))
    assert expected in get_error_message(run_build(tmp_path, "--only", "pdf/a4/cutouts.pdf"), 1)


def test_non_utf8_source_is_refused(tmp_path):
    write_file(tmp_path / "content/mine.md", "# Mine\ncafé".encode("cp1252"))
    assert "content/mine.md, line 2" in get_error_message(run_build(tmp_path, *SMALL), 2)


def test_symlink_outside_working_directory_is_refused(tmp_path):
    write_file(tmp_path / "secret.txt", "secret")
    (tmp_path / "work/content").mkdir(parents=True)
    (tmp_path / "work/content/notes.txt").symlink_to(tmp_path / "secret.txt")
    assert "content/notes.txt" in get_error_message(run_build(tmp_path / "work", *SMALL), 1)
