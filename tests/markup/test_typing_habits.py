"""What people type by habit or by mistake loses no words, and gives no answer away."""

import pdfplumber
import pytest
from PIL import Image

from tests.support import pdfs
from tests.support.rendering import SHEET
from tests.support.running import (
    MINIMAL,
    SMALL,
    build_site,
    get_cell_texts,
    get_text,
    read_page,
    run_cli,
    write_file,
)


def test_a_row_with_too_many_cells_keeps_its_words(render_body):
    table = render_body("| a | b |\n|---|---|\n| 1 | 2 | 3 |\n| 4 |").css_first("table")
    assert get_cell_texts(table) == [["a", "b"], ["1", "2 | 3"], ["4", ""]]


@pytest.mark.parametrize("comment", ["<!— 63 —>", "<!– 63 –>", "<!-- 63 —>"])
def test_a_comment_whose_hyphens_became_dashes(render_body, comment):
    assert get_text(render_body(f"One {comment} two <!-- 127 --> three", SHEET)) == "One two three"


@pytest.mark.parametrize("tag", ['<video src="a.mp4"/>', '<audio controls src="a.mp3">'])
def test_an_element_left_open_does_not_hide_the_rest(render_body, tag):
    page = render_body(f"{tag}\n\nOne\n\n{tag}\n\nTwo")
    assert [get_text(p) for p in page.css("body > p")] == ["One", "Two"]


def test_a_model_answer_can_cite_a_note_that_only_the_key_shows(render_body):
    markdown = "{% call lines(1) %}Yes[^n] `[^n]` [^0-9]{% endcall %}\n\n[^n]: First\n[^n]: Second"
    assert get_text(render_body(markdown, SHEET, key=True)) == "Yes1 [^n] [^0-9] First↑"
    assert get_text(render_body(markdown, SHEET)) == ""


def test_what_may_scroll_can_be_reached_by_keyboard(render_body):
    page = render_body("| a |\n|---|\n| 1 |\n\n```\ncode\n```")
    assert [box.tag for box in page.css("[tabindex='0']")] == ["table", "pre"]


def test_a_link_may_count_from_the_top_or_from_its_file(tmp_path):
    links = "../club.md#top", "club.md", "mine-plan.md", "a%20b.txt", "../c.txt", "../play.html"
    write_file(tmp_path / f"content/{SHEET}", " ".join(f"[x]({link})" for link in links))
    write_file(tmp_path / "content/club.md", "[x](worksheets/mine.md) [x](lessons/primary.md)")
    for name in "worksheets/mine-plan.md", "worksheets/a b.txt", "c.txt":
        write_file(tmp_path / "content" / name, "Words")

    def get_urls(page):
        output = build_site(tmp_path, *SMALL, "--only", page, "--quiet")
        found = read_page(output / page).css("article a")
        return [link.attrs["href"] for link in found]

    assert get_urls("club.html") == ["mine-worksheet.html", "lesson-primary-worksheet.html"]
    assert get_urls("mine-worksheet.html") == [
        *("club.html#top", "club.html", "mine-plan.html"),
        *("worksheets/a%20b.txt", "c.txt", "play.html"),
    ]
    write_file(tmp_path / "content/a b.txt", "The top comes first")
    assert "a%20b.txt" in get_urls("mine-worksheet.html")


def test_a_link_finds_a_plan_whatever_the_case_of_its_name(tmp_path):
    for name in "Lessons/mine.md", "Lessons/mine-Plan.md":
        write_file(tmp_path / "content" / name, "Words")
    write_file(tmp_path / "content/club.md", "[x](Lessons/mine-Plan.md)")
    output = build_site(tmp_path, *SMALL, "--only", "club.html")
    assert read_page(output / "club.html").css('a[href="lesson-mine-plan.html"]')


def test_a_picture_beside_a_sheet_prints_at_the_size_that_it_is_given(tmp_path):
    markdown = (
        '<img src="a.png" width="96">\n\n![](a.png){: height=48 }\n\n![](a.png){: width=50% }'
    )
    write_file(tmp_path / f"content/{SHEET}", markdown)
    Image.new("RGB", (800, 400)).save(tmp_path / "content/worksheets/a.png")
    path = "pdf/a4/mine-worksheet.pdf"
    with pdfplumber.open(build_site(tmp_path, "--only", path) / path) as pdf:
        sizes = [(round(one["width"]), round(one["height"])) for one in pdf.pages[0].images]
    assert sizes == [(72, 36), (72, 36), (255, 128)]


def test_a_published_markdown_file_is_linked_as_it_is(tmp_path):
    write_file(tmp_path / "hanoi.toml", 'publish = "downloads"')
    write_file(tmp_path / "content/downloads/notes.md", "Notes")
    write_file(tmp_path / "content/club.md", "[n](downloads/notes.md)")
    page = read_page(build_site(tmp_path, "--only", "club.html") / "club.html")
    assert page.css_first("article a").attrs["href"] == "downloads/notes.md"


def test_images_from_word_and_typora_print_at_their_sizes(tmp_path):
    images = '![](.assets/a.png){width="2in"}\n\n<img src=".assets/a.png" style="zoom:25%;">'
    write_file(tmp_path / f"content/{SHEET}", images)
    (tmp_path / "content/worksheets/.assets").mkdir()
    Image.new("RGB", (800, 400)).save(tmp_path / "content/worksheets/.assets/a.png")
    path = "pdf/a4/mine-worksheet.pdf"
    output = build_site(tmp_path, "--only", path, "--only", "mine-worksheet.html")
    with pdfplumber.open(output / path) as pdf:
        assert [round(image["width"]) for image in pdf.pages[0].images] == [144, 150]
    assert (output / "worksheets/dot-assets/a.png").exists()


def test_a_photo_with_no_suffix_loses_its_notes_too(tmp_path):
    write_file(tmp_path / "hanoi.toml", 'publish = "team"')
    (tmp_path / "content").mkdir()
    (notes := Image.Exif())[0x010F] = "Camera"
    Image.new("RGB", (8, 8)).save(tmp_path / "content/team", "JPEG", exif=notes)
    assert b"Camera" not in (build_site(tmp_path, "--only", "team") / "team").read_bytes()


def test_what_is_pasted_or_scanned_can_be_printed(tmp_path):
    write_file(
        tmp_path / f"content/{SHEET}", f"One\u2028two\n\nName: {'_' * 120}\n\n![Scan](a.png)"
    )
    Image.new("I;16", (8, 8), 0x8080).save(tmp_path / "content/a.png")
    path = "pdf/a4/mine-worksheet.pdf"
    output = build_site(tmp_path, "--only", path, "--only", "mine-worksheet.html")
    assert "One two Name:" in pdfs.read_text(output / path)
    with Image.open(output / "a.png") as scan:
        assert scan.getpixel((0, 0)) == 0x80


def test_no_file_is_ignored_or_published_by_its_spelling(tmp_path):
    for name in "#1 fan.md", "~tips.md", "#club.md#", "~$club.md":
        write_file(tmp_path / "content" / name, "Words")
    write_file(tmp_path / "content/later.md", "---\npublished: false\n---\nWords")
    write_file(tmp_path / "templates/screen/Base.html", "Ours")
    assert run_cli(*MINIMAL, cwd=tmp_path).stderr.splitlines() == [
        "Left out content/later.md: it is a draft.",
        "Left out templates/screen/Base.html: "
        "to replace templates/screen/base.html, spell its name exactly.",
    ]
    pages = {path.name for path in (tmp_path / "output").glob("[#~]*")}
    assert pages == {"#1 fan.html", "~tips.html"}
