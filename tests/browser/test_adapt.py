import pytest
from playwright.sync_api import expect

from tests.support import pdfs
from tests.support.accessibility import assert_accessible
from tests.support.key_pages import SHOWN_ANSWERS

SPECIAL_CHARACTERS = '<img src=x> "St Mary’s" \\ {title} $& </style>'


def open_adapt_mode(open_page, sheet, **options):
    page = open_page(f"{sheet}-key.html", **options)
    page.click("#adapt")
    page.evaluate("() => { print = () => (globalThis.isPrinting = true) }")
    return page


def replace_text(page, old, new):
    page.locator(".words:visible", has_text=old).first.click()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.insert_text(new)


def print_page_texts(page, edition):
    page.click(f"#print-{edition}")
    assert page.evaluate("isPrinting")
    return pdfs.read_page_texts(page.pdf(format="A4"))


def test_a_quiz_and_its_key_change_together(open_page):
    page = open_adapt_mode(open_page, "lesson-middle-quiz")
    page.fill("#school-name", "Oakfield School")
    page.get_by_label("Include “Only one move”").first.uncheck()
    replace_text(page, "The formula", "A rule for any tower")
    replace_text(page, "for 7 disks is", "Seven disks take 127 moves. Find the fewest.")
    sheet, key = print_page_texts(page, "worksheet"), print_page_texts(page, "key")
    for version_a, version_b in sheet, key:
        assert "Seven disks" in version_a
        assert "Seven disks" not in version_b
        for version in version_a, version_b:
            assert "Only one move" not in version
            for text in "Oakfield School", "1 Up and down", "3 A rule for any tower", "/ 8":
                assert text in version
    assert "255" in key[0]
    assert not any(text in sheet[0] for text in ("255", "1 for each", "key"))
    page.get_by_label("Include “Only one move”").last.check()
    assert all("/ 10" in version for version in print_page_texts(page, "worksheet"))


def test_a_mark_scheme_changes_in_every_version(open_page):
    page = open_adapt_mode(open_page, "lesson-middle-quiz")
    replace_text(page, "1 for each.", "Both or nothing.")
    assert all("Both or nothing." in version for version in print_page_texts(page, "key")[-2:])


def test_what_is_typed_or_pasted_stays_text(open_page):
    page = open_adapt_mode(
        open_page, "lesson-primary", permissions=["clipboard-read", "clipboard-write"]
    )
    page.fill("#school-name", SPECIAL_CHARACTERS)
    replace_text(page, "Move the tower", SPECIAL_CHARACTERS)
    page.evaluate(
        """navigator.clipboard.write([new ClipboardItem(
            {"text/html": "<h1>Pasted</h1>", "text/plain": "<u>Pasted</u>"})])"""
    )
    replace_text(page, "Now try 3 disks", "Try ")
    page.keyboard.press("ControlOrMeta+v")
    first_page = print_page_texts(page, "key")[0]
    assert first_page.count(SPECIAL_CHARACTERS) == 3  # header, title and footer
    assert "Try <u>Pasted</u>" in first_page


def test_deleting_text_keeps_the_blank_and_a_starter_changes_in_both_editions(open_page):
    page = open_adapt_mode(open_page, "lesson-primary")
    replace_text(page, "My best count is", "x")
    for key in ["Delete", "Backspace"] * 3:
        page.keyboard.press(key)
    replace_text(page, "because", "since")
    sheet, key = print_page_texts(page, "worksheet"), print_page_texts(page, "key")
    assert "15 moves." in key[1]
    assert "15" not in sheet[1]
    assert "since" in sheet[0]
    assert "since that keeps" in key[0]


def test_the_closing_note_stays_when_the_last_question_is_excluded(open_page):
    page = open_adapt_mode(open_page, "lesson-middle-homework")
    page.locator(".include").last.click()
    assert "For whoever helps at home" in print_page_texts(page, "worksheet")[0]


def test_a_question_reference_is_flagged_on_screen_only(open_page):
    page = open_adapt_mode(open_page, "lesson-primary")
    replace_text(page, "Can you move 4 disks?", "Look back at Question 3.")
    flagged = page.locator(".words[data-doubt]")
    expect(flagged).to_have_count(0)
    page.locator(".include").first.click()
    expect(flagged).to_have_text("Look back at Question 3.")
    expect(page.locator("#adapt-says")).to_contain_text("old number")
    assert "right question" not in " ".join(print_page_texts(page, "worksheet"))
    page.locator(".include").first.click()
    expect(flagged).to_have_count(0)


def test_a_card_leads_to_present_and_to_adapt(open_page):
    page = open_page("teachers.html")
    card = page.locator("#middle .card").first
    card.get_by_role("link", name="Present").click()
    page.wait_for_selector("#slide-frame .sheet")
    assert page.evaluate(SHOWN_ANSWERS) == 0
    page.go_back()
    card.get_by_role("link", name="Adapt").click()
    page.wait_for_load_state()
    page.keyboard.type("Oakfield", delay=20)
    expect(page.locator("#school-name")).to_have_value("Oakfield")
    page.once("dialog", lambda dialog: dialog.accept())
    page.click("#stop-adapting")
    expect(page.locator("#adapt")).to_be_visible()


def test_the_adapted_sheet_is_what_is_presented(open_page):
    page = open_adapt_mode(open_page, "lesson-primary")
    page.locator(".include").first.click()
    replace_text(page, "Beat your count", "Do better")
    page.click("#start-presenting")
    page.wait_for_selector("#slide-frame .sheet")
    page.keyboard.press("PageDown")
    expect(page.locator("#slide-frame h2")).to_have_text("1 Do better")
    assert page.locator("#slide-frame [contenteditable]").count() == 0


def test_changes_are_not_stored_nor_lost_without_warning(open_page):
    page = open_adapt_mode(open_page, "lesson-primary")
    replace_text(page, "Start small", "Begin")
    assert page.evaluate("localStorage.length + sessionStorage.length + document.cookie") == "0"
    with page.expect_event("dialog") as dialog_event:
        page.evaluate("setTimeout(() => location.reload())")
    assert dialog_event.value.type == "beforeunload"
    dialog_event.value.dismiss()
    page.once("dialog", lambda dialog: dialog.dismiss())
    page.click("#stop-adapting")
    expect(page.locator(".question h2").first).to_have_text("1 Begin")
    page.once("dialog", lambda dialog: dialog.accept())
    page.click("#stop-adapting")
    expect(page.locator(".question h2").first).to_have_text("1 Start small")


@pytest.mark.parametrize("scheme", [pytest.param("light", marks=pytest.mark.slow), "dark"])
def test_adapt_mode_is_accessible_and_fits_a_phone(open_page, scheme):
    size = {"width": 320, "height": 720}
    page = open_adapt_mode(open_page, "lesson-computing-quiz", color_scheme=scheme, viewport=size)
    page.locator(".include").first.click()
    for are_answers_shown in True, False:
        page.set_checked("#show-answers", are_answers_shown)
        assert_accessible(page)
        assert page.evaluate("document.documentElement.scrollWidth") == 320
