import re

import pytest
from playwright.sync_api import expect

from tests.support.accessibility import assert_accessible
from tests.support.key_pages import FITS, SHOWN_ANSWERS
from tests.support.running import MINIMAL, build_site, read_page, write_file
from tests.support.sheet_cases import SHEET_CASES

PROJECTORS = [{"width": 1024, "height": 768}, {"width": 1920, "height": 1080}]
# Presses Page Down until the last slide, and records the state at each step.
COLLECT_STEPS = f"""() => {{
    const [slide, on] = ["slide-frame", "slide-on"].map((id) => document.getElementById(id));
    const steps = [];
    for (let isLast = false; !isLast; ) {{
        isLast = on.ariaDisabled === "true";
        const size = parseFloat(slide.style.fontSize);
        const name = document.getElementById("slide-choice").value;
        // A program that is repeated from an earlier slide has had its answers counted.
        const repeated = slide.querySelectorAll(".revealed .repeated .answer").length;
        const shown = {SHOWN_ANSWERS} - repeated;
        steps.push({{ name, size, text: slide.innerText, fits: {FITS}, shown }});
        slide.dispatchEvent(new KeyboardEvent("keydown", {{ key: "PageDown", bubbles: true }}));
    }}
    return steps;
}}"""


def open_presentation(open_page, sheet, fragment="present", **options):
    page = open_page(f"{sheet}-key.html#{fragment}", **options)
    page.wait_for_selector("#slide-frame .sheet")
    return page


def get_slide_state(page):
    return page.input_value("#slide-choice"), page.evaluate(SHOWN_ANSWERS) > 0


@pytest.mark.parametrize("sheet", SHEET_CASES)
def test_every_question_fits_a_projector_and_hides_its_answer(open_page, site, sheet):
    key = read_page(site / f"{sheet}-key.html")
    for projector in PROJECTORS:
        page = open_presentation(open_page, sheet, viewport=projector)
        assert page.locator("#slide-frame .rule-pictures").count() == 1
        steps = page.evaluate(COLLECT_STEPS)
        initial_steps = {step["name"]: step for step in reversed(steps)}
        assert all(step["fits"] and step["size"] >= projector["height"] / 36 for step in steps)
        assert not any(step["shown"] for step in initial_steps.values())
        assert sum(step["shown"] for step in steps) == len(key.css(".question .answer"))
        questions = {
            re.sub(", part.*|: answer", "", name) for name in initial_steps if "Question" in name
        }
        assert len(questions) == len(key.css(".question")) > 0


@pytest.mark.parametrize(
    ("forward_key", "back_key"),
    [
        ("PageDown", "PageUp"),
        ("ArrowRight", "ArrowLeft"),
        ("ArrowDown", "ArrowUp"),
        (" ", "PageUp"),
    ],
)
def test_presentation_remote_keys(open_page, forward_key, back_key):
    page = open_page("lesson-primary-key.html")
    page.click("#start-presenting")
    page.wait_for_selector("#slide-frame .sheet")
    for key, question, is_revealed in [
        (forward_key, 1, False),
        (forward_key, 1, True),
        (forward_key, 2, False),
        (forward_key, 2, True),
        (back_key, 2, False),
        (back_key, 1, False),
    ]:
        page.keyboard.press(key)
        assert get_slide_state(page) == (f"Question {question} of 5", is_revealed)
    page.keyboard.press("Escape")
    expect(page.locator("#start-presenting")).to_be_focused()
    assert page.evaluate(SHOWN_ANSWERS) == 0


def test_taps_and_swipes(open_page):
    page = open_presentation(open_page, "lesson-primary", has_touch=True)
    page.tap("#slide-on")
    page.tap("#slide-frame")  # a tap on the slide must not reveal the answer
    assert get_slide_state(page) == ("Question 1 of 5", False)
    cdp_session = page.context.new_cdp_session(page)
    for start, end, is_revealed in (600, 300, True), (300, 600, False):
        for kind, x_values in ("Start", [start]), ("Move", [end]), ("End", []):
            points = [{"x": x, "y": 300} for x in x_values]
            cdp_session.send(
                "Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points}
            )
        assert get_slide_state(page) == ("Question 1 of 5", is_revealed)


def test_a_link_shows_no_answer_before_the_scripts_arrive(browser, site):
    with browser.new_context() as context:
        context.route("**/*.js", lambda route: route.abort())
        page = context.new_page()
        page.goto((site / "lesson-middle-key.html").as_uri() + "#present")
        assert page.inner_text("body").strip() == ""


