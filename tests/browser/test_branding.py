"""A sheet that is printed from Adapt has the school's logo."""

from io import BytesIO

import pdfplumber
from PIL import Image

from tests.support.running import build_site, write_file


def test_adapted_sheet_prints_the_logo(browser, tmp_path):
    write_file(tmp_path / "hanoi.toml", 'logo = "logo.png"')
    (tmp_path / "content").mkdir()
    Image.new("RGB", (90, 60), "navy").save(tmp_path / "content/logo.png")
    output = build_site(tmp_path, "--only", "3-disks-key.html", "--only", "static/*")
    with browser.new_page() as page:
        page.goto(f"{output.as_uri()}/3-disks-key.html#adapt")
        printout = page.pdf(format="A4")
    with pdfplumber.open(BytesIO(printout)) as pdf:
        (logo,) = pdf.pages[0].images
        assert logo["x1"] <= pdf.pages[0].width - 28
        assert logo["bottom"] < pdf.pages[0].search("Name")[0]["top"]
