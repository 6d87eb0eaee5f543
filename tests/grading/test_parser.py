import json
import re

import pytest

from tests.support import oracle
from tests.support.lists import ENGLISH_FORMATS, FORMATS, format_moves, grade_text

MOVES = oracle.list_classic_moves(3)
SOLVED = "fewest", "Solved 3 disks in 7 moves, the fewest possible."
TRIPLES = [[disk, "ABC".index(source), "ABC".index(target)] for disk, source, target in MOVES]
OBJECTS = [{"disk": disk, "from": source, "to": target} for disk, source, target in MOVES]


def format_list(template, separator="\n", moves=MOVES):
    return separator.join(format_moves(moves, template))


def rename_pegs(names):
    name = dict(zip("ABC", names, strict=True))
    return oracle.format_moves((disk, name[source], name[target]) for disk, source, target in MOVES)


TEXT = oracle.format_moves(MOVES)
NUMBERS = format_list("{source_1} {target_1}")
PLAIN = format_list("{source} to {target}")
HEADER, ROWS = "Move\tDisk\tFrom\tTo\n", format_list("{number}\t{disk}\t{source}\t{target}")


@pytest.mark.parametrize("template", FORMATS)
@pytest.mark.parametrize("disks", [2, 3, 8])
@pytest.mark.parametrize("case", [str, str.lower, str.upper])
def test_one_move_per_line_is_parsed(template, disks, case):
    text = case(format_list(template, moves=oracle.list_classic_moves(disks)))
    text = re.sub(r"(\x1b[^M]*)M", r"\1m", text) if case is str.upper else text
    assert (
        grade_text(text)[1] == f"Solved {disks} disks in {2**disks - 1} moves, the fewest possible."
    )


@pytest.mark.parametrize("template", ENGLISH_FORMATS)
def test_a_single_move(template):
    assert grade_text(format_list(template, moves=[(1, "A", "C")]))[0] == "fewest"


@pytest.mark.parametrize("template", ENGLISH_FORMATS)
def test_two_moves_are_parsed_by_keywords(template):
    assert grade_text(format_list(template, moves=[(1, "A", "B"), (1, "B", "C")]))[0] == "solved"


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(TRIPLES),
        json.dumps(TRIPLES, indent=2),
        json.dumps({"moves": OBJECTS, "count": 7}),
        json.dumps({"from": "A", "to": "C", "moves": OBJECTS}),
        json.dumps({"moves": OBJECTS, "from": "A", "to": "C"}),
        json.dumps({"disks": 3, "moves": OBJECTS, "to": "C"}, indent=2),
        json.dumps({"disks": 3, "moves": format_moves(MOVES, "{source}->{target}")}),
        format_list("{source}->{target}", ", "),
        format_list("({source_1},{target_1})", " "),
        format_list("{disk}{source}{target}", " "),
        format_list("Move disk {disk} from {source} to {target}", ""),
        format_list("{source} -> {target}", " "),
        "1AC 2AB 1CB\n3AC 1BA 2BC\n1AC",
        "1->3, 1->2\n3->2, 1->3\n2->1, 2->3\n1->3",
        "A -> C\nMove disk 2 from A to B\n1CB\nTake disk 3 from a, put it on c\nb a\nB to C\nAC",
        f"7\n{NUMBERS}",
        f"3\n{NUMBERS}",
        f"Number of disks: 7\n{NUMBERS}",
        f"Lab 1, task 2\n{NUMBERS}\nTotal = 7 (2^3 - 1)",
        f"Tower of Hanoi\n-----\n\n{TEXT}\nTotal moves: 7",
        f"Solution for 3 disks from A to C:\n{TEXT}",
        f"Solution for 3 disks from A to C:\n{PLAIN}",
        f"Move 3 disks from A to C using B\n{TEXT}All disks are moved from A to C.",
        f"Enter the number of disks: {TEXT}Done!",
        f"How many disks (up to 10 disks)? \n{TEXT}64 disks would take 585 billion years",
        "Enter the number of disks: " + format_list("{source_1} -> {target_1}"),
        "请输入盘子数:" + format_list("把{disk}号盘从{source}移到{target}"),
        f">>> move(3, 1, 3, 2)\n{NUMBERS}",
        format_list("Move {source} to {target}.", " "),
        "Go: " + "\n".join(f"from {a + 1} to {b + 1} using {4 - a - b}" for _, a, b in TRIPLES),
        f"Solution: {PLAIN}",
        f"Source: A, Target: C, Spare: B\n{TEXT}",
        f"Name: Ada B. Cole, class 7A\n{PLAIN}",
        format_list("2026-03-01 {source} -> {target}"),
        f"{PLAIN} - solved!",
        TEXT.replace("disk 1 from", "the disk 1 from"),
        format_list("Lleva el disco {disk} de {source} a {target}").replace(
            "el disco 1", "ya el 1"
        ),
        "sep=;\nMove;Disk;From;To\n;;;\n" + format_list("{number};{disk};{source};{target}"),
        "Nach Von\n" + format_list("{target} {source}"),
        "to,from,disk\n" + format_list("{target},{source},{disk}"),
        "Disk,Move,From,To,Comment\n" + format_list("{disk},{number},{source},{target},"),
        "disk,to,from,notes\n" + format_list('{disk},{target},{source},"not B, but {number}"'),
        "Step  Disk  To peg  From peg\n" + format_list("{number}  {disk}  {target_1}  {source_1}"),
        # As copied from our own pages and keys.
        "Move\tDisk\tFrom\tTo\tPeg A\n" + format_list("{number}\n{disk}\t{source}\t{target}\t3 2"),
        HEADER + ROWS.replace("5\t", f"{HEADER}5\t") + "\n8\t\t\t",
        "Start " + format_list("{number}. Disk {disk}: {source} → {target}", " "),
        format_list(
            "Move disk {disk} from {source} to {target}\nDisk {disk} now rests on {target}"
        ),
        format_list("Move the {disk}th disk from {source} to {target}").replace("1th", "1st"),
        rename_pegs(["src", "helper", "dest"]),
        rename_pegs(["start", "elsewhere", "end"]),
        rename_pegs(["from", "via", "to"]),
        rename_pegs(["Left Peg", "Middle Peg", "Right Peg"]),
    ],
)
@pytest.mark.parametrize("disks", [None, 3])
def test_correct_lists_are_solved(text, disks):
    assert grade_text(text, disks) == SOLVED


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        (f"{PLAIN}\nA to C solved", "illegal"),
        (f"{TEXT}\nA to C solved", "illegal"),
        (format_list("Move disk 1 from {source} to {target}"), "illegal"),
        (format_list("Mueve el disco 1 de {source} a {target}"), "illegal"),
        (format_list("{target} {source}"), "illegal"),
        (format_list("2{source}{target}"), "illegal"),
        ("A to C\nA to B\nC -> B\nA -> C\nB to C\nB to A\nA to C", "illegal"),
        (json.dumps({"to": "B", "moves": OBJECTS}), "wrong-peg"),
        (json.dumps({"moves": OBJECTS, "to": "B"}, indent=1), "wrong-peg"),
        (json.dumps({"disks": 4, "moves": OBJECTS}), "unfinished"),
        (f"With 5 disks:\n{TEXT}", "unfinished"),
        (rename_pegs(["source", "target", "spare"]), "wrong-peg"),
    ],
)
def test_wrong_lists(text, kind):
    assert grade_text(text)[0] == kind


