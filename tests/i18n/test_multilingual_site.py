"""A site in several languages."""

import re
import shutil
from datetime import date
from zipfile import ZipFile

import pytest
from selectolax.lexbor import LexborHTMLParser

from hanoi_pages.config import Settings
from hanoi_pages.site.plan import plan_site
from hanoi_pages.sources.overlay import Sources
from tests.support import pdfs
from tests.support.offline import HOSTED_FILES
from tests.support.running import (
    SMALL,
    build_site,
    get_text,
    read_page,
    run_build,
    take_snapshot,
    write_file,
)
from tests.support.translating import format_po_file, translate_all, transliterate_to_cyrillic

BASE_URL = "https://example.org/hanoi/"
BOTH_LANGUAGES = ("--language", "en", "--language", "ru")
ONE_PAGE_PER_LAYOUT = (
    *("index", "club", "teachers", "play", "64-disks", "3-disks"),
    *("lesson-senior-key", "lesson-senior-plan"),
)
MARKUP = """<i>&amp;</script></style> {{ x }} {% y %} {## z #} [a](b) | `c` \\ %s www.e.org"""


@pytest.fixture(scope="module")
def translated_project(tmp_path_factory):
    directory = tmp_path_factory.mktemp("school")
    write_file(directory / "content/club.md", "# Club\n\n[Our rota](rota.txt)\n")
    write_file(directory / "content/rota.txt", "Friday")
    write_file(directory / "content/translations/ru.mo", "as Poedit leaves it")
    write_file(directory / "content/translations/russian.po", "")
    write_file(directory / "hanoi.toml", 'publish = ["translations/*"]')
    translate_all(directory, "ru")
    return directory


@pytest.fixture(scope="module")
def build_result(translated_project):
    return run_build(translated_project, *SMALL, *BOTH_LANGUAGES, "--base-url", BASE_URL)


@pytest.fixture(scope="module")
def output(translated_project, build_result):
    assert build_result.returncode == 0, build_result.stderr
    return translated_project / "output"


@pytest.fixture
def project(translated_project, tmp_path):
    shutil.copytree(translated_project / "content", tmp_path / "content")
    return tmp_path


def test_each_page_links_to_its_alternates(output):
    names = {path.name for path in output.glob("ru/*.html")}
    assert {*names, "404.html"} == {path.name for path in output.glob("*.html")}
    for name in names - HOSTED_FILES:
        for code, page in ("en", output / name), ("ru", output / "ru" / name):
            html = read_page(page)
            assert html.root.attributes["lang"] == code
            alternates = {
                link.attrs["hreflang"]: link.attrs["href"] for link in html.css("link[hreflang]")
            }
            assert alternates == {"en": BASE_URL + name, "ru": f"{BASE_URL}ru/{name}"}
            assert html.css_first("[rel=canonical]").attrs["href"] == alternates[code]
            menu = [
                (page.parent / link.attrs["href"]).resolve() for link in html.css("a[hreflang]")
            ]
            assert menu == [output / name, output / "ru" / name]
            assert f"<loc>{alternates[code]}</loc>" in (output / "sitemap.xml").read_text()


def test_other_files_are_shared_and_no_translation_is_published(output):
    own_files = {path.name for path in (output / "ru").iterdir() if path.suffix != ".html"}
    assert own_files - HOSTED_FILES == {"hanoi-offline.zip", "search-index.js"}
    assert read_page(output / "ru/club.html").css('a[href="../rota.txt"]')
    assert not (output / "translations").exists()


@pytest.mark.parametrize(("code", "directory"), [("en", ""), ("ru", "ru")])
def test_each_language_has_a_self_contained_zip(output, code, directory):
    with ZipFile(output / directory / "hanoi-offline.zip") as archive:
        files = {name.partition("/")[2]: archive.read(name) for name in archive.namelist()}
        top_directories = {name.partition("/")[0] for name in archive.namelist()}
    assert top_directories == {"hanoi-offline" if code == "en" else "hanoi-offline-ru"}
    assert "rota.txt" in files
    for name in (name for name in files if name.endswith(".html")):
        page = LexborHTMLParser(files[name])
        assert page.root.attributes["lang"] == code
        for node in page.css("[href], [src]"):
            target = (node.attrs.get("href") or node.attrs["src"]).partition("#")[0]
            assert not target or target in files or target.startswith("https://"), (name, target)


