"""The assignment's programs, run through their own tests and through `verify`."""

import csv
import shutil
import subprocess
import sys
from difflib import ndiff
from zipfile import ZipFile

import pytest

from tests.support import oracle
from tests.support.running import (
    ROOT,
    SMALL,
    build_site,
    get_text,
    require_tools,
    run_cli,
    write_file,
)

FILES = ROOT / "content/assignment"
PYTHON = ["hanoi.py", "mend1.py", "mend2.py", "mend3.py"]
JAVA = ["Hanoi.java", "Mend1.java", "Mend2.java", "Mend3.java"]
# For the starter and each buggy program: the verdict for 6 disks, and how its tests end.
VERDICTS = ["illegal", "illegal", "wrong-peg", "illegal"]
FAILURES = [
    'n = 2. Line 1 is "Move disk 2 from A to C", but disk 2 is not on top of A.',
    "n = 1. The tower must end on C, but the pegs hold A [1], B [].",
    "n = 2. The tower must end on C, but the pegs hold A [], B [2, 1].",
    'n = 3. Line 4 is "Move disk 3 from C to C", but disk 3 is not on top of C.',
]
in_each_language = pytest.mark.parametrize(
    "names",
    [pytest.param(PYTHON, id="python"), pytest.param(JAVA, id="java", marks=pytest.mark.slow)],
)


def run_program(program, *arguments, cwd=None):
    """Run `program` with the command that the sheet gives."""
    if program.suffix == ".java":
        require_tools("javac", "java")
    command = ["java" if program.suffix == ".java" else sys.executable, program, *arguments]
    return subprocess.run(command, cwd=cwd, capture_output=True, text=True, timeout=120)


def run_assignment_tests(program):
    tests = "HanoiTest.java" if program.suffix == ".java" else "test_hanoi.py"
    result = run_program(FILES / tests, program)
    return result.returncode, (result.stdout + result.stderr).splitlines()[-1]


@in_each_language
def test_verify_gives_the_verdicts_in_the_lesson_plan(render_built_in, tmp_path, names):
    for name in names:
        write_file(
            tmp_path / "homework/given" / f"{name}.txt", run_program(FILES / name, "6").stdout
        )
        model = run_program(FILES / "answers" / name, "6").stdout
        assert model == oracle.format_moves(oracle.list_classic_moves(6))
        write_file(tmp_path / "homework/model" / f"{name}.txt", model)
    plan = render_built_in("assignment-plan")
    command = plan.css_first("pre").text().partition("hanoi-pages")[2].partition(">")[0]
    rows = csv.DictReader(run_cli(*command.split(), cwd=tmp_path).stdout.splitlines())
    assert [row["verdict"] for row in rows] == VERDICTS + ["fewest"] * len(names)
    assert "programs get {}, {} and {}.".format(*VERDICTS[1:]) in get_text(plan.body)


@in_each_language
@pytest.mark.parametrize("index", range(len(FAILURES)))
def test_the_tests_report_the_bug_and_pass_the_answer(names, index):
    assert run_assignment_tests(FILES / names[index]) == (1, f"FAIL  {FAILURES[index]}")
    assert run_assignment_tests(FILES / "answers" / names[index]) == (0, "All the tests pass.")


@in_each_language
@pytest.mark.parametrize(
    ("right", "wrong", "expected"),
    [
        ("n - 1", "n", "The calls never end."),
        ("source, spare, target", "source, target, spare", "disk 1 is there, and is smaller"),
        ("Move disk", "Disk", "must look like"),
    ],
)
def test_the_tests_explain_the_usual_mistakes(tmp_path, names, right, wrong, expected):
    write_file(
        tmp_path / names[0], (FILES / "answers" / names[0]).read_text().replace(right, wrong)
    )
    status, last = run_assignment_tests(tmp_path / names[0])
    assert status == 1
    assert expected in last


@in_each_language
@pytest.mark.parametrize("name", ["Dev Patel - {}", "José_1042_{}"])
def test_a_renamed_download_passes(tmp_path, names, name):
    source = (FILES / "answers" / names[0]).read_text()
    package = "package homework.week1;\n" if names is JAVA else ""
    program = tmp_path / name.format(names[0])
    write_file(program, "\ufeff" + package + source)
    assert run_assignment_tests(program) == (0, "All the tests pass.")


@in_each_language
def test_a_suboptimal_solution_fails(tmp_path, names):
    starter = (FILES / names[0]).read_text()
    detour = starter.replace("Move disk ", r"Move disk 1 from A to B\nMove disk ")
    write_file(tmp_path / names[0], detour.replace('"A", "C", "B"', '"B", "C", "A"'))
    assert "can be done in fewer than 2 moves" in run_assignment_tests(tmp_path / names[0])[1]


@in_each_language
def test_the_command_on_the_sheet_tests_the_starter(render_built_in, tmp_path, names):
    directory = shutil.copytree(FILES, tmp_path / "my work")
    command = render_built_in("assignment").css("li code")[names is JAVA]
    result = run_program(directory / get_text(command).split()[1], cwd=directory)
    assert result.stdout == f"pass  n = 1\nFAIL  {FAILURES[0]}\n"


@pytest.mark.parametrize("number", [1, 2, 3])
def test_the_sheet_lists_the_bug_and_the_key_its_fix(render_built_in, number):
    question = render_built_in("assignment").css(".question")[number + 1]
    buggy, fixed = (
        (directory / PYTHON[number]).read_text() for directory in (FILES, FILES / "answers")
    )
    assert question.css_first("pre").text() in buggy
    assert question.css_first("pre").text() not in fixed
    changes = [line for line in ndiff(buggy.splitlines(), fixed.splitlines()) if line[0] in "+-"]
    quoted = [
        code for code in map(get_text, question.css(".model code")) if not code.isidentifier()
    ]
    assert quoted
    assert all(code in "".join(changes) for code in quoted)


def test_the_answers_are_published_only_with_the_keys(tmp_path):
    all_paths = {p.relative_to(FILES.parent).as_posix() for p in FILES.rglob("*.*")}
    pupil_paths = {path for path in all_paths if "/answers/" not in path}
    for options, expected in ([], all_paths), (["--no-keys"], pupil_paths):
        output = build_site(tmp_path, *SMALL, *options)
        assert {
            p.relative_to(output).as_posix() for p in output.glob("assignment/**/*.*")
        } == expected
        with ZipFile(output / "hanoi-offline.zip") as archive:
            zipped = {name.partition("/")[2] for name in archive.namelist()}
        assert zipped & all_paths == expected
    for path in [*pupil_paths, "assignment-worksheet.html"]:
        assert "spare, target" not in (output / path).read_text(encoding="utf-8")
