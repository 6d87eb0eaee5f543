"""Each page that has a script, in Firefox and WebKit. To add one, write a test that takes `tab`."""

import pytest
from selenium.webdriver import ActionChains, Keys

from tests.support import oracle, other_browsers
from tests.support.boards import READ_POSITION
from tests.support.key_pages import FITS, SHOWN_ANSWERS
from tests.support.offline import BUILD_NUMBERS, CACHED_URLS
from tests.support.running import wait_until

pytestmark = pytest.mark.slow
TIMEOUT_SECONDS = 30


class Tab:
    """Drives a page with native clicks and key presses."""

    def __init__(self, driver, site_url):
        self.driver, self.site_url = driver, site_url

    def open(self, name):
        self.driver.get("about:blank")
        self.driver.get(self.site_url + name)

    def find(self, selector):
        return self.driver.find_element("css selector", selector)

    def click(self, selector):
        self.find(selector).click()

    def send_keys(self, *keys):
        ActionChains(self.driver).send_keys(*keys).perform()

    def drag_element(self, source, target):
        ActionChains(self.driver, 0).drag_and_drop(self.find(source), self.find(target)).perform()

    def evaluate(self, expression):
        return self.driver.execute_script(f"return {expression}")

    def expect(self, expression):
        wait_until(lambda: self.evaluate(expression), TIMEOUT_SECONDS)

    def expect_text(self, selector, text):
        self.expect(f"document.querySelector({selector!r}).innerText.includes({text!r})")

    def read_board_position(self, container_selector):
        return self.evaluate(
            f"({READ_POSITION})(document.querySelector('{container_selector} .board'))"
        )


@pytest.fixture(scope="module", params=["firefox", "webkit"])
def driver(request, tmp_path_factory):
    with getattr(other_browsers, f"start_{request.param}")(
        tmp_path_factory.mktemp("home")
    ) as web_driver:
        yield web_driver


@pytest.fixture
def tab(driver, site_url):
    return Tab(driver, site_url)


def test_the_player(tab):
    tab.open("8-disks.html#move-216")
    tab.expect_text("#player-says", "Move 216 of 255: disk 4 from C to B")
    tab.expect("document.querySelector('#player .board').getBoundingClientRect().top >= 0")
    tab.click("#forward")
    tab.send_keys(Keys.ARROW_RIGHT)
    tab.expect("location.hash === '#move-218'")
    assert tab.read_board_position("#player") == oracle.get_classic_position(8, 218)
    tab.click("#to-start")
    tab.send_keys("+++", Keys.SPACE)
    tab.expect("location.hash === '#move-255'")
    assert tab.read_board_position("#player") == "C" * 8


def test_the_game(tab):
    tab.open("play.html#disks=3&from=CCA&to=AAC")
    tab.drag_element("#pegs [value=A]", "#pegs [value=B]")
    tab.click("#pegs [value=C]")
    tab.click("#pegs [value=B]")
    tab.expect("location.hash.endsWith('moves=ABCB')")
    tab.driver.refresh()
    assert tab.read_board_position("#stage") == "BCB"
    tab.click("#scramble")
    tab.driver.back()
    tab.expect_text("#made", "2")
    tab.send_keys("ca21h")
    tab.expect_text("#game-says", "Move disk 3 from B to C")
    tab.send_keys("bc")
    tab.expect_text("#game-says", "Solved in 5 moves. That cannot be beaten.")


@pytest.mark.parametrize(("name", "panel"), [("10-disks.html", "#player"), ("play.html", "#game")])
def test_full_screen(tab, name, panel):
    tab.open(name)
    tab.click("#full-screen")
    tab.expect_text("#full-screen", "Leave full screen")
    tab.expect(
        f"""["{panel} .board", "#full-screen"]
            .map(part => document.querySelector(part).getBoundingClientRect())
            .every(box => box.height > 20 && box.top >= 0 && box.bottom <= innerHeight)"""
    )
    tab.send_keys("f")
    tab.expect("!document.fullscreenElement && !document.querySelector('.full-screen')")


