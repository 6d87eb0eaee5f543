"""Content is adjusted to fit the page, or the build reports the overflow."""

import re

import pytest
from PIL import Image
from pypdfium2 import PdfDocument, raw

from hanoi_pages.errors import HanoiError
from tests.support import pdfs
from tests.support.running import build_site, get_error_message, run_cli, write_file

MOVE_COUNTS = [f"{2**disks - 1:,}" for disks in range(7, 31)]
LONG_URL = "https://example.org/" + "abcdefghij" * 16
LONG_WORD, LONG_CODE = "Donaudampf" * 14, "total=" + "moves_so_far." * 14 + "end"
STRESS_MARKDOWN = f"""# Stress

## Long table

Row | Name
-|-
{"".join(f"{row} | pupil{row}.\n" for row in range(1, 51))}
## Wide table

Disks | {" | ".join(map(str, range(7, 31)))}
-{"|-" * len(MOVE_COUNTS)}
Moves | {" | ".join(MOVE_COUNTS)}

Site | Visits
-|-
<{LONG_URL}> | 123,456,789

## Screenshot

![A screenshot](/screenshot.png)

## Long words

{LONG_URL} and {LONG_WORD}

```python
{LONG_CODE}
```
"""
PDFS_BY_SOURCE = {
    "lessons/primary-plan.md": ["lesson-primary-plan"],
    "worksheets/stress.md": ["stress-worksheet", "stress-worksheet-large"],
    "history.md": ["booklet"],
}


def shorten_other_chapters(directory):
    """Reduce the booklet's long chapters to a heading, so that it renders quickly."""
    for chapter in "recursion", "without-recursion", "programs", "questions", "64-disks":
        write_file(directory / f"content/{chapter}.md", f"# {chapter}")


@pytest.fixture(scope="module")
def stress_pdfs(tmp_path_factory):
    directory = tmp_path_factory.mktemp("stress")
    for source in PDFS_BY_SOURCE:
        write_file(
            directory / "content" / source,
            STRESS_MARKDOWN.replace("/screenshot", "../" * source.count("/") + "screenshot"),
        )
    shorten_other_chapters(directory)
    Image.new("L", (1080, 2400), 128).save(directory / "content/screenshot.png")
    only = [f"--only=*/{name}.pdf" for names in PDFS_BY_SOURCE.values() for name in names]
    return build_site(directory, "--disks=3", "--paper=letter", *only) / "pdf/letter"


@pytest.mark.parametrize("name", [name for names in PDFS_BY_SOURCE.values() for name in names])
def test_all_content_is_within_the_margins(stress_pdfs, name):
    images = []
    with PdfDocument(stress_pdfs / f"{name}.pdf") as pdf:
        for page in pdf:
            left, top, right, bottom = pdfs.render_negative(page, 4 / pdfs.MM).getbbox()
            assert 17 < left / 4 < right / 4 < 199
            assert 9.5 < top / 4 < bottom / 4 < 270.5
            images += [item.get_bounds() for item in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE])]
    [(left, bottom, right, top)] = images
    assert (right - left) / (top - bottom) == pytest.approx(1080 / 2400, abs=0.01)

    pages = pdfs.read_page_lines(stress_pdfs / f"{name}.pdf")
    lines = [
        line for page in pages for line in page if "Page " not in line and line != "Tower of Hanoi"
    ]
    assert {*MOVE_COUNTS, "123,456,789"} <= set(" ".join(lines).split())
    unbroken = re.sub(r"[\s\u200b]", "", "".join(lines))
    assert all(text in unbroken for text in (LONG_URL, LONG_WORD, LONG_CODE))


@pytest.mark.parametrize("name", [name for names in PDFS_BY_SOURCE.values() for name in names])
def test_a_long_table_starts_under_its_heading_and_repeats_its_header(stress_pdfs, name):
    pages = [
        text
        for text in pdfs.read_page_texts(stress_pdfs / f"{name}.pdf")
        if re.search(r"pupil\d", text)
    ]
    assert len(pages) > 1
    assert re.search("Stress.*Long table Row Name 1 pupil1", pages[0])
    assert all("Row Name" in text for text in pages)
    assert re.findall(r"pupil(\d+)", "".join(pages)) == [str(row) for row in range(1, 51)]


