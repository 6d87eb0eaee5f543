"""The build modifies only the files that it wrote."""

import json
import shutil
from hashlib import sha256

import pytest

from tests.support.running import (
    MINIMAL,
    ROOT,
    get_error_message,
    run_build,
    take_snapshot,
    write_file,
)

MANIFEST = "output/.hanoi-pages/record.json"
ONE_PAGE = (*MINIMAL, "--only", "play.html")


def test_only_owned_stale_files_are_removed(tmp_path, minimal_output):
    foreign_paths = [".git/HEAD", "CNAME", "data/notes.txt", "9-disks.html"]
    for path in foreign_paths:
        write_file(minimal_output / path, "mine")
    write_file(minimal_output / "3-disks.html", "edited")
    result = run_build(tmp_path, *MINIMAL, "--disks", "4")
    assert "Kept output/3-disks.html" in result.stderr
    assert [path.read_text() for path in minimal_output.rglob("3-disks*")] == ["edited"]
    assert [(minimal_output / path).read_text() for path in foreign_paths] == ["mine"] * 4


def test_foreign_file_aborts_build(tmp_path):
    write_file(tmp_path / "output/play.html", "mine")
    assert "play.html was not written by" in get_error_message(run_build(tmp_path, *ONE_PAGE), 1)
    assert [path.name for path in (tmp_path / "output").iterdir()] == ["play.html"]


def test_edited_file_aborts_build(tmp_path, minimal_output):
    write_file(minimal_output / "play.html", "mine")
    before = take_snapshot(minimal_output)
    result = run_build(tmp_path, *ONE_PAGE)
    assert "play.html has been edited" in get_error_message(result, 1)
    assert take_snapshot(minimal_output) == before


@pytest.mark.parametrize("name", ["data", "play.html", ".hanoi-pages"])
def test_symlinks_are_not_followed(tmp_path, name):
    for directory in "elsewhere", "output":
        (tmp_path / directory).mkdir()
    (tmp_path / "output" / name).symlink_to(tmp_path / "elsewhere")
    assert f"{name} is a link" in get_error_message(
        run_build(tmp_path, *ONE_PAGE, "--only", "data/*"), 1
    )
    assert not list((tmp_path / "elsewhere").iterdir())


def test_stale_file_behind_symlink_is_not_removed(tmp_path, minimal_output):
    (minimal_output / "data").rename(tmp_path / "elsewhere")
    (minimal_output / "data").symlink_to(tmp_path / "elsewhere")
    before = take_snapshot(tmp_path / "elsewhere")
    run_build(tmp_path, *MINIMAL, "--disks", "4")
    assert "3-disks.csv" in before
    assert take_snapshot(tmp_path / "elsewhere") == before


@pytest.mark.parametrize("output", [".", "content", "templates/site", ROOT, ROOT / "generator"])
def test_output_overlapping_sources_is_refused(tmp_path, output):
    write_file(tmp_path / "content/mine.md", "# Mine")
    assert "overlaps the sources" in get_error_message(
        run_build(tmp_path, *MINIMAL, "--output", output), 2
    )


def test_manifest_path_outside_directory_is_refused(tmp_path, minimal_output):
    write_file(tmp_path / "mine.txt", "mine")
    manifest = json.loads((tmp_path / MANIFEST).read_text())
    entry = manifest["files"]["index.html"] | {"sha256": sha256(b"mine").hexdigest()}
    write_file(tmp_path / MANIFEST, json.dumps(manifest | {"files": {"../mine.txt": entry}}))
    assert "damaged" in get_error_message(run_build(tmp_path, *MINIMAL), 1)
    assert (tmp_path / "mine.txt").exists()


def test_identical_files_are_adopted_without_manifest(tmp_path, minimal_output):
    before = take_snapshot(minimal_output)
    shutil.rmtree(minimal_output / ".hanoi-pages")
    assert "(0 written)" in run_build(tmp_path, *MINIMAL).stdout
    assert take_snapshot(minimal_output) == before
