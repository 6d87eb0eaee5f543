"""No print template drops what a school adds to a file in parts/."""

import pytest

from tests.support import pdfs
from tests.support.running import ROOT, build_site, get_text, write_file

PDFS_BY_PART = {
    "booklet": ["booklet"],
    "class-set": ["class-set-3-disks", "class-set-3-disks-key"],
    "cutouts": ["cutouts"],
    "four-peg-mat": ["four-peg-mat"],
    "solution-handout": ["3-disks-solution"],
}


def add_markers(source):
    """Rewords every heading, and adds a section before the first ## and after the last."""
    head, *sections = source.split("\n## ")
    sections = [f"Reworded{index} {section}" for index, section in enumerate(sections)]
    parts = [
        head.replace("# ", "# Retitled ", 1),
        "Early\n\nAardvark\n",
        *sections,
        "Late\n\nZebra",
    ]
    markers = ["Retitled", "Early", "Aardvark", "Late", "Zebra"]
    return "\n\n## ".join(parts), markers + [f"Reworded{index}" for index in range(len(sections))]


@pytest.mark.parametrize(("part", "names"), PDFS_BY_PART.items())
def test_added_sections_and_reworded_headings_are_printed(tmp_path, part, names):
    source, markers = add_markers((ROOT / f"content/parts/{part}.md").read_text(encoding="utf-8"))
    write_file(tmp_path / f"content/parts/{part}.md", source)
    write_file(tmp_path / "hanoi.toml", 'disks = 3\npaper = "a4"\nclass_set_size = 2')
    # The booklet's chapters are slow to lay out, and are not under test.
    write_file(
        tmp_path / "templates/print/booklet.html",
        '{% extends "print/booklet.html" %}{% set chapters = [] %}',
    )
    paths = [f"pdf/a4/{name}.pdf" for name in names]
    output = build_site(tmp_path, *(argument for path in paths for argument in ("--only", path)))
    text = " ".join(pdfs.read_text(output / path) for path in paths)
    assert [marker for marker in markers if marker not in text] == []


def test_the_rules_keep_a_schools_headings(create_renderer):
    files = {
        "parts/rules.md": "# Ours\n\nOne\n\n## More\n\nTwo",
        "worksheets/own.md": "{{ rules() }}",
    }
    assert (
        get_text(create_renderer(files)("own").css_first(".rules-in-words")).replace(" ", "")
        == "OursOneMoreTwo"
    )
