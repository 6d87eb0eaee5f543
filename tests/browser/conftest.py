import shutil
from contextlib import ExitStack
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.offline import builds, host  # noqa: F401

# Navigating away aborts pending requests, which is not an error.
ABORTED = "net::ERR_ABORTED"
# A busy machine can exceed Playwright's default timeout of five seconds.
expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        # The headless shell opens a page in a third of the CPU time of the whole browser.
        system_path = shutil.which("chromium-headless-shell") or shutil.which("chromium")
        # A snap cannot read temporary directories. With no path, Playwright uses its own build.
        is_usable = system_path and not system_path.startswith("/snap/")
        yield playwright.chromium.launch(
            executable_path=system_path if is_usable else None,
            args=["--font-render-hinting=none"],  # The shell would round each glyph's width.
        )


@pytest.fixture(scope="session")
def offline_site(site, tmp_path_factory):
    directory = tmp_path_factory.mktemp("USB stick")
    with ZipFile(site / "hanoi-offline.zip") as archive:
        archive.extractall(directory)
    (root,) = directory.iterdir()
    return root


@pytest.fixture
def site_url(offline_site):
    """Browsers restrict file:// most, so it is the default. test_hosted.py covers HTTP."""
    return offline_site.as_uri() + "/"


@pytest.fixture
def open_page(browser, site_url):
    """Any console error, failed request or request outside `site_url` fails the test."""
    errors = []

    def record_errors(page):
        page.on("console", lambda log: log.type in ("error", "warning") and errors.append(log))
        page.on("pageerror", lambda error: errors.append(error))
        page.on(
            "requestfailed", lambda request: request.failure == ABORTED or errors.append(request)
        )
        page.on(
            "request", lambda request: request.url.startswith(site_url) or errors.append(request)
        )

    def open_in_new_context(path, clock=None, **context_options):
        page = contexts.enter_context(browser.new_context(**context_options)).new_page()
        record_errors(page)
        if clock is not None:
            page.clock.install(time=clock - 1)
            page.clock.pause_at(clock)
        page.goto(site_url + path)
        return page

    with ExitStack() as contexts:
        yield open_in_new_context
        assert errors == []