def test_the_checker(tab):
    tab.open("check.html")
    tab.click("#list")
    tab.send_keys("1ac", Keys.ENTER, "2ac")
    tab.click("#check .primary")
    tab.expect_text("#player-says", "Disk 2 cannot go on the smaller disk 1")
    tab.expect_text("#reading", "Disk 2 from A to C")
    assert tab.read_board_position("#player") == "CA"


def test_the_legend(tab):
    tab.open("64-disks.html")
    tab.expect_text("#today", "At this moment")
    tab.evaluate("document.getElementById('move-number').value = '2⁶⁴ − 2'")
    tab.click("#calculator button")
    tab.expect_text("#any-move .position", oracle.get_classic_position(64, 2**64 - 2))


def test_present(tab):
    tab.open("lesson-primary-key.html#present")
    tab.expect_text("#slide-frame", "Never big on small.")
    for key, question, is_revealed in [
        (Keys.PAGE_DOWN, "Start small", False),
        (Keys.SPACE, "Start small", True),
        (Keys.ARROW_RIGHT, "Beat your count", False),
        (Keys.PAGE_UP, "Start small", False),
    ]:
        tab.send_keys(key)
        tab.expect_text("#slide-frame", question)
        assert tab.evaluate(f"[{FITS}, {SHOWN_ANSWERS} > 0]") == [True, is_revealed]
    tab.send_keys(Keys.ESCAPE)
    tab.expect("document.activeElement.id === 'start-presenting'")
    tab.driver.refresh()
    assert tab.evaluate(SHOWN_ANSWERS) == 0


def test_adapt(tab):
    tab.open("lesson-middle-quiz-key.html#adapt")
    tab.send_keys("Oakfield")
    tab.expect_text("#page-header", "Oakfield")
    tab.click(".include input")
    tab.click("h1 .words")
    tab.send_keys("<b> f")
    tab.expect_text("[data-version=B] h1", "<b> f")
    tab.expect_text("[data-version=B] .total-marks", "8")
    tab.evaluate("void (window.confirm = () => true)")
    tab.click("#stop-adapting")
    tab.expect_text("[data-version=B] .total-marks", "10")


def test_search(tab):
    tab.open("search.html#q=sierpinski")
    tab.expect_text("#search-results", "Sierpiński")
    tab.open("search.html")
    tab.click("#query")
    tab.send_keys("bínary")
    tab.click("#search-results a")
    tab.expect("document.querySelector(':target')?.innerText.includes('binary')")


def test_the_service_worker(driver, host, builds):
    tab = Tab(driver, host.publish(builds[1]))
    tab.open("club.html")
    # WebKit may never update the `state` that a page sees. Claiming it is activation's last step.
    tab.expect("navigator.serviceWorker.controller !== null")
    tab.open("club.html")
    read_notes = "fetch(document.querySelector('main a').href).then(file => file.text())"
    assert tab.evaluate(read_notes) == "%PDF-1.4 build 1"
    host.publish(builds[2])
    tab.open("club.html")
    assert tab.evaluate(BUILD_NUMBERS) == "2,2"
    tab.expect(f"{CACHED_URLS}.then(urls => !urls.join().includes('/old.html'))")
    host.stop()
    tab.open("club.html")
    assert (tab.evaluate(BUILD_NUMBERS), tab.evaluate(read_notes)) == ("2,2", "%PDF-1.4 build 2")
    tab.open("search.html#q=binary")
    tab.expect_text("#search-results", "Without recursion")
    tab.open("3-disks-key.html")
    tab.expect_text("h1", "This page needs a network")


def test_answering_a_sheet(tab):
    tab.open("lesson-primary-worksheet.html")
    tab.click(".field .entry")
    tab.send_keys("Zoe <b>", Keys.ENTER)
    tab.click(".lines .entry")
    tab.send_keys("one", Keys.ENTER, "two")
    tab.click(".blank.entry")
    tab.send_keys("7")
    tab.click(".tick input")
    tab.click(".drawable")
    tab.expect("new URLSearchParams(location.hash.slice(1)).size === 5")
    tab.driver.refresh()
    tab.expect_text(".field .entry", "Zoe <b>")
    tab.expect_text(".lines .entry", "one\ntwo")
    tab.expect_text(".blank.entry", "7")
    tab.expect("document.querySelector('.tick input').checked")
    tab.expect("document.querySelector('.strokes').getAttribute('d').startsWith('M')")
