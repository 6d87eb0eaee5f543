"""Runs the example programs from the built site."""

import subprocess
import sys
from itertools import islice

import pytest

from tests.support import oracle
from tests.support.running import read_page, require_tools

PROGRAMS = [
    *("recursive.py", "iterative.py", "recursive.c", "iterative.c"),
    *("Recursive.java", "Iterative.java", "recursive.js", "iterative.js"),
]


def compile_program(source, directory):
    """Return the command that runs the program."""
    match source.suffix:
        case ".c":
            require_tools("cc")
            subprocess.run(
                ["cc", "-Wall", "-Werror", source, "-o", directory / "hanoi"], check=True
            )
            return [directory / "hanoi"]
        case ".java":
            require_tools("javac", "java")
            subprocess.run(["javac", "-d", directory, source], check=True)
            return ["java", "-cp", directory, source.stem]
        case ".js":
            require_tools("node")
            return ["node", source]
    return [sys.executable, source]


@pytest.mark.parametrize(
    "name",
    [
        pytest.param(name, marks=[pytest.mark.slow] if name.endswith(".java") else [])
        for name in PROGRAMS
    ],
)
def test_the_output_is_the_solution(site, tmp_path, name):
    command = compile_program(site / "programs" / name, tmp_path)
    for disks in 1, 2, 7, 10:
        output = subprocess.check_output([*command, str(disks)], text=True)
        assert output == oracle.format_moves(oracle.list_classic_moves(disks))
    assert subprocess.check_output(command, text=True) == oracle.format_moves(
        oracle.list_classic_moves(3)
    )
    for argument in "0", "-1", "65", "2.5", "three", "":
        refused = subprocess.run([*command, argument], capture_output=True, text=True)
        assert (refused.returncode, refused.stdout) == (1, "")
        assert refused.stderr == "Give a number of disks from 1 to 64.\n"
    with subprocess.Popen([*command, "64"], stdout=subprocess.PIPE, text=True) as process:
        first_lines = "".join(islice(process.stdout, 100))
        process.kill()
    assert first_lines == oracle.format_moves(oracle.get_classic_move(64, m) for m in range(1, 101))


def test_the_page_shows_those_files_highlighted(site):
    listings = read_page(site / "programs.html").css("pre")
    assert [pre.text() for pre in listings] == [
        (site / "programs" / name).read_text() for name in PROGRAMS
    ]
    assert all(pre.css("span") for pre in listings)
