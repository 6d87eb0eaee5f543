"""A build without keys never succeeds while a key remains in the output directory."""

import shutil
from zipfile import ZipFile

import pytest

from tests.support.running import (
    MINIMAL,
    SMALL,
    build_site,
    get_error_message,
    run_build,
    take_snapshot,
    write_file,
)

NO_KEYS = (*SMALL, "--no-keys")
ONE_FILE = ("--only", "data/3-disks.csv")


@pytest.fixture(scope="module")
def pupil_site(tmp_path_factory):
    return build_site(tmp_path_factory.mktemp("pupils"), *NO_KEYS)


@pytest.fixture
def pupil_output(pupil_site, tmp_path):
    return shutil.copytree(pupil_site, tmp_path / "output")


def test_complete_build_removes_keys(tmp_path, small_output, pupil_site):
    assert take_snapshot(build_site(tmp_path, *NO_KEYS)) == take_snapshot(pupil_site)


def test_partial_build_over_keys_is_refused(tmp_path, small_output):
    before = take_snapshot(small_output)
    assert "without --only" in get_error_message(run_build(tmp_path, *NO_KEYS, *ONE_FILE), 1)
    assert take_snapshot(small_output) == before


def test_edited_keys_are_reported_and_kept(tmp_path, small_output):
    paths = ["3-disks-key.html", "lesson-middle-plan.html", "assignment/answers/hanoi.py"]
    for path in paths:
        write_file(small_output / path, "edited")
    before = take_snapshot(small_output)
    message = get_error_message(run_build(tmp_path, *NO_KEYS), 1)
    assert [path for path in paths if path not in message] == []
    assert take_snapshot(small_output) == before


@pytest.mark.parametrize("options", [(), ONE_FILE])
@pytest.mark.parametrize(
    "path",
    [
        "12-disks-key.html",
        "es/lesson-primary-plan.html",
        "pdf/letter/class-set-3-disks-key.pdf",
        "fr/thumbnails/assignment-plan.png",
        "assignment/answers/Hanoi.java",
    ],
)
def test_key_missing_from_manifest_is_reported(tmp_path, pupil_output, path, options):
    write_file(pupil_output / path, "answers")
    assert path in get_error_message(run_build(tmp_path, *NO_KEYS, *options), 1)


@pytest.mark.parametrize("path", ["hanoi-offline.zip", "es/hanoi-offline.zip"])
def test_zip_with_keys_is_reported(tmp_path, pupil_output, path):
    (pupil_output / "es").mkdir()
    with ZipFile(pupil_output / path, "w") as archive:
        archive.writestr("hanoi-offline/deleted-sheet-key.html", "answers")
    assert path in get_error_message(run_build(tmp_path, *NO_KEYS, *ONE_FILE), 1)


def test_edited_key_of_deleted_sheet_is_remembered(tmp_path):
    write_file(tmp_path / "content/worksheets/friday.md", "# Friday")
    write_file(build_site(tmp_path, *MINIMAL, "--only", "friday-*") / "friday-key.html", "edited")
    shutil.rmtree(tmp_path / "content")
    assert "Kept output/friday-key.html" in run_build(tmp_path, *MINIMAL).stderr
    build_site(tmp_path, *MINIMAL)
    assert "friday-key.html" in get_error_message(run_build(tmp_path, *MINIMAL, "--no-keys"), 1)


@pytest.mark.parametrize("options", [(), ONE_FILE])
def test_unrelated_files_are_not_keys(tmp_path, pupil_output, options):
    write_file(pupil_output / "seating-plan.pdf", "the user's")
    assert (build_site(tmp_path, *NO_KEYS, *options) / "seating-plan.pdf").exists()
