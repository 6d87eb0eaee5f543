"""The service worker, against a host that stops or publishes another build."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.support.accessibility import assert_accessible
from tests.support.boards import read_board_position
from tests.support.offline import BUILD_NUMBERS, CACHED_URLS, IS_CONTROLLED
from tests.support.running import MINIMAL, read_page, run_build, wait_until

LAYOUT_NAMES = (
    "recursion",
    "10-disks",
    "64-disks",
    "four-pegs",
    "check",
    "teachers",
    "3-disks-worksheet",
)
NOTES = "notes/Café & co.pdf"


@pytest.fixture
def page(browser):
    with browser.new_context() as context:
        yield context.new_page()


def visit_page(page, url):
    """Wait until the worker in the directory of `url` controls the page."""
    page.goto(url)
    worker_url = url.rpartition("/")[0] + "/service-worker.js"
    page.wait_for_function(
        f"url => {IS_CONTROLLED} && navigator.serviceWorker.controller.scriptURL === url",
        arg=worker_url,
    )


def fetch_text(page, url):
    return page.evaluate("url => fetch(url).then(r => r.text(), () => null)", url)


def is_cached(page, name):
    return any(name in url for url in page.evaluate(CACHED_URLS))


def assert_shows_fallback(page, url):
    page.goto(url)
    expect(page.locator("h1")).to_have_text("This page needs a network")


def test_one_visit_of_under_1500_kb_caches_every_public_page(page, host, site):
    url = host.publish(site)
    visit_page(page, url)
    assert host.sent_byte_count < 1_500_000
    host.stop()
    failures = []
    page.on("requestfailed", lambda request: failures.append((request.url, request.failure)))
    for name in LAYOUT_NAMES:
        page.goto(f"{url}{name}.html")
        assert page.title() == read_page(site / f"{name}.html").css_first("title").text()
    page.goto(url + "search.html?from=bus#q=binary")
    expect(page.locator("#search-results a").first).to_contain_text("Without recursion")
    page.goto(url + "play.html")
    page.keyboard.type("ac")
    page.reload()
    assert read_board_position(page, "#stage") == "CAA"
    assert [url for url, reason in failures if reason != "net::ERR_ABORTED"] == []


def test_a_missing_page_at_any_depth_gets_ours(page, host, builds):
    url = host.publish(builds[1])
    visit_page(page, url)
    host.stop()
    assert_shows_fallback(page, url + "pdf/a4/%E9.pdf")
    assert_accessible(page)
    page.get_by_role("link", name="home page").click()
    expect(page).to_have_url(url + "index.html")
    expect(page.locator("h1")).to_have_text("Tower of Hanoi")


def test_keys_plans_and_staff_files_are_not_cached_when_opened(page, host, builds):
    url = host.publish(builds[1])
    visit_page(page, url)
    pages = ["3-disks-key.html", "lesson-middle-plan.html", "lesson-middle-quiz-worksheet.html"]
    for name in pages:
        assert page.goto(url + name).ok
    assert fetch_text(page, "notes/mark-scheme.pdf") == "%PDF-1.4 build 1"
    host.stop()
    assert not any(is_cached(page, name) for name in [*pages, "mark-scheme"])
    assert_shows_fallback(page, url + pages[0])


def test_a_second_build_replaces_the_first_and_updates_an_opened_pdf(page, host, builds):
    url = host.publish(builds[1])
    visit_page(page, url + "club.html")
    page.reload()
    assert fetch_text(page, NOTES) == "%PDF-1.4 build 1"
    assert is_cached(page, "/old.html")
    host.publish(builds[2])
    page.get_by_role("link", name="Tower of Hanoi").click()
    page.goto(url + "club.html")
    assert page.evaluate(BUILD_NUMBERS) == "2,2"
    wait_until(lambda: not is_cached(page, "/old.html"))
    host.stop()
    page.reload()
    assert page.evaluate(BUILD_NUMBERS) == "2,2"
    assert fetch_text(page, NOTES) == "%PDF-1.4 build 2"
    assert fetch_text(page, "notes/other.pdf") is None
    assert_shows_fallback(page, url + "old.html")


def test_an_interrupted_update_never_mixes_builds(page, host, builds):
    url = host.publish(builds[1])
    visit_page(page, url + "club.html")
    host.publish(builds[2])
    host.dropped_suffixes = (".bin", "custom.css")
    page.reload()
    assert page.evaluate(BUILD_NUMBERS) == "2,"
    host.dropped_suffixes = (".bin", ".html")
    page.reload()
    assert page.evaluate(BUILD_NUMBERS) == "1,1"


def test_what_the_host_removes_is_removed(page, host, builds, tmp_path):
    site = shutil.copytree(builds[1], tmp_path / "site")
    url = host.publish(site)
    visit_page(page, url)
    (site / "club.html").unlink()
    assert page.goto(url + "club.html").status == 404
    assert (is_cached(page, "/club.html"), is_cached(page, "/play.html")) == (False, True)
    shutil.rmtree(site)
    page.goto(url)
    wait_until(lambda: page.evaluate(CACHED_URLS) == [])
    wait_until(lambda: page.evaluate("navigator.serviceWorker.getRegistrations()") == [])


def test_languages_and_sites_on_one_origin_are_independent(page, host, builds, tmp_path):
    assert run_build(tmp_path, *MINIMAL, "--language", "en", "--language", "es").returncode == 0
    bilingual = host.publish(tmp_path / "output", "school/maths")
    first, second = host.publish(builds[1], "school/a"), host.publish(builds[1], "school/ab")
    for url in bilingual, bilingual + "es/", second, first:
        visit_page(page, url)
    host.publish(builds[2], "school/a")
    page.reload()
    wait_until(lambda: not is_cached(page, "/a/old.html"))
    host.stop()
    for url, expected in (first, "2,2"), (second, "1,1"):
        page.goto(url + "club.html")
        assert page.evaluate(BUILD_NUMBERS) == expected
    for directory, code in ("", "en"), ("es/", "es"):
        for name in "missing.html", "play.html":
            page.goto(bilingual + directory + name)
            expect(page.locator("html")).to_have_attribute("lang", code)
        page.keyboard.type("ac")
        expect(page.locator("#made")).to_contain_text("1")


def test_the_manifest_has_what_a_home_screen_needs(page, host, builds):
    url = host.publish(builds[1])
    visit_page(page, url)
    result = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert result["errors"] == []
    assert result["manifest"]["startUrl"] == url + "index.html"
    icon_urls = [icon["url"] for icon in result["manifest"]["icons"]]
    assert [page.request.get(icon_url).ok for icon_url in icon_urls] == [True, True]
