"""Dependencies, and start-up in unusual environments."""

import ast
import os
import re
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions, requires
from pathlib import Path
from types import SimpleNamespace

import click
import pytest

from hanoi_pages.cli import run_command
from hanoi_pages.sources.fingerprints import LIBRARIES
from tests.support.running import (
    COMMAND,
    MINIMAL,
    ROOT,
    copy_project,
    get_error_message,
    run_cli,
)

SYSTEM_PYTHON = Path(sys.base_prefix, "bin/python3.14")


def parse_package_names(requirements):
    return {re.match(r"[\w-]+", line)[0].lower() for line in requirements if ";" not in line}


def test_imported_packages_are_declared():
    nodes = [
        n for f in (ROOT / "generator").rglob("*.py") for n in ast.walk(ast.parse(f.read_text()))
    ]
    modules = {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
    modules |= {
        alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names
    }
    packages = {module.partition(".")[0] for module in modules} - sys.stdlib_module_names
    providers = packages_distributions()
    imported = {providers[name][0].lower() for name in packages - {"hanoi_pages"}}
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert imported <= parse_package_names(project["dependencies"])


def test_cache_covers_weasyprint_dependencies():
    assert parse_package_names(requires("weasyprint")) - {"cffi"} <= set(LIBRARIES)


def test_build_py_uses_venv(tmp_path):
    command = [SYSTEM_PYTHON, "-S", copy_project(tmp_path) / "build.py"]
    assert "Run `make`" in get_error_message(run_cli("serve", command=command), 1)
    (tmp_path / ".venv").symlink_to(sys.prefix)
    command.remove("-S")
    assert run_cli("solve", "1", command=command).stdout == "Move disk 1 from A to C\n"


@pytest.mark.parametrize("stream", [0, 1, 2])
@pytest.mark.parametrize(
    ("arguments", "status"),
    [(["--only", "*/cutouts.pdf"], 0), (["solve", "3"], 0), (["verify", "-"], 2), (["--x"], 2)],
)
def test_closed_standard_stream(tmp_path, stream, arguments, status):
    result = run_cli(*arguments, cwd=tmp_path, input="", preexec_fn=lambda: os.close(stream))
    assert (result.returncode, "Traceback" in result.stderr + result.stdout) == (status, False)


def test_broken_stdout_pipe(tmp_path, minimal_output):
    (minimal_output / "index.html").unlink()
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, *MINIMAL], cwd=tmp_path, **pipes) as process:
        process.stdout.close()
        assert process.stderr.read() == b""
    assert (minimal_output / "index.html").exists()


def test_patterns_are_not_expanded_on_windows(tmp_path, monkeypatch):
    (tmp_path / "data").mkdir()
    (tmp_path / "data/3-notes.csv").touch()  # Expanding the pattern would give this path.
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(click.core, "os", SimpleNamespace(**vars(os) | {"name": "nt"}))
    monkeypatch.setattr(sys, "argv", ["hanoi-pages", "--only", "data/3-*.csv"])
    assert run_command() == 0
    assert (tmp_path / "output/data/3-disks.csv").exists()
