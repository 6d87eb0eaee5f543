from io import BytesIO
from xml.etree import ElementTree

import pytest
from fontTools.ttLib import TTFont

from hanoi_pages.config import load_settings
from hanoi_pages.errors import InputError
from tests.support import pdfs
from tests.support.running import (
    MINIMAL,
    ROOT,
    SMALL,
    build_site,
    get_error_message,
    get_text,
    read_page,
    run_build,
    write_file,
)

SPECIAL_TEXT = r"""<b>"Q" & {{ 7*7 }} \a *x* it's </style>"""


def load_config(tmp_path, text, encoding="utf-8", **flags):
    write_file(tmp_path / "hanoi.toml", text.encode(encoding))
    return load_settings(tmp_path / "hanoi.toml", flags, no_pdf=False)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_config_encodings_and_key_spellings(tmp_path, encoding):
    settings = load_config(
        tmp_path, 'Title = "École"\r\nclass-set-size = 8\r\npaper = "A4"', encoding
    )
    assert (settings.title, settings.class_set_size, settings.paper) == ("École", 8, ("a4",))


def test_flags_override_the_file(tmp_path):
    settings = load_config(tmp_path, "seed = 4\ndisks = [3, 4]", disks="3,5,8-10", seed=None)
    assert (settings.seed, settings.disks) == (4, (3, 5, 8, 9, 10))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('titel = "x"', "unknown key 'titel'"),
        ('seed = "x"', "seed: write a whole number"),
        ('keys = "false"', "keys: write true or false, with no quotes"),
        ('title =\xa0"x"', "no-break space"),
        ("disks = 16", "disks: .*1 to 15"),
        ("paper = []", "paper: "),
        ("class_set_size = 61", "class_set_size: .*1 to 60"),
        ('base_url = "example.org"', "base_url: "),
        ('base_url = "https://user:secret@example.org"', "base_url: "),
        ('header = "a\\nb"', "header: must be one line"),
        ("title = School", "line 1.*with the quotes"),
        ("header = 'St Mary's School'", 'apostrophe needs "double quotes"'),
        ("header = “Year 8”", "straight quotes"),
        (r'header = "C:\Maths"', "keep its backslashes"),
        ("keys = False", "in small letters"),
        ('base_url = "www.example.org/hanoi"', "needs https:// in front"),
        ('publish = ["../.env"]', "publish: .*not a path within content/"),
    ],
)
def test_invalid_config_is_reported(tmp_path, text, message):
    with pytest.raises(InputError, match=f"hanoi.toml: .*{message}"):
        load_config(tmp_path, text)


def test_title_and_header_are_not_interpreted(tmp_path):
    write_file(
        tmp_path / "hanoi.toml", f"title = '''{SPECIAL_TEXT}'''\nheader = '''7B {SPECIAL_TEXT}'''"
    )
    output = build_site(tmp_path, "--only", "index.html", "--only", "pdf/a4/3-disks-key.pdf")
    page = read_page(output / "index.html")
    assert {get_text(page.css_first(part)) for part in ("title", "h1", ".brand")} == {SPECIAL_TEXT}
    assert get_text(page.css_first("footer p")) == f"7B {SPECIAL_TEXT}"
    assert f"{SPECIAL_TEXT} · 7B {SPECIAL_TEXT}" in pdfs.read_text(
        output / "pdf/a4/3-disks-key.pdf"
    )


def create_font_with(character):
    font, file = TTFont(ROOT / "templates/print/fonts/SourceCodePro-Regular.ttf"), BytesIO()
    font.getBestCmap()[ord(character)] = "ampersand"
    font.save(file)
    return file.getvalue()


def test_missing_glyph_fails_until_font_is_added(tmp_path):
    write_file(tmp_path / "hanoi.toml", 'header = "Class 学"')
    message = get_error_message(run_build(tmp_path, "--only", "pdf/a4/cutouts.pdf"), 1)
    assert "U+5B66" in message
    assert "templates/print/fonts/" in message
    write_file(tmp_path / "templates/print/fonts/My Font.ttf", create_font_with("学"))
    output = build_site(tmp_path, "--only", "pdf/a4/cutouts.pdf")
    assert "Class 学" in pdfs.read_text(output / "pdf/a4/cutouts.pdf")


def test_a_base_url(tmp_path, site):
    output = build_site(tmp_path, *MINIMAL, "--base-url", "https://example.org/a&b")
    names = {path.name for path in output.glob("*.html")} - {"404.html", "no-network.html"}
    listed = ElementTree.parse(output / "sitemap.xml").iterfind(".//{*}loc")
    assert {entry.text for entry in listed} == {f"https://example.org/a&b/{name}" for name in names}
    canonical = read_page(output / "play.html").css_first("link[rel=canonical]")
    assert canonical.attrs["href"] == "https://example.org/a&b/play.html"
    assert not (site / "sitemap.xml").exists()


def test_the_sitemap_is_percent_encoded(tmp_path):
    write_file(tmp_path / "content/Café & co.md", "# Ours")
    output = build_site(
        tmp_path, "--only", "sitemap.xml", "--base-url", "https://école.example/é%20/"
    )
    listed = {entry.text for entry in ElementTree.parse(output / "sitemap.xml").iter()}
    assert "https://xn--cole-9oa.example/%C3%A9%20/Caf%C3%A9%20%26%20co.html" in listed


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "name",
    [
        *("hanoi.toml.txt", "Hanoi.toml", "HANOI.TOML", "hanoi.toml.toml", "hanoi.tml", "hanoi"),
        *("hanoi.txt", "hanio.toml", ".hanoi.toml", "hanoi.toml ", "hanoi (1).toml", "hanoi.yml"),
        *(
            "hanoi-pages.toml",
            "Copy of hanoi.toml",
            "settings.toml",
            "hanoi.json",
            "hanoi - Copy.toml",
            "content/hanoi.toml",
            "templates/hanoi.toml",
        ),
    ],
)
def test_misnamed_config_is_refused(tmp_path, name, encoding):
    write_file(tmp_path / name, "keys = false".encode(encoding))
    assert f"{name} looks like a settings file" in get_error_message(run_build(tmp_path, *SMALL), 2)


def test_misnamed_config_beside_real_one_is_refused(tmp_path):
    write_file(tmp_path / "hanoi.toml", "seed = 2")
    write_file(tmp_path / "hanoi.toml.txt", "keys = false")
    assert "Move its settings" in get_error_message(run_build(tmp_path, *SMALL), 2)


def test_backups_and_unrelated_files_are_not_misnamed_configs(tmp_path, monkeypatch):
    for name in "hanoi.py", "hanoi-pupils.toml", "hanoi.toml.bak", "hanoi - Copy.toml":
        write_file(tmp_path / name, "disks = 3")
    write_file(tmp_path / "hanoi.txt", "Move disk 1 from A to C")
    write_file(tmp_path / "hanoi.toml", "disks = 4")
    monkeypatch.chdir(tmp_path)
    assert load_settings(None, {}, no_pdf=False).disks == (4,)
