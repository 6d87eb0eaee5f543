import socket
from urllib.parse import quote

import pytest

from hanoi_pages.cli.preview.server import PreviewServer
from tests.support.previewing import (
    format_small_pdf_config,
    read_state,
    request_path,
    run_preview_server,
    wait_for_build,
)
from tests.support.running import (
    SMALL,
    build_site,
    get_error_message,
    run_cli,
    take_snapshot,
    wait_until,
    write_file,
)

DOWNLOAD = bytes(range(32, 127)) * 2000
SIZE = len(DOWNLOAD)
# A request for one of these waits for every other file.
LAST_SUFFIXES = ".zip", ".bin", "service-worker.js"


@pytest.fixture(scope="module")
def pupil_preview_url(tmp_path_factory):
    directory = tmp_path_factory.mktemp("preview")
    for name, content in {
        "hanoi.toml": 'keys = false\nlanguages = ["en", "es"]\nbase_url = "https://example.org/a/"',
        "secret.txt": "secret",
        "content/club.md": "# Club\n\n[Notes](notes.txt)",
        "content/notes.txt": DOWNLOAD,
        "content/unlinked.txt": "secret",
        "content/draft.md": "---\ndraft: true\n---\n# Draft",
        "content/staff.md": "---\nstaff_only: true\n---\n# Staff\n\n[Marks](marks.txt)",
        "content/marks.txt": "secret",
    }.items():
        write_file(directory / name, content)
    with run_preview_server(directory, *SMALL) as preview_url:
        yield preview_url


def test_it_serves_and_writes_the_bytes_that_build_writes(tmp_path):
    write_file(tmp_path / "hanoi.toml", format_small_pdf_config())
    write_file(tmp_path / "content/club.md", "# Club\n\n[Notes](<our notes.txt>)")
    write_file(tmp_path / "content/our notes.txt", "notes")
    output = build_site(tmp_path, "--quiet")
    expected = take_snapshot(output)
    paths = [path for path in expected if not path.startswith(".") and path != "teachers.html"]
    assert {"pdf/letter/3-disks-key.pdf", "our notes.txt", "hanoi-offline.zip"} <= set(paths)
    with run_preview_server(tmp_path, "--output", "preview") as preview_url:
        search_index = request_path(preview_url, "/search-index.js")  # before any PDF exists
        assert search_index.body == (output / "search-index.js").read_bytes()
        for path in [
            *sorted(paths, key=lambda path: path.endswith(LAST_SUFFIXES)),
            "teachers.html",
        ]:
            response = request_path(preview_url, "/" + quote(path))
            assert response.body == (output / path).read_bytes(), path
        assert wait_for_build(preview_url) == []
    assert take_snapshot(tmp_path / "preview") == expected


def test_a_pdf_error_is_reported_and_holds_up_no_page(tmp_path):
    write_file(tmp_path / "hanoi.toml", format_small_pdf_config())
    write_file(tmp_path / "templates/print/rules-card.html", '<link rel=stylesheet href="no.css">')
    with run_preview_server(tmp_path) as preview_url:
        (error,) = wait_for_build(preview_url)
        assert "no.css" in error
        assert request_path(preview_url, "/pdf/a4/rules-card.pdf").status == 503
        assert request_path(preview_url, "/thumbnails/rules-card.png").status == 503
        assert b"pdf/a4/rules-card.pdf" in request_path(preview_url, "/teachers.html").body
        assert b"teachers.html" in request_path(preview_url, "/search-index.js").body
        assert request_path(preview_url, "/pdf/a4/3-disks-key.pdf").body.startswith(b"%PDF")


def test_an_edit_leaves_no_superseded_pdf_in_the_temporary_directory(tmp_path, monkeypatch):
    (temporary_directory := tmp_path / "temporary").mkdir()
    monkeypatch.setenv("TMPDIR", str(temporary_directory))
    with run_preview_server(tmp_path, "--only", "pdf/a4/rules-card.pdf") as preview_url:
        for header in "7A", "7B", "7C":
            build_id = read_state(preview_url)["build_id"]
            write_file(tmp_path / "hanoi.toml", f'header = "{header}"')
            wait_until(lambda old=build_id: read_state(preview_url)["build_id"] != old)
            assert wait_for_build(preview_url) == []
        paths = [path for path in temporary_directory.glob("hanoi-*/*") if path.is_file()]
        # The current PDF, and the previous one, which the cache keeps until the next edit.
        assert sum(path.read_bytes().startswith(b"%PDF") for path in paths) == 2


