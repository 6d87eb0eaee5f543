"""Front matter values are shown as text, never as HTML."""

import pytest
from playwright.sync_api import expect

from tests.support.running import SMALL, run_build, write_file
from tests.support.translating import format_po_file

TEXT = "Week <img src=x> & <b>1</b> &amp; {x}"


def open_teachers_page(browser, directory, front_matter, *arguments):
    write_file(directory / "content/worksheets/own.md", f"---\n{front_matter}\n---\n# Own\n\n## Go")
    result = run_build(directory, *SMALL, "--only=teachers.html", *arguments)
    assert result.returncode == 0, result.stderr
    page = browser.new_page()
    page.set_content((directory / "output/teachers.html").read_text(encoding="utf-8"))
    return page


@pytest.mark.parametrize(("field", "selector"), [("label", ".card h3"), ("shelf", ".shelf h2")])
def test_tags_stay_text(browser, tmp_path, field, selector):
    with open_teachers_page(browser, tmp_path, f"{field}: {TEXT}") as page:
        assert TEXT in [text.strip() for text in page.locator(selector).all_text_contents()]
        expect(page.locator("img[src=x]")).to_have_count(0)


def test_a_label_is_translated(browser, tmp_path):
    write_file(tmp_path / "content/translations/it.po", format_po_file({"Q & A": "D & R"}))
    with open_teachers_page(browser, tmp_path, "label: Q & A", "--language=it") as page:
        expect(page.locator(".card h3", has_text="D & R")).to_have_count(1)
