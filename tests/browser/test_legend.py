from playwright.sync_api import expect

from tests.support import oracle
from tests.support.boards import read_board_position
from tests.support.running import ENVIRONMENT

READ_ARROW = """board => {
  const path = board.querySelector(".ways");
  const findPeg = length =>
    board.querySelector(`[data-peg][x="${Math.round(path.getPointAtLength(length).x)}"]`);
  const headSideLength = Math.hypot(4, 5);
  return [
    board.querySelector(".arrow-label").textContent,
    [...board.querySelectorAll(".disk")].findIndex(disk => disk.matches(".moved")) + 1,
    findPeg(0).textContent,
    findPeg(path.getTotalLength() - headSideLength).textContent,
  ];
}"""


def assert_move_shown(page, section, move_number):
    position = oracle.get_classic_position(64, move_number)
    move = "disk {} from {} to {}".format(*oracle.get_classic_move(64, move_number))
    for name, text in ("moves", f"{move_number:,}"), ("move", move), ("position", position):
        expect(page.locator(f"{section} [data-live={name}]")).to_have_text(text)
    assert read_board_position(page, section) == position
    moved_count = sum(2**index <= move_number for index in range(64))
    solid = page.locator(f"{section} .disk").evaluate_all(
        "disks => disks.map(disk => disk.matches('.has-moved'))"
    )
    assert solid == [index < moved_count for index in range(64)]
    caption = page.locator(f"{section} figcaption")
    expect(caption).to_contain_text(f"Have moved: {moved_count} disk")
    expect(caption).to_contain_text(f"Never moved: {64 - moved_count} disk")
    arrow = page.locator(f"{section} .board").evaluate(READ_ARROW)
    disk, source, target = oracle.get_classic_move(64, move_number)
    assert arrow == [f"Disk {disk}", disk, source, target]


def look_up_move(page, text):
    page.get_by_label("Move number").fill(text)
    page.keyboard.press("Enter")


def test_the_priests_advance_with_the_clock(open_page):
    static_text = open_page("64-disks.html", java_script_enabled=False).inner_text("#today")
    midnight = int(ENVIRONMENT["SOURCE_DATE_EPOCH"])
    page = open_page("64-disks.html", clock=midnight, timezone_id="Asia/Tokyo", locale="de-DE")
    live_text = page.inner_text("#today")
    assert live_text.partition("they are at")[2] == static_text.partition("they are at")[2] != ""
    page.clock.run_for(5500)
    assert_move_shown(page, "#today", 4_534_444_805)


def test_any_move_can_be_looked_up(open_page):
    page = open_page("64-disks.html")
    for move_number, separator in (
        (1, ""),
        (2**53 + 1, " "),
        (2**63, "."),
        (2**64 - 1, ""),
        (2**64 - 2, ","),
    ):
        look_up_move(page, f" {move_number:,} ".replace(",", separator))
        assert_move_shown(page, "#any-move", move_number)
    expect(page.locator("#any-move [data-live=time]")).to_have_text("585 billion years")


def test_the_buttons_look_up_the_first_halfway_and_last_moves(open_page):
    page = open_page("64-disks.html")
    assert_move_shown(page, "#any-move", 2_524_608_000)
    for name, move_number in ("Halfway", 2**63), ("Last move", 2**64 - 1), ("First move", 1):
        page.get_by_role("button", name=name).click()
        assert_move_shown(page, "#any-move", move_number)
        expect(page.get_by_label("Move number")).to_have_value(f"{move_number:,}")


def test_a_move_number_can_be_an_expression(open_page):
    page = open_page("64-disks.html")
    assert page.get_by_label("Move number").evaluate("field => field.inputMode") != "numeric"
    for text, move_number in [
        *(("2^63", 2**63), ("2**64-1", 2**64 - 1), ("2⁶⁴ − 1", 2**64 - 1), ("1e6", 10**6)),
        *(("2.5E+3", 2500), ("1.8 × 10¹⁹", 18 * 10**18), ("3x10^9", 3 * 10**9), ("2^3^2", 512)),
        *(("(2^10) + 2^(6 - 1) - 2 * 3", 1050), ("1,000 * 1 000", 10**6)),
    ]:
        look_up_move(page, text)
        assert_move_shown(page, "#any-move", move_number)


def test_the_clock_waits_while_its_position_is_selected(open_page):
    page = open_page("64-disks.html", clock=int(ENVIRONMENT["SOURCE_DATE_EPOCH"]))
    page.locator("#today .position").dblclick()
    page.clock.run_for(3500)
    assert page.evaluate("String(getSelection())").strip() == oracle.get_classic_position(
        64, 4_534_444_800
    )
    page.locator("h1").click()
    page.clock.run_for(1000)
    assert_move_shown(page, "#today", 4_534_444_804)


def test_an_invalid_move_number_shows_an_error(open_page):
    page = open_page("64-disks.html")
    for text in "0", str(2**64), "-5", "2.5", "2^64", "1.25e1", "9^9^9^9", "2^", "(2", "many", "":
        look_up_move(page, "216")
        expect(page.locator("#calculator-says")).not_to_contain_text("from 1 to")
        expect(page.locator("#any-move .position")).to_be_visible()
        look_up_move(page, text)
        expect(page.locator("#calculator-says")).to_contain_text(f"from 1 to {2**64 - 1:,}")
        expect(page.locator("#any-move :is([data-live], .board):visible")).to_have_count(0)
