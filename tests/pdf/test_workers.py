"""The worker pool: closing early, missing libraries, and the spawn start method."""

import os
import signal
import sys
from subprocess import PIPE

import psutil

from tests.support import pdfs
from tests.support.running import (
    COMMAND,
    ENVIRONMENT,
    ROOT,
    build_site,
    get_error_message,
    run_cli,
    wait_until,
    write_file,
)

CUTOUTS = "pdf/a4/cutouts.pdf"
NO_SUBSETTER = """
import cffi
load = cffi.FFI.dlopen
def dlopen(ffi, name, flags=0):
    if "subset" in name:
        raise OSError(name)
    return load(ffi, name, flags)
cffi.FFI.dlopen = dlopen
"""
# As on macOS and Windows. Each worker creates the file `loading`, then delays its imports.
SPAWN = """
import multiprocessing, pathlib, sys, time
if "--multiprocessing-fork" in sys.orig_argv:
    pathlib.Path("loading").touch()
    time.sleep(0.5)
else:
    multiprocessing.set_start_method("spawn")
"""
CLOSE_EARLY = """
from functools import partial
from itertools import islice
from pathlib import Path
from hanoi_pages.pdf.pool import WorkerPool
from hanoi_pages.sources.overlay import Sources
if __name__ == "__main__":
    (directory := Path("temporary").resolve()).mkdir()
    with WorkerPool(Sources(Path()), 2, directory) as pool:
        for _ in range(100):
            pool.submit_job(partial(bytes, bytes(2_000_000)), lambda data: print(len(data)))
        list(islice(pool.iter_completed_jobs(), 10))
"""


def install_module(directory, name, code):
    write_file(directory / f"libraries/{name}.py", code)
    return {"PYTHONPATH": str(directory / "libraries")}


def test_closing_the_pool_during_large_transfers_does_not_hang(tmp_path):
    """Ctrl-C, an error and an edit during a preview all close it with jobs running."""
    write_file(tmp_path / "close_early.py", CLOSE_EARLY)
    env = {"PYTHONPATH": str(ROOT / "generator")}
    result = run_cli(command=[sys.executable, "close_early.py"], cwd=tmp_path, env=env, timeout=60)
    assert (result.returncode, result.stdout) == (0, "2000000\n" * 10)


def test_pdfs_are_reproducible_without_the_harfbuzz_subsetter(tmp_path):
    env = install_module(tmp_path, "sitecustomize", NO_SUBSETTER)
    default = build_site(tmp_path / "default", "--only", CUTOUTS) / CUTOUTS
    first, second = (
        build_site(tmp_path / name, "--only", CUTOUTS, env=env) / CUTOUTS for name in "12"
    )
    assert first.read_bytes() == second.read_bytes() != default.read_bytes()
    assert pdfs.read_text(first) == pdfs.read_text(default)


def test_a_missing_package_is_not_reported_as_missing_pango(tmp_path):
    env = install_module(tmp_path, "cssselect2", "import absent_package")
    message = get_error_message(run_cli("--only", CUTOUTS, cwd=tmp_path, env=env), 1)
    assert "absent_package" in message
    assert "Pango" not in message


def test_ctrl_c_as_a_spawned_worker_loads(tmp_path):
    with psutil.Popen(
        COMMAND,
        cwd=tmp_path,
        env=ENVIRONMENT | install_module(tmp_path, "sitecustomize", SPAWN),
        stderr=PIPE,
        text=True,
        start_new_session=True,
        # A shell's background jobs inherit SIG_IGN for SIGINT.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        wait_until((tmp_path / "loading").exists)
        os.killpg(process.pid, signal.SIGINT)
        assert process.communicate(timeout=60)[1].strip() == "Error: interrupted."
