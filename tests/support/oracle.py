"""An independent implementation of the puzzle: a formula, a plain replay, and search."""

from collections import deque
from functools import cache
from itertools import accumulate

WAYS = {
    "classic": ("AB", "AC", "BA", "BC", "CA", "CB"),
    "four-pegs": tuple(
        source + target for source in "ABCD" for target in "ABCD" if source != target
    ),
    "neighbours": ("AB", "BA", "BC", "CB"),
    "one-way": ("AB", "BC", "CA"),
}

OTHER_RULES = ("four-pegs", "neighbours", "one-way")


def get_classic_move(disks, move_number):
    pegs = "ABC" if disks % 2 else "ACB"
    return (
        (move_number & -move_number).bit_length(),
        pegs[(move_number & move_number - 1) % 3],
        pegs[((move_number | move_number - 1) + 1) % 3],
    )


def list_classic_moves(disks):
    return [get_classic_move(disks, move_number) for move_number in range(1, 2**disks)]


def get_classic_position(disks, move_number):
    """Each disk goes round the pegs in its own direction, at its own pace."""
    return "".join(
        ("ACB" if (disks - disk) % 2 == 0 else "ABC")[
            (move_number + 2 ** (disk - 1)) // 2**disk % 3
        ]
        for disk in range(1, disks + 1)
    )


def apply_move(position, move):
    """The next position, or None if the move is illegal."""
    disk, source, target = move
    smaller = position[: disk - 1]
    if position[disk - 1 : disk] != source or source == target or {source, target} & set(smaller):
        return None
    return smaller + target + position[disk:]


def replay_moves(position, moves, rules="classic"):
    for move in moves:
        position = (
            apply_move(position, move) if position and move[1] + move[2] in WAYS[rules] else None
        )
    return position


def replay_shortest_solution(disks, moves, rules):
    """Every position that the moves pass. They must take a tower across, and none may be spare."""
    positions = list(
        accumulate(
            moves, lambda position, move: replay_moves(position, [move], rules), initial="A" * disks
        )
    )
    assert (positions[-1], len(moves)) == (
        get_pegs(rules)[-1] * disks,
        count_fewest_moves(disks, rules),
    )
    return positions


def list_legal_moves(position, rules="classic"):
    moves = [
        (disk, *peg_pair)
        for disk, peg in enumerate(position, 1)
        for peg_pair in WAYS[rules]
        if peg_pair[0] == peg
    ]
    return [move for move in moves if apply_move(position, move)]


@cache
def search_distances(start, rules="classic"):
    """For every position: its distance from `start`, and the number of shortest ways there."""
    distances, queue = {start: (0, 1)}, deque([start])
    while queue:
        position = queue.popleft()
        distance, ways = distances[position]
        for neighbour in (apply_move(position, move) for move in list_legal_moves(position, rules)):
            if neighbour not in distances:
                distances[neighbour] = distance + 1, 0
                queue.append(neighbour)
            if distances[neighbour][0] == distance + 1:
                distances[neighbour] = distance + 1, distances[neighbour][1] + ways
    return distances


def get_pegs(rules):
    return sorted({peg_pair[0] for peg_pair in WAYS[rules]})


def count_fewest_moves(disks, rules, goal=None):
    """For a tower on A."""
    return search_distances("A" * disks, rules)[(goal or get_pegs(rules)[-1]) * disks][0]


def get_piles(position, rules="classic"):
    """Each peg from bottom to top, as in "6 3 2 1"."""
    descending_disks = range(len(position), 0, -1)
    return [
        " ".join(str(d) for d in descending_disks if position[d - 1] == peg)
        for peg in get_pegs(rules)
    ]


def describe_position(position, rules="classic"):
    pegs = zip(get_pegs(rules), get_piles(position, rules), strict=True)
    return "Disks from bottom to top." + "".join(f" {p}: {pile or 'empty'}." for p, pile in pegs)


def parse_position_description(alternative_text):
    pegs = [part.split(": ") for part in alternative_text.rstrip(".").split(". ")[1:]]
    disk_pegs = {int(disk): peg for peg, pile in pegs for disk in pile.replace("empty", "").split()}
    return "".join(disk_pegs[disk] for disk in sorted(disk_pegs))


def format_moves(moves):
    return "".join("Move disk {} from {} to {}\n".format(*move) for move in moves)
