"""The settings `logo` and `accent_color`, and small additions to the layouts and style sheets."""

import re
from base64 import b64decode
from io import BytesIO
from itertools import product

import pdfplumber
import pypdfium2
import pytest
from PIL import ExifTags, Image, ImageChops

from hanoi_pages.site.branding import compute_palette
from tests.support import pdfs
from tests.support.running import (
    ROOT,
    build_site,
    get_error_message,
    get_text,
    read_page,
    run_build,
    write_file,
)

SHEET = "pdf/letter/3-disks-worksheet.pdf"
SVG = '<svg xmlns="http://www.w3.org/2000/svg" {}><rect width="900" height="900" fill="red"/></svg>'


def compute_contrast(*colors):
    def compute_luminance(color):
        channels = [value / 255 for value in bytes.fromhex(color[1:])]
        linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]
        return sum(w * c for w, c in zip((0.2126, 0.7152, 0.0722), linear, strict=True))

    darker, lighter = sorted(map(compute_luminance, colors))
    return (lighter + 0.05) / (darker + 0.05)


def encode_image(size, file_format="PNG", **options):
    Image.new("RGB", size, "red").save(file := BytesIO(), file_format, **options)
    return file.getvalue()


def read_word_positions(path):
    """Of the words between the top and bottom margins."""
    with pdfplumber.open(path) as pdf:
        words = [word for page in pdf.pages for word in page.extract_words()]
    return [(word["text"], round(word["top"], 1)) for word in words if 50 < word["top"] < 742]


def test_any_color_is_legible_on_every_background():
    css = (ROOT / "templates/static/css/type.css").read_text()
    backgrounds = re.findall(r"--(?:page|panel|mark): (#\w{6})", css)
    assert len(backgrounds) == 6
    for rgb in product((0, 90, 170, 255), repeat=3):
        light, dark, paper = compute_palette(f"#{bytes(rgb).hex()}")
        assert min(compute_contrast(light, color) for color in backgrounds[:3]) >= 4.5
        assert min(compute_contrast(dark, color) for color in backgrounds[3:]) >= 4.5
        assert compute_contrast(paper, "#ffffff") >= 7


def test_color_reaches_pages_icon_and_pdfs(tmp_path):
    write_file(tmp_path / "hanoi.toml", 'accent_colour = "7B1E3A"')
    output = build_site(tmp_path, "--only", "play.html", "--only", SHEET)
    page = read_page(output / "play.html")
    assert "--accent: #7b1e3a" in page.css_first("style").text()
    assert "%237b1e3a" in page.css_first("link[rel=icon]").attrs["href"]
    with pdfplumber.open(output / SHEET) as pdf:
        colors = {char["non_stroking_color"] for char in pdf.pages[0].chars}
    assert (123, 30, 58) in {tuple(round(255 * value) for value in color) for color in colors}


@pytest.mark.parametrize(
    ("setting", "status", "expected"),
    [
        ('accent_color = "red; } body { display: none"', 2, "is not a colour"),
        ('accent_color = "red</style>"', 2, "is not a colour"),
        ('accent_color = "transparent"', 2, "is not a colour"),
        ('accent_color = "currentColor"', 2, "is not a colour"),
        ('logo = "../logo.png"', 2, "within content/"),
        ('logo = "logo.pdf"', 2, "PNG, JPEG or SVG"),
        ('logo = "logo.png"', 1, "Did you mean pictures/logo.png?"),
        ('logo = "pictures/logo.png"', 1, "cannot be read as a picture"),
    ],
)
def test_invalid_setting_is_refused(tmp_path, setting, status, expected):
    write_file(tmp_path / "content/pictures/logo.png", "not a picture")
    write_file(tmp_path / "hanoi.toml", setting)
    assert expected in get_error_message(run_build(tmp_path, "--only", "play.html"), status)


@pytest.fixture(scope="module")
def unbranded_words(tmp_path_factory):
    return read_word_positions(
        build_site(tmp_path_factory.mktemp("plain"), "--only", SHEET) / SHEET
    )