def test_a_file_is_withdrawn_once_the_sources_withhold_it(tmp_path):
    write_file(tmp_path / "content/club.md", "# Club\n\n{% if site.keys %}[a](a.txt){% endif %}")
    write_file(tmp_path / "content/a.txt", "answers")
    paths = "/3-disks-key.html", "/a.txt"
    with run_preview_server(tmp_path, *SMALL) as preview_url:
        assert [request_path(preview_url, path).status for path in paths] == [200, 200]
        build_id = read_state(preview_url)["build_id"]
        write_file(tmp_path / "settings.toml", "keys = false")
        (tmp_path / "settings.toml").rename(tmp_path / "hanoi.toml")
        wait_until(lambda: read_state(preview_url)["build_id"] != build_id)
        assert [request_path(preview_url, path).status for path in paths] == [404, 404]


@pytest.mark.parametrize(
    "path",
    [
        *("3-disks-key.html", "es/3-disks-key.html", "draft.html", "staff.html", "marks.txt"),
        *("unlinked.txt", "club.md", "../secret.txt", "%2e%2e/secret.txt", "%00", "static"),
    ],
)
def test_it_serves_nothing_that_build_would_not_publish(pupil_preview_url, path):
    assert request_path(pupil_preview_url, f"/{path}").status == 404


@pytest.mark.parametrize(
    ("path", "expected"), [("/es", "/es/"), ("/a/es?x=1", "/a/es/?x=1"), ("/a", "/a/")]
)
def test_a_directory_redirects_to_its_index(pupil_preview_url, path, expected):
    response = request_path(pupil_preview_url, path)
    assert (response.status, response.headers["Location"]) == (302, expected)
    assert request_path(pupil_preview_url, expected).status == 200


@pytest.mark.parametrize(
    ("header", "status", "content_range", "body"),
    [
        ("bytes=0-1", 206, f"bytes 0-1/{SIZE}", slice(2)),
        ("bytes=5-70000", 206, f"bytes 5-70000/{SIZE}", slice(5, 70001)),
        ("bytes=100-", 206, f"bytes 100-{SIZE - 1}/{SIZE}", slice(100, None)),
        ("bytes=7-999999", 206, f"bytes 7-{SIZE - 1}/{SIZE}", slice(7, None)),
        ("bytes=-10", 206, f"bytes {SIZE - 10}-{SIZE - 1}/{SIZE}", slice(-10, None)),
        (f"bytes={SIZE}-", 416, f"bytes */{SIZE}", slice(0)),
        ("bytes=9-2", 200, None, slice(None)),
        ("bytes=0-1,5-6", 200, None, slice(None)),
    ],
)
def test_it_answers_range_requests(pupil_preview_url, header, status, content_range, body):
    response = request_path(pupil_preview_url, "/notes.txt", {"Range": header})
    assert (response.status, response.headers["Content-Range"]) == (status, content_range)
    assert response.body == DOWNLOAD[body]


def test_it_refuses_other_host_names_and_service_workers(pupil_preview_url):
    assert request_path(pupil_preview_url, "/", {"Host": "elsewhere.invalid"}).status == 403
    headers = {"Service-Worker": "script"}
    assert request_path(pupil_preview_url, "/notes.txt", headers).status == 404


def test_a_port_in_use_is_reported(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as occupied_socket:
        result = run_cli("serve", "--port", occupied_socket.getsockname()[1], cwd=tmp_path)
    assert "--port" in get_error_message(result, 1)


def test_the_port_is_not_shared_on_windows(monkeypatch):
    monkeypatch.setattr("sys.platform", "win32")
    with PreviewServer(0) as server:
        assert not server.socket.getsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR)
