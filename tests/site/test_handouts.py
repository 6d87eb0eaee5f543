"""One Markdown file defines a handout."""

import re
import shutil

import pytest

from tests.support import pdfs
from tests.support.running import (
    MINIMAL,
    PAPERS,
    SMALL,
    build_site,
    get_error_message,
    get_text,
    read_page,
    run_build,
    write_file,
)

EDITIONS = ("worksheet", "worksheet-large", "key")
FRIDAY = """# Friday's puzzle

## Six disks

The fewest moves for six disks is {{ blank(fewest(6)) }}. <!-- answer: sixty-three -->

## What next?

{{ board("BAC") }}

{% call lines(2) %}The model answer, which only the key shows.{% endcall %}
"""


def read_shelves(output):
    page = read_page(output / "teachers.html")
    return {
        get_text(s.css_first("h2")): list(map(get_text, s.css(".card h3")))
        for s in page.css(".shelf")
    }


def test_one_source_builds_every_edition(site, tmp_path):
    shutil.copytree(site, tmp_path / "output")
    write_file(tmp_path / "content/worksheets/Friday #1.md", FRIDAY)
    output = build_site(tmp_path, "--only", "*Friday*", "--only", "teachers.html")
    sheet, key = (output / f"Friday #1-{kind}.html" for kind in ("worksheet", "key"))
    assert [get_text(answer) for answer in read_page(key).css(".answer")] == [
        "63",
        "The model answer, which only the key shows.",
    ]
    assert not re.search(r"model answer|sixty", sheet.read_text())
    # Numbers in the attributes of a drawing are coordinates.
    page = read_page(sheet)
    for shape in page.css("svg, svg *"):
        for name in shape.attributes.keys() - {"aria-label"}:
            del shape.attrs[name]
    assert "The fewest moves for six disks" in page.html
    assert not re.search(r"\b63\b", page.html)
    for paper in PAPERS:
        printed = {k: pdfs.read_text(output / f"pdf/{paper}/Friday #1-{k}.pdf") for k in EDITIONS}
        assert all("Friday’s puzzle" in text for text in printed.values())
        assert [kind for kind, text in printed.items() if "63" in text] == ["key"]
    (card,) = read_page(output / "teachers.html").css("#own-sheets .card")
    assert get_text(card.css_first("h3")) == "Friday’s puzzle"
    assert card.css_first("img").attrs["src"] == "thumbnails/Friday%20%231-worksheet.png"
    assert len({link.attrs["href"] for link in card.css("a")}) == 3 + 2 * len(EDITIONS)


def test_front_matter_sets_shelf_age_and_order(tmp_path):
    files = {
        "worksheets/a.md": "---\nshelf: Year 7\norder: 2\nage: 11-12\n---\n# Second",
        "Lessons/b.MD": "---\nshelf: year 7\norder: 1.5\n---\n# First",
        "Lessons/b-Plan.md": "# How to teach it",
        "worksheets/c.md": "---\nshelf: Primary\norder: 0\nlabel: Starter\n---\n# Warm up",
        "worksheets/d.md": "---\nshelf: <b>Chess</b> club\n---\nNo title",
        "teachers.md": '{% include "teachers.md" %}\n\n## Year 7\n\n## Borrowing\n\nAsk us.',
    }
    for name, text in files.items():
        write_file(tmp_path / "content" / name, text)
    output = build_site(tmp_path, *SMALL, "--only", "teachers.html", "--only", "lesson-b-*")
    shelves = read_shelves(output)
    assert shelves["Year 7"] == ["First", "Lesson plan", "Second Age 11–12"]
    assert shelves["Ages 7 to 11"][:2] == ["Starter", "Worksheet"]
    assert (shelves["<b>Chess</b> club"], shelves["Borrowing"]) == (["D"], [])
    assert "Our own sheets" not in shelves
    assert get_text(read_page(output / "lesson-b-plan.html").css_first("h1")) == "How to teach it"


def test_override_inherits_shelf_and_order(tmp_path):
    write_file(tmp_path / "content/lessons/middle.md", "# Ours")
    assert (
        read_shelves(build_site(tmp_path, *SMALL, "--only", "teachers.html"))["Ages 11 to 14"][0]
        == "Worksheet"
    )


@pytest.mark.parametrize(
    ("name", "text", "reason"),
    [
        ("lessons/Primary.md", "# Mine", "content/lessons/primary.md"),
        ("worksheets/lesson-middle.md", "# Mine", "`hanoi-pages copy lesson-middle`"),
        ("worksheets/3-disks.md", "# Mine", "content/worksheets/small.md"),
        ("lesson-primary-key.md", "# Mine", "content/lessons/primary.md"),
        ("Index.md", "# Mine", "content/index.md"),
        ("3-disks.md", "# Mine", "a built-in file"),
        ("What next?.md", "# Mine", "Windows cannot unpack"),
        ("aux.md", "# Mine", "Windows cannot unpack"),
        ("a:b.md", "# Mine", "Windows cannot unpack"),
        ("worksheets/1\\2.md", "# Mine", "Windows cannot unpack"),
        ("worksheets/mine.md", "---\norder: first\n---", "order must be a number"),
        ("worksheets/mine.md", "---\nfor_towers: 99\n---", "1 to 15"),
    ],
)
def test_invalid_name_or_front_matter_is_reported(tmp_path, name, text, reason):
    write_file(tmp_path / "content" / name, text)
    message = get_error_message(run_build(tmp_path, *SMALL), 1)
    assert f"content/{name}" in message
    assert reason in message


def test_unused_markdown_is_reported(tmp_path):
    ignored = ["lessons/mine-plan.md", "worksheets/year7/mine.md", "parts/Rules.md"]
    for name in ignored:
        write_file(tmp_path / "content" / name, "# Mine")
    write_file(tmp_path / "content/parts/motto.md", "Be kind.")
    write_file(tmp_path / "content/club.md", '{% include "parts/motto.md" %}')
    lines = run_build(tmp_path, *MINIMAL).stderr.splitlines()
    assert sorted(line.split()[2] for line in lines) == sorted(f"content/{n}:" for n in ignored)


def test_worksheet_has_no_link_to_answers(site):
    worksheets = list(site.glob("*-worksheet.html"))
    assert worksheets
    for path in worksheets:
        links = [link.attrs["href"] for link in read_page(path).css("a[href]")]
        assert not [a for a in links if re.search(r"key|plan|solution|teachers|disks\.html", a)]
