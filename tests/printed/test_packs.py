"""Reads each pack's cover back, and compares it with the pages behind it."""

import re
from math import ceil

import pikepdf
import pytest
from pypdfium2 import PdfDocument

from tests.support import pdfs
from tests.support.duplex import BLANK_NOTICE, read_version_texts
from tests.support.print_quality import check_painted_bounds, check_words
from tests.support.running import (
    LEVELS,
    PAPERS,
    SMALL,
    build_site,
    get_error_message,
    get_text,
    read_page,
    run_build,
    write_file,
)

ROW = re.compile(
    r"(\d+)(?:–(\d+))? (Each pupil gets one version|Each pupil|Each pair|Pupils who need support"
    r"|The teacher|Spare) (\d+) (\d+)\b"
)


def read_cover_rows(path):
    """Return each row's page texts, audience and copies, after checking its count of sheets."""
    texts = pdfs.read_page_texts(path)
    cover = " ".join(texts[: min(list(pdfs.read_bookmarks(path).values())[1:]) - 1])
    rows, total = [], 0
    for first, last, audience, copy_count, sheet_count in ROW.findall(cover):
        pages = texts[int(first) - 1 : int(last or first)]
        assert int(first) % 2 == 1
        assert int(sheet_count) == int(copy_count) * ceil(len(pages) / 2)
        total += int(sheet_count)
        rows.append((pages, audience, int(copy_count)))
    assert f"Sheets of paper in all {total}" in cover
    return rows


def check_contents(path, names):
    """The pack has only the pages of the PDFs `names`, where its cover and bookmarks say."""
    rows = read_cover_rows(path)
    items = [pdfs.read_page_texts(path.with_name(f"{name}.pdf")) for name in names]
    assert [pages for pages, *_ in rows] == items
    texts = pdfs.read_page_texts(path)
    _, *starts = pdfs.read_bookmarks(path).values()
    assert [texts[start - 1] for start in starts] == [pages[0] for pages in items]
    for start, next_start, pages in zip(starts, [*starts[1:], len(texts) + 1], items, strict=True):
        assert all(BLANK_NOTICE in text for text in texts[start - 1 + len(pages) : next_start - 1])
    return [(audience, copy_count) for _, audience, copy_count in rows]


@pytest.mark.parametrize("level", LEVELS)
def test_a_level_has_its_week_in_two_packs(site, level):
    sheets = [f"lesson-{level}{suffix}" for suffix in ("", "-support", "-homework", "-quiz")]
    *names, quiz = (f"{sheet}-worksheet" for sheet in sheets)
    pack = site / f"pdf/a4/pack-{level}.pdf"
    assert check_contents(pack, [*names, f"{quiz}-a", f"{quiz}-b", "cutouts"]) == [
        ("Each pupil", 32),
        ("Pupils who need support", 8),
        ("Each pupil", 32),
        *[("Each pupil gets one version", 16)] * 2,
        ("Each pair", 16),
    ]
    assert "Answer key" not in pdfs.read_text(pack)
    keys = [f"lesson-{level}-plan", *(f"{sheet}-key" for sheet in sheets)]
    assert check_contents(pack.with_stem(f"pack-{level}-key"), keys) == [("The teacher", 1)] * 5


def test_the_other_packs(site):
    clubs = ["four-pegs", "neighbours", "one-way"]
    sheets = [*(f"{club}-worksheet" for club in clubs), "cutouts", "four-peg-mat"]
    check_contents(site / "pdf/letter/pack-other-rules.pdf", sheets)
    check_contents(site / "pdf/letter/pack-programming.pdf", ["assignment-worksheet"])
    subjects = [*(f"{disks}-disks" for disks in range(3, 11)), *clubs]
    check_contents(site / "pdf/letter/pack-solutions.pdf", [f"{s}-solution" for s in subjects])


def test_covers_are_well_set_on_both_papers(site):
    for paper, size in zip(PAPERS, (pdfs.A4, pdfs.LETTER), strict=True):
        path = site / f"pdf/{paper}/pack-middle.pdf"
        assert set(pdfs.read_page_sizes(path)) == {size}
        with PdfDocument(path) as pdf:
            assert pdf.get_metadata_value("Title") == "Ages 11 to 14 · Class pack"
            assert (pdfs.get_language(pdf), pdf.is_tagged()) == ("en", False)
            check_words(pdfs.extract_words(pdf[0]), 11)
            check_painted_bounds(pdf[0])