@pytest.mark.parametrize(
    ("name", "content", "aspect_ratio"),
    [
        ("wide.png", encode_image((1500, 100)), 15),
        ("St Mary's (tall).jpg", encode_image((300, 900), "JPEG"), 1 / 3),
        ("box.svg", SVG.format('viewBox="0 0 600 300"'), 2),
        ("sized.svg", SVG.format('width="900" height="300"'), 3),
    ],
    ids=["wide", "tall", "viewBox", "no viewBox"],
)
def test_logo_fits_the_margin(tmp_path, unbranded_words, name, content, aspect_ratio):
    write_file(tmp_path / "content" / name, content)
    write_file(tmp_path / "hanoi.toml", f'logo = "{name}"')
    path = build_site(tmp_path, "--only", SHEET) / SHEET
    assert read_word_positions(path) == unbranded_words
    red, green, _ = pypdfium2.PdfDocument(path)[0].render(scale=4).to_pil().convert("RGB").split()
    mask = ImageChops.subtract(red, green).point(lambda value: value > 128)
    left, top, right, bottom = (value / 4 for value in mask.getbbox())
    assert 28.3 < top < bottom < 50
    assert (right - left) / (bottom - top) == pytest.approx(aspect_ratio, rel=0.1)


def test_logo_leaves_a_name_line_on_every_page(tmp_path):
    write_file(tmp_path / "content/logo.png", encode_image((300, 100)))
    write_file(tmp_path / "hanoi.toml", 'logo = "logo.png"')
    output = build_site(tmp_path, "--only", "pdf/a4/3-disks-worksheet*.pdf")
    for name in "3-disks-worksheet", "3-disks-worksheet-large":
        with pdfplumber.open(output / f"pdf/a4/{name}.pdf") as pdf:
            assert pdf.pages[0].images
            assert ["Name" in page.extract_text() for page in pdf.pages[:2]] == [True, True]


def test_logo_is_sanitized_and_follows_its_file(tmp_path):
    exif = Image.Exif()
    exif[ExifTags.Base.Artist] = "A. Photographer"
    write_file(tmp_path / "hanoi.toml", 'logo = "logo.jpg"')
    for size in (40, 10), (10, 20):
        write_file(tmp_path / "content/logo.jpg", encode_image(size, "JPEG", exif=exif))
        output = build_site(tmp_path, "--only", "3-disks-key.html")
        page = read_page(output / "3-disks-key.html")
        icon_url = page.css_first("link[rel=icon]").attrs["href"]
        assert Image.open(BytesIO(b64decode(icon_url.partition(",")[2]))).size == (max(size),) * 2
    assert b"Photographer" not in (output / "logo.jpg").read_bytes()
    assert len(page.css('img.logo[src="logo.jpg"]')) == 2  # the masthead, and Present


def test_one_style_sheet_sets_the_font_of_pages_and_pdfs(tmp_path):
    font = (ROOT / "templates/print/fonts/SourceCodePro-Regular.ttf").read_bytes()
    write_file(tmp_path / "templates/static/fonts/ours.ttf", font)
    css = '@font-face { font-family: Ours; src: url("../fonts/ours.ttf") } h1 { font-family: Ours }'
    write_file(tmp_path / "templates/static/css/custom.css", css)
    output = build_site(tmp_path, "--only", "play.html", "--only", SHEET)
    assert read_page(output / "play.html").css("head link")[-1].attrs["href"].endswith("custom.css")
    with pdfplumber.open(output / SHEET) as pdf:
        assert any("Ours" in char["fontname"] for char in pdf.pages[0].chars)


def test_style_sheet_can_include_the_original(tmp_path):
    for name in "print/css/page.css", "static/css/type.css":
        css = f'{{% include "{name}" %}}\nh1::after {{ content: " (ours)" }}'
        write_file(tmp_path / "templates" / name, css)
    output = build_site(tmp_path, "--only", "static/css/type.css", "--only", SHEET)
    assert re.search(r"(?s)--accent.*\(ours\)", (output / "static/css/type.css").read_text())
    assert re.search(r"(?s)\(ours\).*Page 1 of", pdfs.read_text(output / SHEET))


@pytest.mark.parametrize("content", ["{{ super() }}<p>Ours</p>", "<p>Ours</p>"])
def test_base_layouts_can_add_to_every_page(tmp_path, content):
    for name, block in ("print/base.html", "body"), ("screen/base.html", "main"):
        layout = f'{{% extends "{name}" %}}{{% block {block} %}}{content}{{% endblock %}}'
        write_file(tmp_path / "templates" / name, layout)
    output = build_site(tmp_path, "--only", "3-disks-worksheet.html", "--only", SHEET)
    main = read_page(output / "3-disks-worksheet.html").css_first("main")
    for text in get_text(main), pdfs.read_text(output / SHEET):
        assert re.search(r"(?s)Name.*Ours", text)
