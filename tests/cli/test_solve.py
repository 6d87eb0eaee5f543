import csv
import json
import subprocess
import sys

import pytest

from tests.support import oracle
from tests.support.lists import run_command
from tests.support.running import COMMAND, ROOT, get_error_message, run_cli


def test_text():
    assert run_command("solve", 12).stdout == oracle.format_moves(oracle.list_classic_moves(12))


@pytest.mark.parametrize("output_format", ["csv", "json"])
def test_output_equals_the_sites_data_files(site, output_format):
    assert (
        run_command("solve", 5, "--format", output_format).stdout
        == (site / f"data/5-disks.{output_format}").read_text()
    )


def test_between_positions():
    solution = json.loads(
        run_command("solve", 3, "--from", "cca", "--to", "AAC", "--format", "json").stdout
    )
    moves = [(move["disk"], move["from"], move["to"]) for move in solution["moves"]]
    assert (solution["from"], solution["to"], solution["count"]) == ("CCA", "AAC", 5)
    assert oracle.replay_moves("CCA", moves) == "AAC"


def test_no_moves_when_the_start_is_the_goal():
    assert (
        json.loads(run_command("solve", 3, "--to", "A", "--format", "json").stdout)["moves"] == []
    )


def test_one_move():
    lines = run_command("solve", 8, "--move", 216).stdout.splitlines()
    assert lines == ["Move disk 4 from C to B", "A: 6 3 2 1", "B: 5 4", "C: 8 7"]


def test_one_move_of_64_disks():
    result = run_command("solve", 64, "--move", f"{2**63:,}", "--format", "csv")
    assert list(csv.reader(result.stdout.splitlines()))[1:] == [[str(2**63), "64", "A", "C"]]


def test_one_move_under_other_rules():
    lines = run_command(
        "solve", 64, "--rules", "neighbours", "--move", f"{3**64 - 1:,}"
    ).stdout.splitlines()
    assert lines[:3] == ["Move disk 1 from B to C", "A:", "B:"]
    lines = run_command("solve", 3, "--rules", "four-pegs", "--move", 3).stdout.splitlines()
    assert lines == ["Move disk 3 from A to D", "A:", "B: 1", "C: 2", "D: 3"]


@pytest.mark.parametrize("rules", ["four-pegs", "neighbours", "one-way"])
def test_json_states_other_rules(rules):
    listing = run_command("solve", 4, "--rules", rules, "--format", "json").stdout
    assert json.loads(listing)["rules"] == rules
    assert run_command("verify", "-", input=listing).stdout.endswith("the fewest possible.\n")


def test_a_closed_pipe_is_not_an_error():
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([*COMMAND, "solve", "64"], **pipes) as solver:
        assert solver.stdout.readline() == "Move disk 1 from A to B\n"
        solver.stdout.close()
        assert (solver.stderr.read(), solver.wait()) == ("", 0)


def test_a_closed_pipe_on_windows_is_not_an_error():
    script = """import errno, io, sys
from hanoi_pages.cli import main
class ClosedPipe(io.TextIOWrapper):
    def writelines(self, lines): raise OSError(errno.EINVAL, "Invalid argument")
sys.stdout = ClosedPipe(sys.stdout.detach())
main()"""
    result = run_cli("solve", 64, command=[sys.executable, "-c", script], cwd=ROOT / "generator")
    assert (result.stderr, result.returncode) == ("", 0)


def test_a_list_that_would_fill_the_disk_is_refused(tmp_path):
    with (tmp_path / "moves").open("w") as file:
        command = [*COMMAND, "solve", "25"]
        result = subprocess.run(command, stdout=file, stderr=subprocess.PIPE, text=True)
    assert "--move" in get_error_message(result, 2)
    assert (tmp_path / "moves").read_text() == ""


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("65", "64"),
        ("3 --move 8", "1 to 7"),
        ("3 --move 0", "1 to 7"),
        ("3 --from AB", "2 letters"),
        ("3 --to D", "not a position"),
        ("3 --rules five-pegs", "four-pegs"),
        ("9 --rules four-pegs --from ABCDABCDA", "limit is 8 disks"),
        (f"64 --rules one-way --from {'BA' * 32}", "limit is 10 disks"),
    ],
)
def test_invalid_arguments_are_rejected(arguments, message):
    assert message in get_error_message(run_command("solve", *arguments.split()), 2)


@pytest.mark.parametrize("arguments", ["solve 3", "verify -"])
def test_the_site_generator_is_not_loaded(arguments):
    command = [sys.executable, "-X", "importtime", COMMAND[1]]
    result = run_cli(*arguments.split(), command=command, input="A C")
    assert (result.returncode, "hanoi_pages.puzzle" in result.stderr) == (0, True)
    assert "jinja2" not in result.stderr
    assert "weasyprint" not in result.stderr
