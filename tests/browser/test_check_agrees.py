"""A verdict of check.html is that of `verify`. Where the page is unsure, it gives none."""

import json
import re
from itertools import cycle, product
from random import Random

import pytest

from hanoi_pages.puzzle import notation
from hanoi_pages.puzzle.rules import Move
from tests.support import oracle
from tests.support.lists import FORMATS, format_moves, grade_text, run_command
from tests.support.running import write_file

LINE = re.compile(r"line \d+")
CHECK = """([text, disks]) => {
  const form = document.getElementById("check");
  [form.elements.list.value, form.elements.disks.value] = [text, disks];
  form.requestSubmit();
  const { dataset, textContent } = document.getElementById("verdict");
  return [dataset.verdict, textContent, document.querySelectorAll("#player .disk").length];
}"""


def create_formatter(pattern, separator="\n"):
    return lambda moves, _: separator.join(
        pattern.format(*move_number, n=n) for n, move_number in enumerate(moves, 1)
    )


FORMATTERS = [
    create_formatter("Move disk {} from {} to {}"),
    create_formatter("{}{}{}", " "),
    create_formatter("{1} to {2}", "\r\n"),
    create_formatter("{1} → {2}", "\n\n"),
    create_formatter("{1}->{2}", ", "),
    create_formatter("{n}. Disk {}: {} → {}"),
    lambda moves, _: "".join(notation.format_csv(moves)),
    lambda moves, _: "\ufeff" + "".join(notation.format_csv(moves)).replace(",", "\t"),
    lambda moves, disks: "".join(notation.format_json(moves, "A" * disks, "C" * disks, len(moves))),
]


def generate_attempts(disks, random):
    """Yield the solution, then longer, wrong-peg, unfinished and corrupted variants."""
    solution = oracle.list_classic_moves(disks)
    swap = {"A": "A", "B": "C", "C": "B"}
    yield solution
    yield [(1, "A", "B"), (1, "B", "A"), *solution]
    yield [(disk, swap[source], swap[target]) for disk, source, target in solution]
    for _ in range(3):
        index = random.randrange(1, len(solution))
        random_move = random.randint(1, disks), *random.choices("ABC", k=2)
        yield solution[:index]
        yield [*solution[:index], random_move, *solution[index:]]


def generate_move_lists():
    random = Random(1)
    for disks in 2, 3, 4:
        for formatter in FORMATTERS:
            for moves in generate_attempts(disks, random):
                yield formatter([Move(*move) for move in moves], disks)
    yield "Move disk 1 from A to B\nMove disk 2 from A to\nMove disk 1 from B to C"
    yield "move,disk,from,to\n1,1,A,B\n3,2,A,C\n4,1,B,C"


@pytest.mark.parametrize("disks", ["", "4"])
def test_the_same_verdict_disks_line_and_rule(open_page, tmp_path, disks):
    texts = {f"{number:03}.txt": text for number, text in enumerate(generate_move_lists())}
    for name, text in texts.items():
        write_file(tmp_path / name, text)
    options = ["--disks", disks] if disks else []
    # One run for each file, because files that state different puzzles are not graded together.
    runs = (
        run_command("verify", name, "--format", "json", *options, cwd=tmp_path) for name in texts
    )
    rows = [json.loads(run.stdout)[0] for run in runs]
    results = open_page("check.html").evaluate(
        f"cases => cases.map({CHECK})", [[text, disks] for text in texts.values()]
    )
    assert len({row["verdict"] for row in rows}) == 6
    for row, (verdict, message, disk_count) in zip(rows, results, strict=True):
        assert verdict == row["verdict"], (texts[row["file"]], message, row)
        if row["line"]:
            assert f"line {row['line']}" in message.lower()
        if verdict != "unreadable":
            assert disk_count == int(row["disks"])
        if verdict == "illegal":
            rule = message.partition("breaks a rule. ")[2].rstrip(".")
            assert rule.lower() in row["reason"].lower()


