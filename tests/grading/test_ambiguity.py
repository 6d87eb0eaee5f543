"""Formats that can be misparsed: a correct list never fails, and a wrong list never passes."""

import json

import pytest

from tests.support import oracle
from tests.support.lists import format_moves, grade_text

MOVES = oracle.list_classic_moves(3)
OBJECTS = [{"disk": disk, "from": source, "to": target} for disk, source, target in MOVES]


def grade_moves(template, moves, disks=3, header=""):
    return grade_text(header + "\n".join(format_moves(moves, template)), disks)[0]


def swap_pegs(moves):
    return [(disk, target, source) for disk, source, target in moves]


@pytest.mark.parametrize("disks", [2, 3, 5])
@pytest.mark.parametrize(
    "template",
    [
        "Place disk {disk} on peg {target} from peg {source}",
        "{target} gets disk {disk} from {source}",
        "{target} takes a disk off {source}",
        "{target} <--{disk}-- {source}",
        "{target} ⇐ {source}",
        "{target} := {source}",
        "Lege Scheibe {disk} auf {target} von {source}",
        "Pon el disco {disk} en {target} desde {source}",
        "На {target} с {source}",  # noqa: RUF001
        "{target}へ{source}から円盤{disk}を移動",
    ],
)
def test_the_target_may_be_named_first(template, disks):
    moves = oracle.list_classic_moves(disks)
    assert grade_moves(template, moves, disks) == "fewest"
    assert grade_moves(template, swap_pegs(moves), disks) in ("illegal", "unreadable")


@pytest.mark.parametrize("disks", [1, 2, 3])
@pytest.mark.parametrize(
    "template",
    [
        "{target} receives the top disk of {source}",
        "{target} = {source}",
        "{target} has a new disk, {source} lost it",
        "Put on {target} the disk on {source}",
        "Disk {disk}: {target} erhält {source}",
        "Levy {disk} tappiin {target} tapista {source}",
    ],
)
def test_an_unknown_direction_is_rejected(template, disks):
    moves = oracle.list_classic_moves(disks)
    assert grade_moves(template, moves, disks) in ("unreadable", "fewest")
    assert grade_moves(template, swap_pegs(moves), disks) in ("unreadable", "illegal")


@pytest.mark.parametrize("disks", [2, 3, 4])
@pytest.mark.parametrize("counter", ["[{number}/N]", "{number} of N:", "Zug {number} von N:"])
@pytest.mark.parametrize("move", ["{source} -> {target}", "disk {disk} {source_1} -> {target_1}"])
def test_a_total_is_not_the_disk(counter, move, disks):
    template = f"{counter.replace('N', str(2**disks - 1))} {move}"
    assert grade_moves(template, oracle.list_classic_moves(disks), disks) == "fewest"


@pytest.mark.parametrize("disks", [2, 3, 4])
@pytest.mark.parametrize(
    "template",
    [
        "move {disk} to Tower{target_1}",
        "Move disk {disk} to {target_1}",
        "{disk_0} -> {target_0}",
        "{disk} to {target_0}",
        "{disk} {target_1}",
        "Disk {disk} to {target}",
    ],
)
def test_a_list_with_no_sources_is_rejected(template, disks):
    assert grade_moves(template, oracle.list_classic_moves(disks), disks) == "unreadable"


@pytest.mark.parametrize("wrong_disks", [[1, 3, 1, 3, 1, 2, 1], [1] * 7, [1, 2, 3, 3, 2, 2, 3]])
@pytest.mark.parametrize(
    ("header", "template"),
    [
        ("Size,From,To\n", "{disk},{source},{target}"),
        ("From;To;Piece\n", "{source};{target};{disk}"),
        ("", "{source}から{target}へ円盤{disk}を移動"),
        ("", "{source} -> {target} ({disk})"),
        ("", "{source} {target} {disk}"),
    ],
)
def test_an_unlabelled_disk_is_checked(header, template, wrong_disks):
    wrong = [(disk, *move[1:]) for disk, move in zip(wrong_disks, MOVES, strict=True)]
    assert grade_moves(template, MOVES, header=header) == "fewest"
    assert grade_moves(template, wrong, header=header) in ("illegal", "unreadable")


