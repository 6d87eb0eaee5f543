import sys

import pytest

from hanoi_pages.puzzle.rules import Move
from hanoi_pages.puzzle.verifier import VerificationError, verify_classic
from tests.support import oracle
from tests.support.running import ROOT, copy_project, get_error_message, run_cli, write_file


def parse_moves(text):
    return [Move(int(word[0]), word[1], word[2]) for word in text.split()]


def test_a_right_list_is_accepted():
    solution = verify_classic(2, parse_moves("1AB 2AC 1BC"))
    assert [step.position for step in solution.steps] == ["BA", "BC", "CC"]
    assert solution.tally() == {1: 2, 2: 1}


@pytest.mark.parametrize(
    ("raw_moves", "reason"),
    [
        ("1BC", "peg B is empty"),
        ("2AC", "disk 2 is under disk 1"),
        ("1AB 1AC", "disk 1 is on B, not on A"),
        ("3AC", "there is no disk 3"),
        ("1AA", "must go to another peg"),
        ("1AC 2AC", "move 2 is illegal: disk 2 cannot go on the smaller disk 1"),
        ("1AB 2AC", "end at BC"),
        ("", "end at AA"),
        ("1AC 2AB 1CB", "end at BB"),
        ("1AC 1CB 2AC 1BC", "4 moves, not 3"),
    ],
)
def test_each_kind_of_wrong_list_is_rejected(raw_moves, reason):
    with pytest.raises(VerificationError, match=reason):
        verify_classic(2, parse_moves(raw_moves))


def test_no_move_can_be_dropped():
    correct_moves = [Move(*move) for move in oracle.list_classic_moves(5)]
    for index in range(len(correct_moves)):
        with pytest.raises(VerificationError):
            verify_classic(5, correct_moves[:index] + correct_moves[index + 1 :])


def test_the_verifier_does_not_load_the_solver():
    script = "import sys, hanoi_pages.puzzle.verifier; print(*sys.modules)"
    loaded = run_cli("-c", script, command=[sys.executable], cwd=ROOT / "generator").stdout
    assert "verifier" in loaded
    assert "solver" not in loaded


def test_a_faulty_solver_stops_the_build_before_it_writes(tmp_path):
    solver = copy_project(tmp_path) / "generator/hanoi_pages/puzzle/solver.py"
    write_file(
        solver, solver.read_text().replace("(largest, source, target)", "(1, source, target)")
    )
    result = run_cli("--only", "index.html", command=[sys.executable, "build.py"], cwd=tmp_path)
    assert "solution is wrong" in get_error_message(result, 1)
    assert not (tmp_path / "output").exists()
