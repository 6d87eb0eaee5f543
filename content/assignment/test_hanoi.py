"""Runs a program for 1 to 8 disks, and plays the moves that it prints.

Test hanoi.py:         python test_hanoi.py
Test another program:  python test_hanoi.py mend1.py
"""

import re
import subprocess
import sys
from pathlib import Path

MAX_DISKS = 8
TIMEOUT_SECONDS = 10
MOVE = re.compile(r"Move disk ([1-9]) from ([ABC]) to ([ABC])")


def find_first_error(disks, lines):
    """Return a message about the first error in `lines`, or None."""
    pegs = {"A": list(range(disks, 0, -1)), "B": [], "C": []}
    for number, line in enumerate(lines, 1):
        location = f'Line {number} is "{line}"'
        move = MOVE.fullmatch(line.rstrip())
        if not move:
            return f'{location}, but must look like "Move disk 1 from A to C".'
        disk, source, target = int(move[1]), move[2], move[3]
        if pegs[source][-1:] != [disk]:
            return f"{location}, but disk {disk} is not on top of {source}."
        if source == target:
            return f"{location}, but a disk must go to another peg."
        if pegs[target] and pegs[target][-1] < disk:
            return f"{location}, but disk {pegs[target][-1]} is there, and is smaller."
        pegs[target].append(pegs[source].pop())
    if len(pegs["C"]) < disks:
        return f"The tower must end on C, but the pegs hold A {pegs['A']}, B {pegs['B']}."
    if len(lines) >= 2**disks:
        return f"The tower ends on C, but it can be done in fewer than {len(lines)} moves."
    return None


def check_program(program, disks):
    command = [sys.executable, program.resolve(), str(disks)]
    try:
        run = subprocess.run(
            command, input="", capture_output=True, errors="replace", timeout=TIMEOUT_SECONDS
        )
    except subprocess.TimeoutExpired:
        return f"It was still running after {TIMEOUT_SECONDS} seconds. What should make it stop?"
    if "RecursionError" in run.stderr:
        return "The calls never end. Does each call get nearer to a base case?"
    if run.returncode != 0:
        return f"It stopped with an error.\n{run.stderr}"
    return find_first_error(disks, run.stdout.rstrip().splitlines())


# A name with spaces, typed without quotes, arrives as several arguments.
program = Path(" ".join(sys.argv[1:]) or Path(__file__).with_name("hanoi.py"))
if not program.is_file():
    sys.exit(f"There is no {program}. Keep all the files in one folder, and run the tests there.")
for disks in range(1, MAX_DISKS + 1):
    error = check_program(program, disks)
    if error:
        print(f"FAIL  n = {disks}. {error}")
        sys.exit(1)
    print(f"pass  n = {disks}")
print("All the tests pass.")