def test_a_schools_shelf_is_counted_for_its_class(tmp_path):
    write_file(tmp_path / "hanoi.toml", "class_set_size = 7\nkeys = false")
    for name, fields in ("a", "versions: 3"), ("b", "versions: 5"), ("c", "cutouts: 8"):
        text = (
            f"---\nshelf: Solutions\n{fields}\n---\n# <R & D> {name}\n\n{{{{ version | default }}}}"
        )
        write_file(tmp_path / f"content/worksheets/{name}.md", text.replace("<", r"\<"))
    output = build_site(tmp_path, "--paper", "a4", "--only", "pdf/a4/pack-solutions-*")
    (pack,) = output.glob("pdf/a4/pack-*")
    rows = read_cover_rows(pack)
    assert [copy_count for *_, copy_count in rows] == [3, 2, 2, 2, 1, 7, 4]
    printed = [[text for text in pages if BLANK_NOTICE not in text] for pages, *_ in rows[3:5]]
    versions = [text for (text,) in read_version_texts(pack.with_stem("b-worksheet")).values()]
    assert printed == [versions[:2], versions[2:]]
    assert "<R & D> b A–E" in pdfs.read_bookmarks(pack)
    assert "(8 disks)" in rows[-1][0][0]


def test_a_plan_for_the_sheets_of_towers_is_in_the_pack_of_its_shelf(tmp_path):
    files = {"a": "# A", "small": "---\nfor_towers: 1-5\n---\n# Small", "small-plan": "# Plan"}
    for name, text in files.items():
        write_file(tmp_path / f"content/worksheets/{name}.md", text)
    name = "pdf/a4/pack-own-sheets-key.pdf"
    check_contents(build_site(tmp_path, "--only", name) / name, ["a-key", "small-plan"])


def test_each_plan_is_named_and_precedes_its_own_key(tmp_path):
    for name in "ab":
        write_file(tmp_path / f"content/worksheets/{name}.md", f"# Sheet {name}")
        write_file(tmp_path / f"content/worksheets/{name}-plan.md", f"# Teaching {name}")
    name = "pdf/a4/pack-own-sheets-key.pdf"
    pack = build_site(tmp_path, "--only", name) / name
    check_contents(pack, ["a-plan", "a-key", "b-plan", "b-key"])
    assert re.findall(r"Teaching \w", pdfs.read_page_texts(pack)[0]) == ["Teaching a", "Teaching b"]


def test_page_numbers_allow_for_a_long_cover(tmp_path):
    write_file(tmp_path / "templates/static/css/custom.css", ".cover tbody tr { height: 150mm }")
    for name in "abc":
        write_file(tmp_path / f"content/worksheets/{name}.md", f"# Sheet {name}")
    name = "pdf/a4/pack-own-sheets.pdf"
    pack = build_site(tmp_path, "--only", name) / name
    check_contents(pack, [f"{name}-worksheet" for name in "abc"])
    assert pdfs.read_bookmarks(pack)["Sheet a"] == 5


def test_invalid_cutouts_are_reported(tmp_path):
    write_file(tmp_path / "content/worksheets/a.md", "---\ncutouts: 6\n---\n# A")
    assert "cutouts must be 5 or 8" in get_error_message(run_build(tmp_path, *SMALL), 1)


def test_a_plan_links_to_its_handouts_by_the_names_on_their_cards(site):
    def list_materials(name):
        items = read_page(site / f"{name}-plan.html").css(".materials li")
        return {get_text(item.css_first("a")): item.css("a")[1].attrs["href"] for item in items}

    cards = {
        card.css_first("h3").text(deep=False).strip(): card.css_first("a").attrs["href"]
        for card in read_page(site / "teachers.html").css("#middle .card, #kit .card")
    }
    names = ["Worksheet", "Support", "Homework", "Quiz", "Cut-outs"]
    assert list_materials("lesson-middle") == {name: cards[name] for name in names}
    assert list(list_materials("four-pegs")) == ["Four pegs", "Cut-outs", "Four-peg mat"]


@pytest.mark.parametrize("name", [f"lesson-{level}" for level in LEVELS] + ["four-pegs"])
def test_a_printed_plan_lists_the_handouts_of_its_web_page(site, name):
    items = read_page(site / f"{name}-plan.html").css(".materials li")
    names = [" ".join(map(get_text, [item.css_first("a"), *item.css("i")])) for item in items]
    first_page = pdfs.read_page_texts(site / f"pdf/a4/{name}-plan.pdf")[0]
    assert " ☐ ".join(["Handouts for this plan", *names]) in first_page


def test_a_printed_plan_links_to_its_handouts_on_a_hosted_site(tmp_path):
    name, base_url = "pdf/a4/four-pegs-plan.pdf", "https://example.org/hanoi/"
    output = build_site(tmp_path, "--base-url", base_url, "--only", name)
    with pikepdf.open(output / name) as pdf:
        urls = {str(link.A.URI) for link in pdf.pages[0].Annots}
        assert pdf.open_metadata()["pdfuaid:part"] == "1"
    assert urls == {f"{base_url}four-pegs-worksheet.html", f"{base_url}teachers.html"}
