"""What the search index and the service worker may contain, and the chapters' navigation."""

import gzip
import json
import random
import re
from zipfile import ZipFile

import pytest

from hanoi_pages.markup.search_index import create_search_index
from hanoi_pages.output.manifest import BuiltFile, CacheKey, ManifestEntry
from hanoi_pages.output.offline import MAX_BUNDLE_BYTES, create_bundle, create_worker
from tests.support.running import SMALL, build_site, get_text, read_page, write_file

STAFF_PATH = re.compile(r"-key\b|-plan\b|-quiz|answers/")
SCHOOL_FILES = {
    "club.md": "# Club\n\nVisible.\n\n<details><summary>Answer</summary>SECRET</details>",
    "rota.md": "---\nstaff_only: true\n---\n# Rota\n\nSECRET [times](times.txt)",
    "times.txt": "SECRET",
    "worksheets/friday.md": '# Friday\n\n## Count\n\nHow many? {{ blank("SECRET") }}',
    "worksheets/friday-plan.md": "# Plan\n\nSECRET",
    "worksheets/friday-answers.md": "# Answers\n\nSECRET",
}


def parse_assignment(script):
    """The JSON value that the first line of `script` assigns."""
    return json.loads(script.splitlines()[0].partition(b" = ")[2].removesuffix(b";"))


def read_bundle(content):
    return dict(map(json.loads, gzip.decompress(content).splitlines()))


def create_file(content):
    return BuiltFile(content, ManifestEntry("0" * 64, CacheKey("", [])))


def test_only_public_files_can_be_cached(site):
    paths = parse_assignment((site / "service-worker.js").read_bytes())["digests"].keys()
    assert list(filter(STAFF_PATH.search, paths)) == []
    assert {"pdf/a4/3-disks-worksheet.pdf", "pdf/a4/pack-solutions.pdf"} <= paths
    # This pack contains a staff-only quiz.
    assert (site / "pdf/a4/pack-middle.pdf").exists()
    assert "pdf/a4/pack-middle.pdf" not in paths


def test_the_bundle_has_every_public_page_unchanged(site):
    bundle = read_bundle((site / "offline-bundle.bin").read_bytes())
    pages = [page for page in site.glob("*.html") if not STAFF_PATH.search(page.name)]
    expected = {page.name: page.read_text(encoding="utf-8") for page in pages}
    assert {path: text for path, text in bundle.items() if path.endswith(".html")} == expected


def test_each_search_result_leads_to_its_section(site):
    index = parse_assignment((site / "search-index.js").read_bytes())
    assert {"recursion.html", "one-way.html", "lesson-middle-worksheet.html"} <= index.keys()
    assert list(filter(STAFF_PATH.search, index)) == []
    for path, sections in index.items():
        page_ids = {node.id for node in read_page(site / path).css("[id]")}
        assert {section[0] for section in sections[1:]} <= page_ids, path


def test_a_schools_answers_are_not_indexed_or_cached(tmp_path):
    for name, text in SCHOOL_FILES.items():
        write_file(tmp_path / "content" / name, text)
    output = build_site(tmp_path, *SMALL, "--only", "service-worker.js", "--only", "rota.html")
    index = (output / "search-index.js").read_text(encoding="utf-8")
    assert ("Visible." in index, "How many?" in index, "SECRET" in index) == (True, True, False)
    paths = parse_assignment((output / "service-worker.js").read_bytes())["digests"]
    school_paths = [path for path in paths if re.match("club|rota|times|friday", path)]
    assert school_paths == ["club.html", "friday-worksheet.html"]


def test_the_index_has_the_text_of_each_section_and_not_the_menu():
    html = """<title>A &amp; B · Site</title><nav>Menu</nav><main id="main"><h1>A</h1>Intro
        <section id="one"><h2>One</h2><ul><li>x</li><li>y<b>z</b></li></ul></section>
        <h3 id="two">Two</h3><svg><text>1</text></svg>&lt;b&gt;</main><footer>End</footer>"""
    assert parse_assignment(create_search_index({"a b.html": html.encode()})) == {
        "a%20b.html": [["", "A & B", "Intro"], ["one", "One", "x yz"], ["two", "Two", "<b>"]]
    }


def test_files_past_the_download_limit_wait_until_they_are_opened():
    noise = random.Random(1).randbytes(MAX_BUNDLE_BYTES).hex().encode()
    bundle = create_bundle({"large.html": create_file(noise), "small.html": create_file(b"Text")})
    assert read_bundle(bundle) == {"small.html": "Text"}
    contents = {"bundle": bundle, "large.png": noise, "small.png": b"PNG"}
    files = {path: create_file(content) for path, content in contents.items()}
    build = parse_assignment(create_worker("", files, ["large.png", "small.png"]))
    assert (build["precached"], list(build["digests"])) == (["small.png"], list(contents))


def test_the_zip_has_search_and_no_service_worker(site):
    with ZipFile(site / "hanoi-offline.zip") as archive:
        names = {name.partition("/")[2] for name in archive.namelist()}
        home_page = archive.read("hanoi-offline/index.html").decode()
    assert names & {"search-index.js", "service-worker.js"} == {"search-index.js"}
    assert re.findall(r"offline\.js|webmanifest", home_page) == []


@pytest.mark.parametrize("name", ["recursion", "questions", "four-pegs"])
def test_a_chapters_contents_list_its_sections(site, name):
    page = read_page(site / f"{name}.html")
    headings = [node for node in page.css("article h2") if node.id != "contents-heading"]
    expected = [f"#{heading.id or heading.parent.id}" for heading in headings]
    assert [link.attrs["href"] for link in page.css(".contents a")] == expected


def test_next_and_previous_follow_the_menu(site):
    paths = [link.attrs["href"] for link in read_page(site / "index.html").css("details a")]
    pages = [read_page(site / path) for path in paths]
    for relation, expected in ("next", paths[1:]), ("prev", paths[:-1]):
        links = [link for page in pages for link in page.css(f"a[rel={relation}]")]
        assert [link.attrs["href"] for link in links] == expected != []


def test_the_home_page_describes_each_chapter(site):
    items = read_page(site / "index.html").css(".chapter-list li")
    assert len(items) == 5
    for item in items:
        chapter = read_page(site / item.css_first("a").attrs["href"])
        expected = chapter.css_first("meta[name=description]").attrs["content"]
        assert get_text(item.css_first("span")) == expected