@pytest.mark.parametrize(
    "template",
    ["Lleva el disco {disk} de {source} a {target}", "把{disk}号盘从{source}移到{target}"],
)
@pytest.mark.parametrize("disks", [1, 2])
def test_short_foreign_lists_are_parsed(template, disks):
    assert (
        grade_text("n? " + format_list(template, moves=oracle.list_classic_moves(disks)))[0]
        == "fewest"
    )


@pytest.mark.parametrize(
    "note",
    [
        "Turn {number} is between {source} and {target}",
        "Disk {disk} went from {source} to {target}",
        "Solving for {disk} from {source} to {target}",
    ],
)
@pytest.mark.parametrize("moves", [MOVES, MOVES[:5]])
def test_a_trace_or_an_echo_does_not_make_a_list_illegal(note, moves):
    kind, message = grade_text(format_list(f"{note}\n{FORMATS[0]}", moves=moves), 3)
    assert kind == "unreadable"
    assert "a trace" in message or "which peg" in message


@pytest.mark.parametrize(
    "template",
    ["{source_1} {target_1}", "{disk} {source_1} {target_1}", "de {source_1} a {target_1}"],
)
def test_diagrams_are_not_parsed_as_moves(template):
    lines, position = [], "AAA"
    for move, line in zip(MOVES, format_moves(MOVES, template), strict=True):
        position = oracle.apply_move(position, move)
        lines += line, *(f"[{pile.replace(' ', ', ')}]" for pile in oracle.get_piles(position))
    assert grade_text("\n".join(lines), 3) == SOLVED


def test_moves_are_counted_with_an_unknown_spare_name():
    detour = "Move disk 1 from end to start\nMove disk 1 from start to end\n"
    text = rename_pegs(["start", "elsewhere", "end"]) + detour
    assert grade_text(text, 3)[1] == "Solved 3 disks in 9 moves: 2 too many (7 will do)."


def test_a_descending_counter_is_not_the_disk():
    lines = (
        f"{7 - index}: {source} -> {target}" for index, (_, source, target) in enumerate(MOVES)
    )
    assert grade_text("\n".join(lines)) == SOLVED


