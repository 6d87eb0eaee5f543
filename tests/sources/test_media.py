"""Media is recognized under any name, and inside SVG files and data URLs."""

import gzip
import re
from base64 import b64decode, b64encode, encodebytes
from io import BytesIO
from pathlib import Path
from urllib.parse import quote

import pytest
from PIL import Image

from hanoi_pages.errors import HanoiError
from hanoi_pages.sources.images import sanitize_image
from hanoi_pages.sources.media import read_sanitized, sanitize_data_urls

STATIC_DIRECTORY = Path(__file__).parents[2] / "templates/static"
LOCATION = "Acacia Avenue"


def make_photo():
    Image.new("RGB", (8, 8), "red").save(file := BytesIO(), "JPEG", comment=LOCATION)
    return file.getvalue()


def make_svg(body, attributes=""):
    return f'<svg xmlns="http://www.w3.org/2000/svg"{attributes}>{body}</svg>'


def make_url(data, media_type="image/jpeg"):
    return f"data:{media_type};base64,{b64encode(data).decode()}"


def publish_file(tmp_path, name, data):
    (tmp_path / name).write_bytes(data)
    return read_sanitized(tmp_path / name, name)


PHOTO = make_photo()
SANITIZED = sanitize_image(PHOTO, "photo.jpg")


@pytest.mark.parametrize(
    "url",
    [
        make_url(PHOTO),
        make_url(PHOTO).rstrip("="),
        make_url(PHOTO).replace("/9j", "&#47;9j"),
        "data:image/jpeg;base64," + quote(b64encode(PHOTO)),
        "data:image/jpeg," + quote(PHOTO),
    ],
    ids=["plain", "unpadded", "entity", "escaped", "percent"],
)
@pytest.mark.parametrize(
    "template",
    ['<img src="@">', "<img src=@ alt=x>", "a{b:url(@)}", '<p style="b:url(&quot;@&quot;)">'],
)
def test_a_data_url_is_sanitized(template, url):
    expected = template.replace("@", make_url(SANITIZED))
    assert sanitize_data_urls(template.replace("@", url), "page.md") == expected


def test_wrapped_urls_in_a_srcset_are_sanitized():
    template, url = '<img srcset="@ 1x, @ 2x">', "data:;base64," + encodebytes(PHOTO).decode()
    actual = sanitize_data_urls(template.replace("@", url.strip()), "page.md")
    assert actual == template.replace("@", make_url(SANITIZED, ""))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_a_photo_in_an_svg_in_a_page_is_sanitized(tmp_path, encoding):
    svg = make_svg(f'<image href="{make_url(PHOTO)}"/>')
    page = f'é <img src="data:image/svg+xml,{quote(svg)}">'.encode(encoding)
    text = publish_file(tmp_path, "page.html", page).decode(encoding)
    payload = re.fullmatch(r'é <img src="data:image/svg\+xml;base64,(.*)">', text)[1]
    assert make_url(SANITIZED) in b64decode(payload).decode()


@pytest.mark.parametrize("name", ["map.svg", "map.svgz", "map"])
def test_svg_metadata_is_removed(tmp_path, name):
    body = f"<!--{LOCATION}--><metadata>{LOCATION}</metadata><e:a>{LOCATION}</e:a><text>Hi</text>"
    svg = make_svg(body, f' xmlns:e="urn:editor" e:file="{LOCATION}"').encode()
    is_compressed = name.endswith("z")
    data = publish_file(tmp_path, name, gzip.compress(svg) if is_compressed else svg)
    text = (gzip.decompress(data) if is_compressed else data).decode()
    assert text.endswith(make_svg("<text>Hi</text>", ' xmlns:e="urn:editor"'))


@pytest.mark.parametrize("name", ["photo", "photo.txt", "photo.mp4", "photo.apng"])
def test_a_photo_is_recognized_by_its_content(tmp_path, name):
    assert publish_file(tmp_path, name, PHOTO) == SANITIZED


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("photo.NEF", b"II*\0"),
        ("layers", b"8BPS\0\1"),
        ("jpeg-xl", b"\xff\x0a\0"),
        ("heic", b"\0\0\0\x18ftypheic"),
        ("empty.mp4", b""),
        ("unclosed.svg", b"<svg><metadata>"),
        ("drone.srt", b"[latitude: 51.500700] [longitude: -0.124600]"),
    ],
)
def test_media_that_cannot_be_sanitized_is_refused(tmp_path, name, data):
    with pytest.raises(HanoiError, match=re.escape(name)):
        publish_file(tmp_path, name, data)


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("cars.txt", b"BMW"),
        ("solver.ts", b"let disks = 3;"),
        ("captions.vtt", b"WEBVTT\n\n00:01.000 --> 00:02.000\nMove disk 1"),
        ("lesson.html", b"<code>url(data:image/png;base64,iVBORw0KGgoAA...)</code> data:,"),
    ],
)
def test_other_files_are_unchanged(tmp_path, name, data):
    assert publish_file(tmp_path, name, data) == data


def test_built_in_files_are_unchanged():
    paths = [path for path in STATIC_DIRECTORY.rglob("*") if path.is_file()]
    assert STATIC_DIRECTORY / "icon.svg" in paths
    assert [path for path in paths if read_sanitized(path, path.name) != path.read_bytes()] == []
