"""Runs the command line, and reads its output."""

import os
import shutil
import subprocess
import sys
from contextlib import chdir, redirect_stderr, redirect_stdout
from datetime import date
from hashlib import sha256
from io import StringIO
from pathlib import Path
from time import monotonic, sleep

import pytest
from selectolax.lexbor import LexborHTMLParser

from hanoi_pages.cli import run_command
from hanoi_pages.config import Settings
from hanoi_pages.site.plan import plan_site
from hanoi_pages.sources.overlay import Sources

ROOT = Path(__file__).resolve().parents[2]
COMMAND = [sys.executable, str(ROOT / "build.py")]
# 10 September 2026, the day for which the legend's figures are known.
os.environ["SOURCE_DATE_EPOCH"] = "1788998400"
ENVIRONMENT = dict(os.environ)
DISKS = range(3, 11)
PAPERS = ("a4", "letter")
LEVELS = ("primary", "middle", "senior", "computing")
# The options for the smallest site that has every lesson and reading page.
SMALL = ("--no-pdf", "--disks", "3")
# The same without those. It ignores any hanoi.toml, and a later --disks overrides its own.
MINIMAL = (*SMALL, "--config", str(ROOT / "tests/support/minimal.toml"))


def run_cli(*arguments, cwd=ROOT, env=None, command=COMMAND, **options):
    return subprocess.run(
        [*command, *map(str, arguments)],
        cwd=cwd,
        env=ENVIRONMENT | (env or {}),
        capture_output=True,
        encoding="utf-8",
        **options,
    )


def run_build(directory, *arguments):
    """Like run_cli, but in this process, which saves the start-up time."""
    directory.mkdir(parents=True, exist_ok=True)
    arguments = ["build", *map(str, arguments)]
    with chdir(directory), redirect_stdout(StringIO()) as out, redirect_stderr(StringIO()) as err:
        exit_status = run_command(arguments)
    return subprocess.CompletedProcess(arguments, exit_status, out.getvalue(), err.getvalue())


def build_site(directory, *arguments, **process_options):
    """Return the output directory. Only `process_options`, such as `env`, start a subprocess."""
    directory.mkdir(parents=True, exist_ok=True)
    if process_options:
        result = run_cli(*arguments, cwd=directory, **process_options)
    else:
        result = run_build(directory, *arguments)
    assert (result.returncode, result.stderr) == (0, "")
    return directory / "output"


def list_planned_paths():
    """The default site's paths, for parametrizing tests before it is built."""
    return list(plan_site(Settings(date(2026, 9, 10)), Sources(ROOT)).artifacts)


def get_error_message(result, expected_status):
    """Assert that the run failed with a short message and no traceback, and return stderr."""
    assert result.returncode == expected_status, result.stderr
    assert result.stderr.startswith("Error: ")
    assert len(result.stderr.splitlines()) <= 2
    return result.stderr


def write_file(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)


def take_snapshot(directory):
    files = (path for path in directory.rglob("*") if path.is_file())
    return {p.relative_to(directory).as_posix(): sha256(p.read_bytes()).hexdigest() for p in files}


def copy_project(target):
    for name in "generator", "templates", "content":
        shutil.copytree(ROOT / name, target / name)
    for name in "build.py", "pyproject.toml", "README.md", "LICENSE":
        shutil.copy(ROOT / name, target)
    return target


def read_page(path):
    return LexborHTMLParser(path.read_text(encoding="utf-8"))


def get_text(node):
    return " ".join(node.text().split())


def get_cell_texts(table):
    return [[get_text(cell) for cell in row.css("th, td")] for row in table.css("tr")]


def wait_until(condition, timeout=90):
    deadline = monotonic() + timeout
    while not condition():
        assert monotonic() < deadline, f"timed out after {timeout} s waiting for {condition}"
        sleep(0.02)


def skip_or_fail(reason):
    """A missing dependency fails the test in CI, and skips it elsewhere."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def require_tools(*tools):
    for tool in tools:
        if not shutil.which(tool):
            skip_or_fail(f"{tool} is not installed")
