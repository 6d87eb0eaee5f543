"""The facts of the assignment's key. What its buggy programs do is found by running them."""

import subprocess
import sys
from functools import cache

from tests.sheets.expected.common import N_LESS_1, N
from tests.sheets.expected.computing import SECOND_CALL, iter_calls
from tests.support import oracle
from tests.support.running import ROOT

TOWERS = range(1, 7)


def run_program(name, disks):
    command = [sys.executable, ROOT / "content/assignment" / name, str(disks)]
    lines = map(str.split, subprocess.check_output(command, text=True).splitlines())
    return [(int(disk), source, target) for _, _, disk, _, source, _, target in lines]


def list_failing_sizes(name):
    return [
        disks for disks in TOWERS if run_program(name, disks) != oracle.list_classic_moves(disks)
    ]


def expect_plan_and_solver():
    inner = [fact for call in iter_calls(4, "B", "A") if call[0] == 3 for fact in call[:4]]
    first_call = [N_LESS_1, "source", "spare", "target"]
    return inner, [N, 0, *first_call, N, "source", "target", *SECOND_CALL]


def expect_base_case():
    (move,) = run_program("mend1.py", 2)
    (missing,) = set(TOWERS) - {disk for disk, *_ in run_program("mend1.py", max(TOWERS))}
    return [*move, missing, N, 0]


def expect_odd_and_even():
    (end,) = set(oracle.replay_moves("AA", run_program("mend2.py", 2)))
    ((disk, _, always),) = {run_program("mend2.py", disks)[0] for disks in TOWERS}
    *_, needed = oracle.get_classic_move(2, 1)
    return [end, *list_failing_sizes("mend2.py"), disk, always, "even", needed, N, 2, 0]


def expect_shared_variable():
    disks = min(list_failing_sizes("mend3.py"))
    pairs = zip(run_program("mend3.py", disks), oracle.list_classic_moves(disks), strict=True)
    return [disks, *next(move for move, right in pairs if move != right)]


@cache
def expect_key():
    return [
        *expect_plan_and_solver(),
        expect_base_case(),
        expect_odd_and_even(),
        expect_shared_variable(),
    ]
