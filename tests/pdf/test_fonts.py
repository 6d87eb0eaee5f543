"""A school's own fonts, and right-to-left scripts."""

from io import BytesIO

import pdfplumber
import pytest
from fontTools.colorLib.builder import buildCOLR, buildCPAL
from fontTools.ttLib import TTCollection, TTFont
from fontTools.ttLib.tables.DefaultTable import DefaultTable

from hanoi_pages.errors import HanoiError
from hanoi_pages.pdf.native_libraries import get_native_versions
from tests.support import pdfs
from tests.support.running import ROOT, build_site, write_file

FONTS = "templates/print/fonts/"
SHALOM = "שלום"


def create_font(characters, glyphs=("A", "B", "C", "D")):
    font = TTFont(ROOT / FONTS / "SourceCodePro-Regular.ttf")
    for table in font["cmap"].tables:
        table.cmap = {}
    font.getBestCmap().update(zip(map(ord, characters), glyphs, strict=False))
    font["cmap"].tables = [table for table in font["cmap"].tables if table.cmap]
    return font


def save_font(font, path):
    file = BytesIO()
    font.save(file)
    write_file(path, file.getvalue())


def read_font_names(path, characters):
    return {word.style.font_name for word in pdfs.read_words(path) if word.text in characters}


def test_two_added_fonts_keep_their_own_glyphs(render_pdfs, tmp_path):
    save_font(create_font("学"), tmp_path / FONTS / "one.ttf")
    save_font(create_font("校"), tmp_path / FONTS / "two.TTF")
    a4, _ = render_pdfs("学校")
    assert len(read_font_names(a4, "学校")) == 2


def test_every_font_of_a_collection_is_loaded(render_pdfs, tmp_path):
    collection = TTCollection()
    collection.fonts = [create_font("学"), create_font("学"), create_font("校")]
    save_font(collection, tmp_path / FONTS / "mine.ttc")
    a4, _ = render_pdfs("学校")
    assert len(read_font_names(a4, "学校")) == 2


def test_the_message_for_an_emoji_asks_for_a_plain_font(render_pdfs, tmp_path):
    with pytest.raises(HanoiError, match=r"U\+1F389.*black-and-white"):
        render_pdfs("🎉")
    save_font(create_font("🎉"), tmp_path / FONTS / "plain.ttf")
    assert "🎉" in pdfs.read_text(render_pdfs("🎉")[0])


@pytest.mark.parametrize("table", ["CBDT", "sbix", "SVG ", "COLR"])
def test_a_colour_font_is_refused(render_pdfs, tmp_path, table):
    font = create_font("🎉", ["space"])
    if table == "COLR":
        font["COLR"], font["CPAL"] = buildCOLR({"space": [("A", 0)]}), buildCPAL([[(1, 0, 0, 1)]])
    else:
        font[table] = DefaultTable(table)
        font[table].data = bytes(16)
    save_font(font, tmp_path / FONTS / "emoji.ttf")
    with pytest.raises(HanoiError, match=r"fonts/emoji\.ttf: a colour font"):
        render_pdfs("🎉")


@pytest.mark.parametrize("data", [b"", b"not a font", b"ttcf\0\1"])
def test_a_damaged_font_is_named(render_pdfs, tmp_path, data):
    write_file(tmp_path / FONTS / "mine.ttc", data)
    with pytest.raises(HanoiError, match=r"fonts/mine\.ttc: .*damaged"):
        render_pdfs("Hello")


def test_right_to_left_text_ends_on_the_left(tmp_path):
    save_font(create_font(SHALOM), tmp_path / FONTS / "hebrew.ttf")
    write_file(tmp_path / "hanoi.toml", f'header = "{SHALOM}!"')
    blocks = [f"{prefix}{SHALOM}!" for prefix in ("# ", "", "- ", "> ")] + [
        f"*{SHALOM}*!",
        f"We say {SHALOM}?",
    ]
    write_file(tmp_path / "content/lessons/primary-plan.md", "\n\n".join(blocks))
    output = build_site(tmp_path, "--only=pdf/a4/lesson-primary-plan.pdf")
    # pdfplumber gives visual order, where PDFium would restore the logical order.
    with pdfplumber.open(output / "pdf/a4/lesson-primary-plan.pdf") as pdf:
        visual_text = pdf.pages[0].extract_text(y_tolerance=5).replace(" ", "")
    # Five blocks, the header and the footer, each read from left to right.
    assert visual_text.count(f"!{SHALOM[::-1]}") == 7
    assert f"Wesay{SHALOM[::-1]}?" in visual_text


def test_native_library_versions_are_read():
    pango, harfbuzz, _ = get_native_versions()
    assert pango.startswith("pango-1.0 1.")
    assert harfbuzz.split()[1][0].isdigit()
