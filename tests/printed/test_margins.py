"""Checks the name line and the machine-made notice, which PDFs print in their margins."""

import pytest

from tests.support import pdfs
from tests.support.running import run_build, write_file

TWO_PAGES = "# Long\n\n## One\n\n{{ lines(20) }}\n\n## Two\n\n{{ lines(20) }}"


def build_pdfs(directory, pattern):
    assert run_build(directory, "--paper", "a4", "--only", pattern).returncode == 0
    output = directory / "output"
    return {path.stem: pdfs.read_page_texts(path) for path in output.glob(pattern)}


@pytest.mark.parametrize("header", ["Our School", "A school with a long header, " * 3])
def test_each_page_of_each_version_has_one_name_line(tmp_path, header):
    write_file(tmp_path / "hanoi.toml", f'header = "{header}"')
    write_file(tmp_path / "content/worksheets/long.md", f"---\nversions: 2\n---\n{TWO_PAGES}")
    texts = build_pdfs(tmp_path, "pdf/a4/long-*.pdf")
    assert [page.count("Name") for page in texts["long-worksheet"]] == [1, 1, 1, 1]
    assert texts["long-worksheet-large"][1].count("Name _") == 1
    assert "Name _" not in " ".join(texts["long-key"])


def test_a_translated_key_and_plan_say_that_they_are_machine_made(tmp_path):
    write_file(tmp_path / "hanoi.toml", 'languages = ["en", "de"]')
    texts = build_pdfs(tmp_path, "de/pdf/a4/one-way-[kpw]*[ynt].pdf")
    assert {name: "maschinell erstellt" in pages[0] for name, pages in texts.items()} == {
        "one-way-key": True,
        "one-way-plan": True,
        "one-way-worksheet": False,
    }