def test_the_first_language_is_at_the_root(project):
    output = build_site(project, *SMALL, "--language=ru", "--language=en", "--only=*index.html")
    assert read_page(output / "index.html").root.attributes["lang"] == "ru"
    assert read_page(output / "en/index.html").root.attributes["lang"] == "en"


def test_no_keys_applies_to_every_language(project):
    settings = Settings(date(2026, 9, 10), languages=("ru", "en"), keys=False)
    paths = plan_site(settings, Sources(project)).artifacts
    assert {"3-disks-worksheet.html", "en/3-disks-worksheet.html"} <= paths.keys()
    assert not [path for path in paths if re.search(r"-key\.|-plan\.|answers/", path)]


def test_a_change_to_a_po_file_rebuilds_only_the_affected_pdfs(project):
    arguments = (
        *BOTH_LANGUAGES,
        "--paper=a4",
        "--only=*/3-disks-worksheet.pdf",
        "--only=*/cutouts.pdf",
    )
    before = take_snapshot(build_site(project, *arguments))
    write_file(project / "content/translations/ru-RU.po", format_po_file({"Name": "Имя"}))
    assert take_snapshot(build_site(project, *arguments)) == before
    po = project / "content/translations/ru.po"
    write_file(
        po, po.read_text().replace(f'msgstr "{transliterate_to_cyrillic("Name")}"', 'msgstr "Имя"')
    )
    after = take_snapshot(output := build_site(project, *arguments))
    changed = [path for path in after if path.endswith(".pdf") and after[path] != before[path]]
    assert changed == ["ru/pdf/a4/3-disks-worksheet.pdf"]
    assert "Имя" in pdfs.read_text(output / changed[0])


def test_a_regional_file_takes_precedence(project):
    write_file(project / "content/translations/ru_KZ.po", format_po_file({"Club": "Кружок"}))
    result = run_build(project, *SMALL, "--language", "ru-KZ", "--only=club.html")
    assert result.returncode == 0
    club = read_page(project / "output/club.html")
    assert get_text(club.css_first("article")) == f"Кружок {transliterate_to_cyrillic('Our rota')}"


def test_a_misnamed_po_file_is_reported(build_result):
    (warning,) = build_result.stderr.splitlines()
    assert "Left out content/translations/russian.po: a translation is named for" in warning


def test_markup_in_a_translation_is_escaped(output, project):
    def get_element_structure(path):
        page = read_page(path)
        page.strip_tags(["table"])  # Long headings can split a table in two.
        return [(node.tag, *node.attributes) for node in page.css("body *:not(.scrolls, span[id])")]

    translate_all(project, "ru", lambda english: f"{transliterate_to_cyrillic(english)} {MARKUP}")
    only = (f"--only=ru/{name}.html" for name in ONE_PAGE_PER_LAYOUT)
    marked_up = build_site(project, *SMALL, *BOTH_LANGUAGES, *only)
    for page in (output / f"ru/{name}.html" for name in ONE_PAGE_PER_LAYOUT):
        assert get_element_structure(marked_up / "ru" / page.name) == get_element_structure(page), (
            page.name
        )
    club = read_page(marked_up / "ru/club.html")
    assert (
        get_text(club.css_first("article p")) == f"{transliterate_to_cyrillic('Our rota')} {MARKUP}"
    )

    page = {"Page {page} of {pages}": '{page}/{pages} \\"; } </style>'}
    write_file(project / "content/translations/ru.po", format_po_file(page))
    assert run_build(project, "--language=ru", "--only=pdf/a4/cutouts.pdf").returncode == 0
    assert '1/1 \\"; } </style>' in pdfs.read_text(marked_up / "pdf/a4/cutouts.pdf")