@pytest.mark.parametrize("names", [("small", "medium", "large"), ("red", "green", "blue")])
def test_a_disk_named_by_a_word_is_checked(names):
    text = "".join(f"Move the {names[d - 1]} disk from {s} to {t}\n" for d, s, t in MOVES)
    assert grade_text(text)[0] == "fewest"
    assert grade_text(text.replace(names[1], names[2], 1))[0] == "unreadable"


@pytest.mark.parametrize("field", [{"from": "BCC"}, {"from": "B"}, {"disks": 1, "from": "B"}])
def test_the_disks_option_overrides_the_stated_puzzle(field):
    text = json.dumps({**field, "moves": [{"disk": 1, "from": "B", "to": "C"}]})
    assert grade_text(text)[0] == "fewest"
    assert grade_text(text, 3)[0] == "illegal"


@pytest.mark.parametrize("count", [100, 65, 0, -3, 3.5, "three"])
def test_an_invalid_disk_count_is_rejected(count):
    kind, message = grade_text(json.dumps({"disks": count, "moves": OBJECTS}))
    assert (kind, "from 1 to 64" in message) == ("unreadable", True)


def test_source_code_that_quotes_its_output_is_rejected():
    text = "".join(f'print("{line}")\n' for line in oracle.format_moves(MOVES).splitlines())
    assert "source code" in grade_text(text)[1]


@pytest.mark.parametrize("header", ["dest origin", "nach von", "To peg  From peg", "Source Target"])
@pytest.mark.parametrize("template", ["{source} -> {target}", "{source_1} nach {target_1}"])
def test_a_stated_direction_outranks_the_header(header, template):
    assert grade_moves(template, MOVES, header=f"{header}\n") == "fewest"
    assert grade_moves(template, swap_pegs(MOVES), header=f"{header}\n") in (
        "illegal",
        "unreadable",
    )


@pytest.mark.parametrize("moves", [MOVES, MOVES[:2], MOVES[:3] * 2])
def test_a_header_that_contradicts_the_moves_is_rejected(moves):
    kind, message = grade_text("\n".join(["to,from", *format_moves(moves, "{source},{target}")]))
    assert (kind, "the header puts the target first" in message) == ("unreadable", True)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1) 1 3\n2) 1 2\n3) 3 2", "Wrong peg"),
        ("[1] 1 to 2\n[2] 1 to 3", "Unfinished"),
        ("Enter disks: Move 1: A to B\nMove 2: A to C\nMove 3: B to C", "Solved 2 disks"),
        ("1. Move the top disk peg 1 -> peg 3", "Solved 1 disk"),
        ("1AB\n2AC\n3BC", "only if nothing in '1AB' names the disk"),
        ("1 A C\n2 A C\n3 B C\n4 A C", "line 2, move 2 (A to C): disk 2 cannot go"),
        ("n? disk=1, A -> B\ndisk=1, A -> C\ndisk=1, B -> C", "line 2, move 2"),
        ("Pegs are A, B and C\nMove disk 1 from A to C", "Solved 1 disk"),
        ("Paso 1: de A a B\nPaso 2: de B a C\nPaso 3: de A a A", "no moves found"),
        ("n ? Étape 1 : A vers B\nÉtape 2 : B vers A\nÉtape 3 : A vers C", "names the disk"),
        ("Step 1 of 15: A to C", "Solved 1 disk"),
        ("Src -> Dst\nMueve disco 1 desde A hacia B", "line 1: 'Src -> Dst' may be a move"),
        ("1AB 2AC 1BC\nA C", "line 2"),
        ("dest origin\nScheibe 1 von A nach C.", "Solved 1 disk"),
    ],
)
def test_a_list_with_too_little_variation_for_a_pattern(text, expected):
    assert expected in grade_text(text)[1]


@pytest.mark.parametrize("title", ["Moves from source to destination:", "Source -> Target"])
@pytest.mark.parametrize(
    "template", ["把{disk}号盘从{source}移到{target}", "Кольцо {disk}: из {source_1} на {target_1}"]
)
def test_a_title_above_too_few_moves_is_not_the_only_move(title, template):
    assert grade_moves(template, MOVES[:2], header=f"{title}\n") == "unreadable"
