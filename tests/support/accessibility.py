"""Accessibility checks that run in a browser."""

from axe_playwright_python.sync_playwright import Axe

# One page for each template in templates/screen/, and for each kind of generated content.
LAYOUT_PAGES = [
    *("index", "teachers", "4-disks", "64-disks", "play", "check", "four-pegs", "recursion"),
    *("programs", "lesson-primary-worksheet", "lesson-computing-key", "lesson-middle-plan"),
]
HORIZONTAL_OVERFLOW = "document.documentElement.scrollWidth - document.documentElement.clientWidth"


def assert_accessible(page):
    results = Axe().run(page, options={"resultTypes": ["violations"], "preload": False})
    assert results.violations_count == 0, results.generate_report()
