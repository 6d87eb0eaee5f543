"""The masthead, and the small scripts of the reading pages."""

from playwright.sync_api import expect

from tests.support.running import SMALL, build_site, write_file


def test_the_read_menu_closes_on_escape_and_on_a_click_elsewhere(open_page):
    page = open_page("index.html")
    menu, first = page.locator("summary"), page.locator(".masthead li a").first
    menu.click()
    first.press("Escape")
    expect(first).to_be_hidden()
    expect(menu).to_be_focused()
    menu.click()
    page.locator("h1").click()
    expect(first).to_be_hidden()


def test_menu_links_are_large_enough_to_tap_on_the_smallest_phone(open_page):
    page = open_page("index.html", viewport={"width": 320, "height": 568})
    page.locator("summary").click()
    for target in page.locator(".masthead nav :is(a, summary)").all():
        box = target.bounding_box()
        assert min(box["width"], box["height"]) >= 44
        assert 0 <= box["x"] <= 320 - box["width"]


def test_a_program_can_be_copied(open_page, site):
    page = open_page("programs.html", permissions=["clipboard-read", "clipboard-write"])
    source = (site / "programs/recursive.py").read_text()
    first, second = page.locator(".program button").all()[:2]
    first.click()
    expect(first).to_have_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()") == source
    page.evaluate("delete Navigator.prototype.clipboard")
    second.click()
    expect(second).to_have_text("Selected: now copy it")
    assert page.evaluate("String(getSelection())").startswith("import sys")


def test_another_language_opens_in_the_same_state(browser, tmp_path):
    write_file(tmp_path / "hanoi.toml", 'languages = ["en", "es"]')
    output = build_site(tmp_path, *SMALL, "--only=*play.html", "--only=*static/*")
    with browser.new_context() as context:
        page = context.new_page()
        page.goto((output / "play.html").as_uri() + "#disks=4")
        page.keyboard.type("ac")
        page.click(".languages [lang=es]")
        expect(page.locator("html")).to_have_attribute("lang", "es")
        expect(page.locator("#made")).to_have_text("1")
        expect(page.locator("#disks")).to_have_value("4")