# What beginners' programs print. Each of these must get a verdict.
COMMON_FORMATS = [
    "Move disk {disk} from rod {source} to rod {target}",
    "Step {number}: Move disc {disk} from {source} to {target}",
    "Step {number}: {source} --> {target}",
    "Move disk {disk} from peg {source_1} to peg {target_1}",
    "Move {disk} from {source} to {target}",
    "Move a disk from {source} to {target}",
    "Take disk #{disk} from {source} and put it on {target}.",
    "{source_1} -> {target_1}",
    "{source_0} {target_0}",
    "('{source}', '{target}')",
    "Mueve el disco {disk} de la torre {source} a la torre {target}",
    "Scheibe {disk} von {source} nach {target}.",
    "Déplace le disque {disk} de {source} vers {target}.",
]
COMMON_FRAMES = [
    "{}",
    "Enter the number of disks: {}\nNone",
    "Welcome to the game!\nEnter a number: 3\n{}\nAll disks are on C.\nTotal moves: 7",
    "Tower of Hanoi\n--------------\n{}\n\nProcess finished with exit code 0",
    ">>> hanoi(3, 'A', 'C', 'B')\n{}\n>>>",
]
MISLEADING_FORMATS = [
    "Move disk {disk} to {source} from {target}",
    "{target} = {source}",
    "{target} gets disk {disk} of {source}",
    "Move disk {disk} from {source_1} using 2 to {target_1}",
    "Move disk {disk} to {target_1}",
    "{source} -> {target} {disk}",
    "{source_1} {target_1} {disk}",
    "Step 1: {source} -> {target}",
    "Move the top disk {source}->{target} #{number}",
]
MISLEADING_FRAMES = [
    "Moving 3 disks from A to C\n{}",
    "From A to C:\n{}",
    "Disks: 4\n{}",
    "{}\nMoved the tower from A to C",
    "to,from\n{}",
    "target source\n{}",
    "dest origin\n{}",
    "destination,start\n{}",
    "nach von\n{}",
    "To | From\n{}",
    "dst src\n{}",
    "Goal peg  Start peg\n{}",
    "disk from to\n{}",
    "How many disks? 5 {}\nDone",
    "Lab 2, task 1: 5 disks\n{}",
    "Pegs are A, B and C\n{}",
]


def check_texts(page, texts):
    """Call the checker without its display, which takes most of the time."""
    return page.evaluate(
        """texts => texts.map((text) => {
          try {
            const list = MoveList.parse(text, Task.getRules("classic"));
            const replay = replayIfCertain({ ...list, rules: "classic" }, { from: "", to: "" });
            return [replay.verdict, replay.verdictText];
          } catch (error) {
            if (error.constructor !== Error) throw error;
            return ["unreadable", error.message];
          }
        })""",
        texts,
    )


def generate_texts(templates, frames, attempts):
    for template, frame, moves in product(templates, frames, attempts):
        yield frame.format("\n".join(format_moves(moves, template)))


def compare_with_verify(page, texts):
    """Assert equal verdicts and lines. Return `verify`'s verdicts for texts `page` judged."""
    verdicts = []
    for text, (verdict, message) in zip(texts, check_texts(page, texts), strict=True):
        if verdict == "unreadable":
            continue
        expected, summary = grade_text(text)
        verdicts.append(expected)
        if expected != "unreadable":
            assert (verdict, LINE.findall(message)) == (expected, LINE.findall(summary)), text
    return verdicts


def test_what_beginners_print_gets_a_verdict(open_page):
    texts = list(generate_texts(COMMON_FORMATS, COMMON_FRAMES, [oracle.list_classic_moves(3)]))
    results = zip(texts, check_texts(open_page("check.html"), texts), strict=True)
    assert {text: message for text, (verdict, message) in results if verdict != "fewest"} == {}


def test_nearly_all_faulty_lists_of_beginners_get_the_verdict_of_verify(open_page):
    solution = oracle.list_classic_moves(3)
    repeated = [[*solution[: index + 1], *solution[index:]] for index in (0, 3, 6)]
    omitted = [[*solution[:index], *solution[index + 1 :]] for index in (1, 4)]
    texts = list(generate_texts(COMMON_FORMATS, COMMON_FRAMES, repeated + omitted))
    assert len(compare_with_verify(open_page("check.html"), texts)) > 0.95 * len(texts)


def test_no_verdict_contradicts_verify(open_page):
    random, frames = Random(77), cycle(COMMON_FRAMES[1:] + MISLEADING_FRAMES)
    texts = [
        text
        for template in (*FORMATS, *COMMON_FORMATS, *MISLEADING_FORMATS)
        for moves in generate_attempts(3, random)
        for text in generate_texts([template], ["{}", next(frames)], [moves])
    ]
    verdicts = compare_with_verify(open_page("check.html"), texts)
    assert len(verdicts) - verdicts.count("unreadable") > len(texts) / 3