def test_reload_keeps_the_slide_and_hides_the_answers(open_page):
    page = open_presentation(open_page, "lesson-middle-quiz")
    page.select_option("#slide-choice", "Version B: Question 2 of 4: answer")
    page.keyboard.press("PageDown")
    assert get_slide_state(page) == ("Version B: Question 2 of 4: answer", True)
    assert "2047" in page.inner_text("#slide-says").replace(",", "")
    page.reload()
    page.wait_for_selector("#slide-frame .sheet")
    assert get_slide_state(page) == ("Version B: Question 2 of 4: answer", False)
    page.click("#full-screen")
    page.click("#stop-presenting")
    page.wait_for_function("!document.fullscreenElement")
    assert page.evaluate(SHOWN_ANSWERS) == 0
    page.check("#show-answers")
    assert page.evaluate(SHOWN_ANSWERS) > 0


@pytest.mark.parametrize(
    ("fragment", "buttons"),
    [
        ("", ["Present", "Close"]),
        ("#present", ["Close", "Adapt", "Discard and close"]),
        ("#adapt", ["Present", "Close"]),
    ],
)
def test_answers_stay_hidden_after_a_presentation(open_page, fragment, buttons):
    page = open_page(f"lesson-middle-key.html{fragment}")
    for name in buttons:
        page.get_by_role("button", name=name, exact=True).click()
    page.wait_for_selector("#adapt" if "Adapt" in buttons else "#start-presenting")
    assert page.evaluate(SHOWN_ANSWERS) == 0
    page.reload()
    assert page.evaluate(SHOWN_ANSWERS) == 0
    page.check("#show-answers")
    page.reload()
    assert page.evaluate(SHOWN_ANSWERS) > 0


def test_a_quiz_shows_every_question_before_any_answer_with_its_program(open_page):
    page = open_presentation(open_page, "lesson-computing-quiz", viewport=PROJECTORS[0])
    steps = [step for step in page.evaluate(COLLECT_STEPS) if "Version A" in step["name"]]
    divider_index = [step["name"] for step in steps].index("Version A: Answers")
    assert "Question 4 of 4" in steps[divider_index - 1]["name"]
    assert not any(step["shown"] for step in steps[: divider_index + 1])
    assert steps[-1]["shown"]
    for step in steps:
        if "Question" in step["name"]:
            assert "Version A" in step["text"]
            assert "def hanoi(" in step["text"]
    page.select_option("#slide-choice", "Version A: Introduction")
    line_count = page.locator("#slide-frame pre").evaluate(
        "pre => pre.clientHeight / parseFloat(getComputedStyle(pre).lineHeight)"
    )
    assert round(line_count) == len(page.inner_text("#slide-frame pre").strip().splitlines())


@pytest.mark.parametrize(("scheme", "width"), [("light", 1024), ("dark", 320)])
def test_accessible(open_page, scheme, width):
    size = {"width": width, "height": 600}
    page = open_presentation(open_page, "lesson-computing", color_scheme=scheme, viewport=size)
    for keys in ["Home"], ["PageDown"], ["PageDown"], ["End", "PageDown"]:
        for key in keys:
            page.keyboard.press(key)
        assert_accessible(page)


def test_custom_sheets_are_split_into_slides(browser, tmp_path):
    parts = "".join(f"Part {n} asks for {{{{ blank({n}) }}}}.\n\n" for n in range(30))
    sheets = {
        "long": f"# Long\n\nRead this first.\n\n## Present\n\n{parts}## Talk\n\nDiscuss.",
        "bare": "# Bare\n\n## Whiteboard\n\nSix disks take {{ blank(fewest(6)) }} moves.",
    }
    for name, markdown in sheets.items():
        write_file(tmp_path / f"content/worksheets/{name}.md", markdown)
    output = build_site(tmp_path, *MINIMAL)
    with browser.new_context(viewport=PROJECTORS[0]) as context:
        page = context.new_page()

        def collect_steps(name):
            page.goto((output / f"{name}-key.html").as_uri() + "#present")
            page.wait_for_selector("#slide-frame .sheet")
            return page.evaluate(COLLECT_STEPS)

        rules, introduction, *rest = collect_steps("long")
        assert "Never big on small." in rules["text"]
        assert "Read this first." in introduction["text"]
        assert rest[2]["name"] == "Question 1 of 2, part 2"
        assert all(step["fits"] for step in rest)
        assert sum(step["shown"] for step in rest) == 30
        assert ["63" in step["text"] for step in collect_steps("bare")] == [False, False, True]


def test_a_remote_pressed_before_the_fonts_load_is_ignored(open_page):
    page = open_page("3-disks-key.html")
    page.evaluate(
        """() => {
            const loading = Promise.withResolvers();
            FontFace.prototype.load = () => loading.promise;
            globalThis.finishLoading = loading.resolve;
            location.hash = "present";
        }"""
    )
    expect(page.locator("#present")).to_be_focused()
    for key in "PageDown", "PageUp", "End":
        page.keyboard.press(key)
    page.evaluate("finishLoading()")
    expect(page.locator("#slide-says")).to_contain_text("The rules")
