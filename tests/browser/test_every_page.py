import subprocess
from urllib.parse import unquote

import pytest

from tests.support.accessibility import HORIZONTAL_OVERFLOW, LAYOUT_PAGES, assert_accessible
from tests.support.hosting import serve_directory
from tests.support.key_pages import BROKEN_NUMBERS
from tests.support.running import (
    MINIMAL,
    ROOT,
    SMALL,
    build_site,
    list_planned_paths,
    read_page,
    require_tools,
    take_snapshot,
)
from tests.support.sheet_cases import mark_slow_except

PAGES = [path.removesuffix(".html") for path in list_planned_paths() if path.endswith(".html")]
# The zip omits these, because a service worker cannot run from file://.
SERVICE_WORKER_FILES = {
    "service-worker.js",
    "no-network.html",
    "manifest.webmanifest",
    "offline-bundle.bin",
}
OFFLINE_PAGES = [name for name in PAGES if f"{name}.html" not in SERVICE_WORKER_FILES]
HTML_VALIDATOR = ROOT / "node_modules/vnu-jar/build/dist/vnu.jar"


def test_the_planned_pages_are_the_built_pages(site):
    assert {path.stem for path in site.glob("*.html")} == set(PAGES)


@pytest.mark.parametrize(
    "name", mark_slow_except([*LAYOUT_PAGES, "64-disks-key"], {"index", "play", "64-disks-key"})
)
def test_each_layout_is_accessible_on_a_phone_in_dark_mode(open_page, name):
    """test_hosted.py checks light mode on a wide screen."""
    page = open_page(f"{name}.html", color_scheme="dark", viewport={"width": 320, "height": 720})
    assert_accessible(page)


@pytest.mark.parametrize(
    "names",
    [[*LAYOUT_PAGES, "64-disks-key"], pytest.param(OFFLINE_PAGES, marks=pytest.mark.slow)],
    ids=["sample", "all"],
)
def test_every_page_loads_and_fits_a_phone(open_page, site_url, subtests, names):
    page = open_page("play.html")
    for name in names:
        with subtests.test(name):
            page.set_viewport_size({"width": 320, "height": 720})
            page.goto(f"{site_url}{name}.html")
            assert page.evaluate(HORIZONTAL_OVERFLOW) == 0
            if name.endswith("-key"):
                page.set_viewport_size({"width": 390, "height": 720})
                assert page.evaluate(BROKEN_NUMBERS) == []


def test_no_dead_link_on_the_site_or_in_the_offline_copy(site, offline_site):
    for directory in site, offline_site:
        pages = {path.name: read_page(path) for path in directory.glob("*.html")}
        ids = {name: {node.id for node in page.css("[id]")} for name, page in pages.items()}
        for name, page in pages.items():
            links = {
                node.attrs.get("href") or node.attrs["src"] for node in page.css("[href], [src]")
            }
            for link in (link for link in links if not link.startswith("https://")):
                target, _, fragment = unquote(link).partition("#")
                assert (directory / (target or name)).is_file(), (name, link)
                assert not fragment or "=" in fragment or fragment in ids[target or name], (
                    name,
                    link,
                )


def test_the_offline_copy_is_the_whole_site(site, offline_site):
    hosted, offline = take_snapshot(site), take_snapshot(offline_site)
    assert hosted.keys() ^ offline.keys() == {
        *SERVICE_WORKER_FILES,
        "hanoi-offline.zip",
        *(f".hanoi-pages/{name}" for name in ("lock", "record.json")),
    }
    for path, _ in offline.items() - hosted.items():
        assert path.endswith(".html")
        expected = read_page(site / path)
        for node in expected.css(".online-only"):
            node.decompose()
        for link in expected.css('a[href="hanoi-offline.zip"]'):
            link.unwrap()
        assert read_page(offline_site / path).html.split() == expected.html.split(), path


@pytest.mark.slow
def test_valid_html(site, offline_site, tmp_path):
    require_tools("java")
    if not HTML_VALIDATOR.exists():
        require_tools("npm")
        subprocess.run(["npm", "ci", "--ignore-scripts"], cwd=ROOT, check=True)
    hosted_site = build_site(tmp_path, *SMALL, "--base-url", "https://example.org/hanoi/")
    pages = [*site.glob("*.html"), *hosted_site.glob("*.html"), offline_site / "index.html"]
    command = ["java", "-jar", HTML_VALIDATOR, "--errors-only", *pages]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr


def test_a_solution_is_readable_without_javascript(open_page):
    page = open_page("5-disks.html", java_script_enabled=False)
    assert page.locator("#moves tbody tr").count() == 31
    assert page.locator("#player .board").is_visible()
    assert not page.locator("#play").is_visible()


def test_print_styles_hide_controls_and_expand_the_table(open_page):
    page = open_page("7-disks.html", color_scheme="dark")
    page.emulate_media(media="print")
    assert not page.locator("#play").is_visible()
    assert not page.locator(".masthead").is_visible()
    assert page.evaluate("getComputedStyle(document.body).color") == "rgb(0, 0, 0)"
    assert page.locator(".move-list").evaluate("list => list.scrollHeight - list.clientHeight") == 0


def test_the_404_page_works_at_any_depth(browser, tmp_path):
    output = build_site(tmp_path, *MINIMAL, "--base-url", "https://example.org/school/hanoi")
    with serve_directory(output, "/school/hanoi/") as url, browser.new_context() as context:
        page = context.new_page()
        page.goto(url + "no/such/page.html")
        assert "Source Sans" in page.evaluate("getComputedStyle(document.body).fontFamily")
        assert_accessible(page)
        page.get_by_role("link", name="home page").click()
        page.wait_for_url(url + "index.html")