@pytest.mark.parametrize(
    "html",
    [
        '<p style="font-size: 30pt">{}',
        '<table style="table-layout: fixed; width: 60mm"><tr><td>{}<td>next</table>',
        f"<table><tr><td>{{}} {LONG_URL}<td>{LONG_URL * 2}</table>",
        '<table><tr><th colspan="2">Both<tr><td>{0}<td>{0}</table>',
    ],
    ids=["paragraph", "fixed table", "beside long URLs", "below a merged cell"],
)
def test_a_number_is_never_broken(render_pdfs, html):
    a4, _ = render_pdfs(html.format(f"{2**128:,}"))
    assert f"{2**128:,}" in pdfs.read_text(a4).split()


def test_each_part_of_a_split_table_repeats_the_row_headers(render_pdfs):
    cells = "".join(f"<td>{number}" for number in MOVE_COUNTS)
    a4, _ = render_pdfs(f'<table id="wide"><tr><th id="moves">Moves{cells}</table>')
    [parts] = pdfs.read_page_lines(a4)
    rows = [part.split() for part in parts if not part.startswith("Page")]
    assert len(rows) > 1
    assert {row[0] for row in rows} == {"Moves"}
    assert [number for row in rows for number in row[1:]] == MOVE_COUNTS


def format_cells(values, attributes=""):
    return "".join(f"<td {attributes}>{value}" for value in values)


def read_table_rows(path):
    [lines] = pdfs.read_page_lines(path)
    return [line.split() for line in lines if not line.startswith("Page")]


def test_a_merged_cell_is_repeated_in_each_part_that_it_spans(render_pdfs):
    title = f'<tr><th colspan="{len(MOVE_COUNTS)}">Title'
    a4, _ = render_pdfs(f"<table>{title}<tr>{format_cells(MOVE_COUNTS)}</table>")
    rows = read_table_rows(a4)
    assert len(rows) > 2
    assert all(row == ["Title"] for row in rows[::2])
    assert [number for row in rows[1::2] for number in row] == MOVE_COUNTS