@pytest.mark.parametrize(
    "template", ["{number:,}. {source} -> {target}", '"{number:,}",{disk},{source},{target}']
)
def test_move_numbers_with_commas(template):
    assert grade_text(format_list(template, moves=oracle.list_classic_moves(11)))[0] == "fewest"


def test_options_override_json_fields():
    assert grade_text(json.dumps({"to": "B", "moves": OBJECTS}), goal="C") == SOLVED


@pytest.mark.parametrize("names", ["SHD", "XYZ", "SAD", "甲乙丙", ["rojo", "verde", "azul"]])
def test_unknown_peg_names_need_the_suggested_option(names):
    kind, message = grade_text(rename_pegs(names))
    assert kind == "unreadable"
    assert message.split("--pegs ")[1].strip("'") == ",".join(names)
    assert grade_text(rename_pegs(names), pegs=tuple(names)) == SOLVED
    assert grade_text(rename_pegs(names), pegs=(names[0], names[2], names[1]))[0] == "wrong-peg"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no moves found"),
        ("7\n\n", "no moves found in text such as '7'"),
        (TEXT + "Move disk 1 from C to", "line 8: 'Move disk 1 from C to' may be a move"),
        (TEXT + "Move disk 1 from C to D", "line 8: 'D' makes more than 3 pegs"),
        (TEXT + "mvoe dsik 1 template C too A", "line 8"),
        (TEXT + "and back from C to A", "line 8"),
        (TEXT + "Move 2 disks from A to B", "line 8"),
        (TEXT + "Move 3 disks from A to C", "line 8"),
        (TEXT + "move it to B", "line 8"),
        (TEXT + "move 1 from C to", "line 8"),
        ("from,to,notes\n" + format_list("{source},{target},") + "\nC,,oops", "line 9"),
        (format_list("{disk}{source}{target}", ""), "no moves found"),
        ("Move 2 disks from A to B\n" + TEXT, "line 1"),
        ("Move 2 disks from A to C\n" + TEXT, "line 1"),
        (format_list("{number},{disk},{source},{target}").replace("1", "n/a", 1), "line 1"),
        (json.dumps({"from": "", "moves": OBJECTS}), "not a position"),
        ("X -> Y\n" + TEXT, "line 1"),
        (f"Solution: A to C\n{PLAIN}", "line 1: 'Solution: A to C' may be a title or a move"),
        (TEXT.replace("Move disk 1 from", "Solve", 1), "line 1: 'Solve A to C' may be a title"),
        (f"Try A to C\n{TEXT}", "line 1: 'Try A to C' may be a move"),
        (f"From: A, To: C\n{TEXT}", "line 1: 'From: A, To: C' may be a title"),
        (f"{PLAIN}\nTower moved from A to C", "line 8"),
        (format_list("de {source_1} a {target_1}") + "\ny ahora vuelve de 3 a 1", "line 8"),
        (format_list("Move 2 disk from {source} to {target}"), "names the disk"),
        (TEXT + "Again\n" + TEXT, "line 8: 'Again' is not a move"),
        (f"A to C\n-----\n{PLAIN}", "line 3: a second list seems to begin"),
        (f"[[1, 0, 2]]\n{TRIPLES}", "line 2: a second list seems to begin"),
        ("15\n" + TEXT, "line 1: the count is given as 15"),
        (TEXT + "Total = 8 (2^3)", "line 8: the count is given as 8"),
        (NUMBERS + "\n3", "line 8"),
        (NUMBERS + "\noops 3 1", "line 8"),
        (NUMBERS + "\n3 7", "line 8"),
        ("1 2", "from 0 or from 1. If from 1, add --pegs 1,2,3"),
        ("0 1\n1 3\n0 2", "line 3: '2' makes more than 3 pegs"),
        ("1. A B\n2. A C\n4. B C", "line 3: move 4 follows move 2"),
        ("Move disk 65 from A to C", "line 1: there is no disk 65"),
        ("new,old\n" + format_list("{target},{source}"), "line 2: cannot tell which peg"),
        (format_list("把1个盘从{source}移到{target}"), "names the disk"),
        (oracle.format_moves((4 - disk, *pegs) for disk, *pegs in MOVES), "renumbered"),
        (oracle.format_moves((10 * disk, *pegs) for disk, *pegs in MOVES), "renumbered"),
    ],
)
def test_ambiguous_lists_are_rejected(text, message):
    kind, actual = grade_text(text)
    assert kind == "unreadable"
    assert message in actual


@pytest.mark.parametrize("filler", ["-", " !", "[", '],"n":1', "= ", "1", "\0", "A"])
@pytest.mark.parametrize("length", [250, 100_000])
def test_a_long_invalid_line_is_rejected(filler, length):
    """A pattern that backtracks would take minutes on this input."""
    assert grade_text('"n":[' + filler * length + "x")[0] == "unreadable"
