import portalocker
import pytest
from playwright.sync_api import expect

from tests.support.previewing import format_small_pdf_config, run_preview_server
from tests.support.running import MINIMAL, SMALL, build_site, take_snapshot, write_file
from tests.support.translating import format_po_file

TIMEOUT_MS = 60_000


@pytest.fixture
def page(browser):
    with browser.new_context() as context:
        yield context.new_page()


def test_it_rebuilds_reloads_and_survives_errors(page, tmp_path):
    write_file(tmp_path / "hanoi.toml", "title = ")
    with run_preview_server(tmp_path, *SMALL) as preview_url:
        assert preview_url.startswith("http://127.0.0.1:")
        page.goto(preview_url + "history.html")
        expect(page.get_by_role("alert")).to_contain_text("hanoi.toml", timeout=TIMEOUT_MS)
        write_file(tmp_path / "hanoi.toml", 'title = "Ours"')
        expect(page.locator(".brand")).to_have_text("Ours", timeout=TIMEOUT_MS)
        write_file(tmp_path / "content/history.md", "# First\n\n{{ nothing }}")
        expect(page.get_by_role("alert")).to_contain_text("history.md, line 3", timeout=TIMEOUT_MS)
        expect(page.locator(".brand")).to_have_text("Ours")  # the previous version
        write_file(tmp_path / "content/history.md", "# Second")
        expect(page.locator("h1")).to_have_text("Second", timeout=TIMEOUT_MS)
        assert page.evaluate("navigator.serviceWorker.getRegistrations()") == []


def test_it_rebuilds_when_a_po_file_changes(page, tmp_path):
    with run_preview_server(
        tmp_path, *MINIMAL, "--language", "en", "--language", "it"
    ) as preview_url:
        page.goto(preview_url + "it/")
        expect(page.get_by_role("alert")).to_contain_text("translate it", timeout=TIMEOUT_MS)
        write_file(
            tmp_path / "content/translations/it.po", format_po_file({"Tower of Hanoi": "Torre"})
        )
        expect(page.locator(".brand")).to_have_text("Torre", timeout=TIMEOUT_MS)
        page.get_by_role("link", name="English").click()
        expect(page.locator(".brand")).to_have_text("Tower of Hanoi")


def test_it_says_that_it_is_building(page, tmp_path):
    (tmp_path / "site/.hanoi-pages").mkdir(parents=True)
    with (tmp_path / "site/.hanoi-pages/lock").open("a") as lock:
        portalocker.lock(lock, portalocker.LOCK_EX)  # so that the build has to wait
        with run_preview_server(tmp_path, *MINIMAL, "--output", "site") as preview_url:
            page.goto(preview_url)
            expect(page.get_by_text("Building…")).to_be_visible(timeout=TIMEOUT_MS)
            expect(page.locator(".brand")).to_be_visible()
            portalocker.unlock(lock)
            expect(page.get_by_text("Building…")).to_have_count(0, timeout=TIMEOUT_MS)
    assert ".preview" not in (tmp_path / "site/index.html").read_text()


@pytest.mark.parametrize("settings", ["", 'base_url = "https://example.org/school/hanoi/"'])
def test_it_shows_the_404_page_and_leaves_the_built_site_alone(page, tmp_path, settings):
    write_file(tmp_path / "hanoi.toml", settings)
    before = take_snapshot(build_site(tmp_path, "--only", "4-disks.html"))
    with run_preview_server(tmp_path, *SMALL) as preview_url:
        page.goto(preview_url + "no/such/page.html")
        page.get_by_role("link", name="home page").click(timeout=TIMEOUT_MS)
        expect(page.locator("#solutions")).to_contain_text("3 disks")
    assert take_snapshot(tmp_path / "output") == before


def test_an_error_in_another_page_or_a_dead_link_reaches_the_browser(page, tmp_path):
    write_file(tmp_path / "content/club.md", "# Club\n\n[Rules](nowhere.html)")
    with run_preview_server(tmp_path, *MINIMAL) as preview_url:
        page.goto(preview_url)
        expect(page.get_by_role("alert")).to_contain_text("nowhere.html", timeout=TIMEOUT_MS)
        write_file(tmp_path / "content/club.md", "# Club\n\n{{ nothing }}")
        expect(page.get_by_role("alert")).to_contain_text("club.md, line 3", timeout=TIMEOUT_MS)
        write_file(tmp_path / "content/club.md", "# Club")
        expect(page.get_by_role("alert")).to_have_count(0, timeout=TIMEOUT_MS)


def test_the_teachers_page_gains_its_page_counts(page, tmp_path):
    write_file(tmp_path / "hanoi.toml", format_small_pdf_config())
    with run_preview_server(tmp_path) as preview_url:
        page.goto(preview_url + "teachers.html")
        link = page.locator("a.main[href='pdf/a4/rules-card.pdf']")
        expect(link).to_contain_text("1 page", timeout=TIMEOUT_MS)
