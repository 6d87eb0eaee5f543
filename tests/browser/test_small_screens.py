"""The masthead and the code listings at 320 px."""

from io import BytesIO

import pytest
from PIL import Image

from tests.support.running import SMALL, run_build
from tests.support.translating import SHIPPED

PHONE = {"width": 320, "height": 568}


@pytest.fixture(scope="module")
def site_url(tmp_path_factory):
    directory = tmp_path_factory.mktemp("languages")
    languages = [f"--language={code}" for code in ("en", *SHIPPED)]
    patterns = [
        f"--only={pattern}"
        for pattern in ("*history.html", "*/3-disks-worksheet.html", "programs.html", "static/*")
    ]
    assert run_build(directory, *SMALL, *languages, *patterns).returncode == 0
    return (directory / "output").as_uri() + "/"


@pytest.mark.parametrize("name", ["history", "3-disks-worksheet"])
@pytest.mark.parametrize("code", SHIPPED)
def test_a_translated_masthead_takes_a_quarter_of_the_screen_at_most(open_page, code, name):
    page = open_page(f"{code}/{name}.html", viewport=PHONE)
    assert page.locator(".masthead").bounding_box()["height"] <= PHONE["height"] / 4
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    for target in page.locator(".masthead :is(.search-link, summary, nav > a)").all():
        target.click(trial=True)


def test_code_that_scrolls_has_a_shadow_at_its_right_edge(open_page):
    listing = open_page("programs.html", viewport=PHONE).locator("pre").first
    assert listing.evaluate("pre => pre.scrollWidth > pre.clientWidth")
    image = Image.open(BytesIO(listing.screenshot())).convert("L")
    # This row is in the padding, above the text.
    left, right = (image.getpixel((x, 8)) for x in (3, image.width - 4))
    assert right < left - 20
