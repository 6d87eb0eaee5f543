import csv
import json
import tracemalloc

import pytest

from hanoi_pages.cli import commands
from tests.support import oracle
from tests.support.lists import run_command
from tests.support.running import ROOT, get_error_message, write_file

FIRST_MOVE = "Read 'AB' as the top disk from A to B."
SOLVED = "Solved 3 disks in 7 moves, the fewest possible.\n"


def run_verify(text, *options):
    """Return the exit status, and the output lines except the one about the first move."""
    result = run_command("verify", "-", *options, input=text)
    lines = result.stdout.splitlines()
    return result.returncode, [line for line in lines if not line.startswith("Read ")]


@pytest.mark.parametrize("output_format", ["text", "csv", "json"])
def test_solve_output_is_accepted(output_format):
    puzzle = "--from", "BACCAB", "--to", "CBBACA"
    status, (line,) = run_verify(
        run_command("solve", 6, *puzzle, "--format", output_format).stdout, *puzzle
    )
    assert (status, line[:14], line[-16:]) == (0, "Solved 6 disks", "fewest possible.")


@pytest.mark.parametrize("output_format", ["text", "csv", "json"])
@pytest.mark.parametrize("disks", [1, 2])
def test_short_solve_output_is_accepted(output_format, disks):
    listing = run_command("solve", disks, "--to", "B", "--format", output_format).stdout
    assert run_verify(listing, "--to", "B")[0] == 0


def test_too_many_moves():
    assert run_verify("AC, CB, AC, BC") == (
        0,
        ["Solved 2 disks in 4 moves: 1 too many (3 will do)."],
    )


def test_the_disk_count_is_inferred_unless_given():
    prefix = oracle.format_moves(oracle.list_classic_moves(5)[:7])
    assert run_verify(prefix) == (0, [SOLVED.strip()])
    status, lines = run_verify(prefix, "--disks", 5)
    assert (status, lines[1:]) == (1, ["A: 5 4", "B:", "C: 3 2 1"])
    assert lines[0].startswith("Unfinished with 5 disks: legal for 7 moves, to CCCAA")


def test_an_illegal_move():
    status, lines = run_verify("My solution\n\n1AC\n2AC\n1CB\n")
    assert (status, lines[1:]) == (1, ["A: 2", "B:", "C: 1"])
    assert lines[0] == (
        "Illegal with 2 disks: line 4, move 2 (A to C): disk 2 cannot go on the smaller disk 1."
    )


def test_other_rules():
    assert run_verify("A to C", "--rules", "neighbours") == (
        1,
        [
            "Illegal with 1 disk: line 1, move 1 (A to C): A and C are not neighbours.",
            "A: 1",
            "B:",
            "C:",
        ],
    )
    assert run_verify("AB, AD", "--rules", "four-pegs")[1][1:] == ["A:", "B: 1", "C:", "D: 2"]


def test_a_tower_on_the_wrong_peg():
    status, lines = run_verify("AC, AB, CB")
    assert status == 1
    assert "2 disks ends whole on B" in lines[0]
    assert "--to B" in lines[0]
    assert run_verify("AC, AB, CB", "--to", "b")[0] == 0


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_files_from_any_system(tmp_path, encoding, line_end):
    text = line_end.join(
        f"{source} → {target}" for _, source, target in oracle.list_classic_moves(3)
    )
    write_file(tmp_path / "moves", text.encode(encoding))
    assert run_command("verify", tmp_path / "moves").stdout.startswith(SOLVED)


def test_unreadable_files_are_named(tmp_path):
    write_file(tmp_path / "empty", "")
    write_file(tmp_path / "binary", bytes(range(256)) * 9)
    for name in "empty", "binary", "absent":
        assert name in get_error_message(run_command("verify", tmp_path / name), 2)


def test_a_file_past_the_limit_is_refused(tmp_path):
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(2**28 + 1)
    assert "256 MiB" in get_error_message(run_command("verify", tmp_path / "huge"), 2)


def test_json_states_its_puzzle():
    listing = run_command("solve", 3, "--from", "BAC", "--to", "B", "--format", "json").stdout
    status, (line,) = run_verify(listing)
    assert (status, line[:14], line[-16:]) == (0, "Solved 3 disks", "fewest possible.")


@pytest.mark.parametrize("options", ["--pegs S,D", "--pegs S,s,D", "--from E", "--disks 3 --to AB"])
def test_invalid_options_are_reported_once(homework, options):
    get_error_message(run_command("verify", homework, *options.split()), 2)


@pytest.fixture
def homework(tmp_path):
    write_file(tmp_path / "ada.txt", "AB, AC, BC")
    write_file(tmp_path / "Bo/hanoi.txt", "AC, CB, AC, BC")
    write_file(tmp_path / "cy.txt", "AB\nAB\nBC")
    write_file(tmp_path / "di.docx", bytes(range(256)))
    write_file(tmp_path / "ed.txt", "AC, AB, CB")
    write_file(tmp_path / "flo.txt", "AB")
    write_file(tmp_path / ".DS_Store", "\0")
    return tmp_path


