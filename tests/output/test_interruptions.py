"""Builds that are killed, fail, run out of disk space, or run concurrently."""

import os
import resource
import shutil
import signal
import subprocess
import sys

import psutil
import pytest

from tests.support.running import (
    COMMAND,
    ENVIRONMENT,
    MINIMAL,
    ROOT,
    build_site,
    get_error_message,
    run_build,
    run_cli,
    take_snapshot,
    wait_until,
    write_file,
)

OTHER = (*MINIMAL, "--disks", "4")
KILL_AT_RENAME = f"""
import itertools, os, runpy, sys
rename_number, renames = int(sys.argv.pop(1)), itertools.count(1)
def kill_at_rename(event, args):
    if event == "os.rename" and "staging" in str(args[0]) and next(renames) == rename_number:
        os.kill(os.getpid(), 9)
sys.addaudithook(kill_at_rename)
runpy.run_path({str(ROOT / "build.py")!r}, run_name="__main__")
"""


@pytest.fixture(scope="module")
def clean_snapshots(tmp_path_factory, minimal_site):
    other_site = build_site(tmp_path_factory.mktemp("other"), *OTHER)
    return {MINIMAL: take_snapshot(minimal_site), OTHER: take_snapshot(other_site)}


@pytest.mark.parametrize("rename_number", [1, 2, 5, 10])
def test_kill_during_file_replacement(tmp_path, minimal_output, clean_snapshots, rename_number):
    command = [sys.executable, "-c", KILL_AT_RENAME]
    result = run_cli(rename_number, *OTHER, cwd=tmp_path, command=command)
    assert result.returncode == -signal.SIGKILL
    for path, digest in take_snapshot(minimal_output).items():
        valid_digests = [snapshot.get(path) for snapshot in clean_snapshots.values()]
        assert path.startswith(".") or digest in valid_digests
    for index, (options, expected) in enumerate(clean_snapshots.items()):
        shutil.copytree(minimal_output, tmp_path / f"{index}/output")
        assert take_snapshot(build_site(tmp_path / str(index), *options)) == expected


def has_exited(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize(
    ("send_signal", "signal_number"),
    [(os.kill, signal.SIGKILL), (os.kill, signal.SIGTERM), (os.killpg, signal.SIGINT)],
)
def test_signal_during_pdf_rendering(tmp_path, send_signal, signal_number):
    temporary_directory = tmp_path / "temporary_directory"
    temporary_directory.mkdir()
    with psutil.Popen(
        [*COMMAND, "--jobs", "2", "--only", "*/booklet.pdf", "--only", "*/lesson-*.pdf"],
        cwd=tmp_path,
        env=ENVIRONMENT | {"TMPDIR": str(temporary_directory)},
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        # A shell's background jobs inherit SIG_IGN for SIGINT.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        # Each worker creates a directory for its fonts as it starts its first PDF.
        wait_until(lambda: len(list(temporary_directory.glob("hanoi-*/*/"))) >= 2)
        descendants = process.children(recursive=True)
        send_signal(process.pid, signal_number)
        assert "Traceback" not in process.stderr.read()
    wait_until(lambda: all(map(has_exited, descendants)))
    assert not (tmp_path / "output").exists()
    assert not list(temporary_directory.glob("hanoi-*"))


def test_disk_full(tmp_path, minimal_output, clean_snapshots):
    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))

    assert "Cannot write" in get_error_message(
        run_cli(*OTHER, cwd=tmp_path, preexec_fn=limit_file_size), 1
    )
    assert take_snapshot(minimal_output) == clean_snapshots[MINIMAL]
    assert take_snapshot(build_site(tmp_path, *OTHER)) == clean_snapshots[OTHER]


def test_a_full_temporary_directory_is_named(tmp_path):
    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

    options = {"cwd": tmp_path, "env": {"TMPDIR": str(tmp_path)}, "preexec_fn": limit_file_size}
    message = get_error_message(run_cli("--only", "*/cutouts.pdf", **options), 1)
    assert f"Cannot write {tmp_path / 'hanoi-'}" in message


def test_failed_render_leaves_output_unchanged(tmp_path, minimal_output, clean_snapshots):
    write_file(tmp_path / "content/teachers.md", "{{ nothing }}")
    get_error_message(run_build(tmp_path, *OTHER), 1)
    assert take_snapshot(minimal_output) == clean_snapshots[MINIMAL]


def test_concurrent_builds(tmp_path, clean_snapshots):
    builds = [
        subprocess.Popen([*COMMAND, *flags, "--quiet"], cwd=tmp_path, env=ENVIRONMENT)
        for flags in (MINIMAL, OTHER, MINIMAL)
    ]
    assert [process.wait() for process in builds] == [0] * 3
    assert take_snapshot(tmp_path / "output") in clean_snapshots.values()
