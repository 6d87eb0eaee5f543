"""What goes to different people never shares a sheet of paper."""

import pytest
from pypdfium2 import PdfDocument

from tests.support import pdfs
from tests.support.duplex import BLANK_NOTICE, read_parts, read_version_texts
from tests.support.running import LEVELS, build_site, write_file


@pytest.mark.parametrize("edition", ["worksheet", "worksheet-large", "key"])
@pytest.mark.parametrize("level", LEVELS)
def test_each_version_starts_on_a_new_sheet(site, level, edition):
    path = site / f"pdf/a4/lesson-{level}-quiz-{edition}.pdf"
    texts, parts = pdfs.read_page_texts(path), read_parts(path)
    assert len(parts) == (3 if edition == "key" else 2)
    for label, part in zip("AB", parts[-2:], strict=True):
        assert all(f"· Version {label}" in texts[index] for index in part)
    numbered = {index for part in parts for index in part}
    assert [BLANK_NOTICE not in text for text in texts] == [
        i in numbered for i in range(len(texts))
    ]
    with PdfDocument(path) as pdf:
        assert pdf.is_tagged()


@pytest.mark.parametrize("label", "AB")
def test_each_version_has_its_own_pdf(site, label):
    stem = site / "pdf/letter/lesson-middle-quiz-worksheet"
    path = stem.with_name(f"{stem.name}-{label.lower()}.pdf")
    assert pdfs.read_page_texts(path) == read_version_texts(stem.with_suffix(".pdf"))[label]
    assert pdfs.read_alt_texts(path)


@pytest.mark.parametrize(("suffix", "page_count"), [("", 16), ("-large", 32)])
@pytest.mark.parametrize("disks", [3, 4])
def test_slips_have_blank_backs(site, disks, suffix, page_count):
    path = site / f"pdf/a4/class-set-{disks}-disks{suffix}.pdf"
    assert read_parts(path) == [list(range(0, 2 * page_count, 2))]
    assert all(BLANK_NOTICE in text for text in pdfs.read_page_texts(path)[1::2])


@pytest.mark.parametrize("disks", [3, 4])
def test_large_print_has_the_same_puzzles_as_the_slips(site, disks):
    slips, large = (site / f"pdf/a4/class-set-{disks}-disks{end}.pdf" for end in ("", "-large"))
    assert pdfs.read_alt_texts(large) == pdfs.read_alt_texts(slips) != []


def test_extra_text_is_not_printed_behind_the_cutouts(tmp_path):
    notes = "\n\n".join(f"Note {number}." for number in range(20))
    text = f'{{% include "parts/cutouts.md" %}}\n\n## Storage\n\n{notes}'
    write_file(tmp_path / "content/parts/cutouts.md", text)
    name = "pdf/a4/cutouts.pdf"
    _, back, last = pdfs.read_page_texts(build_site(tmp_path, "--only", name) / name)
    assert BLANK_NOTICE in back
    assert "Note 19." in last