def test_a_directory_as_a_table(homework):
    result = run_command("verify", ".", "--disks", 2, cwd=homework)
    heading, ada, _, cy, *others = result.stdout.splitlines()
    assert (result.returncode, result.stderr, len(others)) == (2, "", 3)
    assert heading.split() == ["File", "Verdict", "Moves", "First", "fault"]
    assert ada.split(maxsplit=3) == ["ada.txt", "fewest", "3", FIRST_MOVE]
    assert cy.endswith(f"move 2 (A to B): disk 2 cannot go on the smaller disk 1. {FIRST_MOVE}")


def test_a_directory_as_csv_and_json(homework):
    listing = run_command("verify", ".", "--disks", 2, "--format", "csv", cwd=homework).stdout
    heading, *rows = csv.reader(listing.removeprefix("\ufeff").splitlines())
    assert ",".join(heading) == "file,verdict,disks,moves,fewest,line,reason,first_move"
    assert [" ".join(row[1:6]).strip() for row in rows] == [
        *("fewest 2 3 3", "solved 2 4 3", "illegal 2 3 3 2"),
        *("unreadable", "wrong-peg 2 3 3", "unfinished 2 1 3"),
    ]
    objects = json.loads(
        run_command("verify", ".", "--disks", 2, "--format", "json", cwd=homework).stdout
    )
    assert [[str(mark[name] or "") for name in heading] for mark in objects] == rows


@pytest.mark.parametrize(
    ("other", "status"), [("Bo", 0), ("cy.txt", 1), ("c*.txt", 1), ("absent", 2)]
)
def test_the_status_is_the_highest(homework, other, status):
    result = run_command("verify", other, "ada.txt", cwd=homework)
    assert (result.returncode, len(result.stdout.splitlines())) == (status, 3)


@pytest.mark.parametrize("output_format", ["text", "csv", "json"])
def test_names_and_quotes_stay_text(tmp_path, output_format):
    write_file(tmp_path / "=1+1;@x\x1b[2J\n.txt", "\x1b]0;title\x07\x9b2J;=2+2")
    output = run_command("verify", ".", "--format", output_format, cwd=tmp_path).stdout
    assert all(map(str.isprintable, output.removeprefix("\ufeff").split("\n")))
    if output_format == "csv":
        assert output.splitlines()[1].startswith("'=1+1;'@x\\x1b[2J\\n.txt,unreadable")
        assert ";=" not in output


def test_the_csv_has_a_byte_order_mark(tmp_path):
    write_file(tmp_path / "José.txt", "AC")
    output = run_command("verify", ".", "--format", "csv", cwd=tmp_path).stdout
    assert output.startswith("\ufefffile,")
    assert "\nJosé.txt,fewest" in output


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Move disk 1 from A to C", []),
        ("Move disk 1 to C from A", ["Read 'Move disk 1 to C from A' as disk 1 from A to C."]),
        ("left -> right", ["Read 'left -> right' as the top disk from A to C."]),
    ],
)
def test_an_interpreted_first_move_is_shown(text, expected):
    assert run_command("verify", "-", input=text).stdout.splitlines()[1:] == expected


@pytest.mark.parametrize(("options", "expected"), [([], "unreadable"), (["--disks", 3], "illegal")])
def test_different_stated_puzzles_are_not_graded_together(tmp_path, options, expected):
    write_file(tmp_path / "ada.txt", run_command("solve", 3).stdout)
    write_file(
        tmp_path / "bo.json", run_command("solve", 3, "--from", "BCC", "--format", "json").stdout
    )
    rows = json.loads(run_command("verify", tmp_path, *options, "--format", "json").stdout)
    assert [row["verdict"] for row in rows] == ["fewest", expected]


@pytest.mark.parametrize("suffix", ["", ".txt"])
def test_source_code_is_identified(tmp_path, suffix):
    for name in "hanoi.py", "Hanoi.java", "mend2.py", "Mend2.java":
        write_file(tmp_path / (name + suffix), (ROOT / "content/assignment" / name).read_text())
    rows = json.loads(run_command("verify", tmp_path, "--format", "json").stdout)
    assert [row["reason"].split(",")[0] for row in rows] == ["this is source code"] * 4


def measure_peak_memory(path):
    tracemalloc.start()
    status = commands(["verify", str(path), "--format", "csv"], standalone_mode=False)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return status, peak


@pytest.mark.parametrize(("output_format", "line_end"), [("csv", "\n"), ("json", "")])
def test_memory_use_is_constant(tmp_path, output_format, line_end):
    for disks in 14, 16:
        listing = run_command("solve", disks, "--format", output_format).stdout
        write_file(tmp_path / str(disks), listing.replace("\n", line_end))
    (_, small), (status, large) = (
        measure_peak_memory(tmp_path / "14"),
        measure_peak_memory(tmp_path / "16"),
    )
    assert status == 0
    assert large < small * 1.5


def test_zero_bytes_are_refused_in_little_memory(tmp_path):
    with (tmp_path / "zeros").open("wb") as file:
        file.truncate(100 * 2**20)
    status, peak = measure_peak_memory(tmp_path / "zeros")
    assert status == 2
    assert peak < 10 * 2**20