@pytest.mark.parametrize("rowspan", [2, 0])
def test_cells_stay_in_their_columns_beside_merged_cells(render_pdfs, rowspan):
    """Columns 0 and 1 span both rows. Each group header spans two numbers."""
    groups = [f"g{index}" for index in range(len(MOVE_COUNTS) // 2)]
    row_headers = format_cells(["Moves", "Both"], f"rowspan={rowspan}")
    a4, _ = render_pdfs(
        "<style>td { text-align: left }</style><table>"
        f"<tr>{row_headers}{format_cells(groups, 'colspan=2')}<tr>{format_cells(MOVE_COUNTS)}"
    )
    words = pdfs.read_words(a4)
    texts = [word.text for word in words]
    assert texts.count("Moves") > texts.count("Both") == 1
    numbers = [word for word in words if word.text in MOVE_COUNTS and word.rect.top < 700]
    assert [word.text for word in numbers] == MOVE_COUNTS
    for index, (_, rect, _) in enumerate(numbers):
        above = [w for w in words if w.text in groups and w.rect.top < rect.top]
        header = [word for word in above if word.rect.left < rect.left + 2][-1]
        assert header.text == groups[index // 2]


def test_a_wide_number_in_a_merged_cell_is_scaled_down_and_not_repeated(render_pdfs):
    number = f"{2**200:,}"
    a4, _ = render_pdfs(
        f'<div style="font-size: 16pt"><table><tr><td colspan=3>{number}<tr><td>1<td>2<td>3'
    )
    assert read_table_rows(a4) == [[number], ["1", "2", "3"]]


def test_a_word_that_spans_many_elements_wraps(render_pdfs):
    a4, _ = render_pdfs("<p>" + "<b>bold</b>plain" * 40)
    assert re.sub(r"[\s\u200b]", "", pdfs.read_text(a4)).count("boldplain") == 40


def test_highlighted_code_wraps_between_numbers(render_pdfs):
    a4, _ = render_pdfs("<pre><code>" + "<b>total</b><i>*</i><b><i>1234567</i></b>" * 40)
    assert re.findall(r"\d+", pdfs.read_text(a4).partition("Page")[0]) == ["1234567"] * 40


def test_a_tall_inline_block_breaks_across_pages(render_pdfs):
    a4, _ = render_pdfs(f'<div style="display: inline-block">{"<p>Row" * 60}</div>')
    assert [text.count("Row") > 10 for text in pdfs.read_page_texts(a4)] == [True, True]


def test_a_long_header_and_footer_enlarge_the_page_margins(render_pdfs):
    text = "WWW MMM " * 20 + "W" * 100
    _, letter = render_pdfs(
        f'<div class="running" data-header="{text}" data-title="{text}"></div>Body'
    )
    words = pdfs.read_words(letter)
    assert min(word.rect.top for word in words) > 10 * pdfs.MM
    assert max(word.rect.bottom for word in words) < 270 * pdfs.MM
    assert max(word.rect.right for word in words) < 198 * pdfs.MM
    [body] = [word for word in words if word.text == "Body"]
    header = "".join(word.text for word in words if word.rect.bottom <= body.rect.top)
    assert header == text.replace(" ", "")


@pytest.mark.parametrize(
    ("style", "reason"),
    [
        ("white-space: nowrap; letter-spacing: 3cm", "runs off the page"),
        ("margin-left: -8mm", "runs off the page"),
        ("position: absolute; top: 250mm", "runs off the page"),
        ("transform: translate(175mm)", "runs off the page"),
        ("width: 200mm; border: solid", "runs off the page"),
        ("width: 200mm; background: #eee", "runs off the page"),
        ("height: 1mm; overflow: hidden", "is cut off"),
        ("width: 5mm; white-space: nowrap; overflow: hidden", "is cut off"),
    ],
)
def test_content_out_of_bounds_is_an_error(render_pdfs, style, reason):
    with pytest.raises(HanoiError, match=f'mine.md: on page 1, .*"Lost words" {reason}'):
        render_pdfs(f'<div style="{style}">Lost words</div>')


def test_content_outside_its_cell_is_an_error(render_pdfs):
    with pytest.raises(HanoiError, match='"Lost" runs out of its cell'):
        render_pdfs(
            '<table><tr><td><span style="position: relative; left: 20mm">Lost</span><td>x</table>'
        )


@pytest.mark.parametrize(
    ("headings", "expected"),
    [
        ("", ""),
        ("<h1>One</h1><h2>Old</h2><h1>Two</h1>", 'in "Two", '),
        ("<h1>One</h1><h2>Old</h2><h3>A <i>new</i> part</h3>", 'in "One", under "A new part", '),
    ],
)
def test_an_overflow_names_the_preceding_headings(render_pdfs, headings, expected):
    with pytest.raises(HanoiError, match=f'on page 1, {expected}the text "Lost" runs off'):
        render_pdfs(f'{headings}<p style="margin-left: -5cm">Lost</p><h1>Later</h1>')


def test_an_overflow_in_the_booklet_names_its_chapter(tmp_path):
    shorten_other_chapters(tmp_path)
    markdown = '# Our history\n\n## Origins\n\n<div style="margin-left: -5cm">Lost</div>'
    write_file(tmp_path / "content/history.md", markdown)
    result = run_cli("--disks=3", "--only=pdf/a4/booklet.pdf", cwd=tmp_path)
    assert 'in "Our history", under "Origins", the text "Lost"' in get_error_message(result, 1)


def test_the_build_names_the_source(tmp_path):
    write_file(
        tmp_path / "content/worksheets/mine.md",
        '# Mine\n\n<div style="margin-left: -5cm">Lost</div>',
    )
    assert "content/worksheets/mine.md" in get_error_message(
        run_cli("--only=*/mine-worksheet.pdf", cwd=tmp_path), 1
    )
