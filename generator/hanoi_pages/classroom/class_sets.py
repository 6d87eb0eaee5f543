"""A class set: one fair puzzle for each pupil, and a code that identifies the set."""

from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256

from hanoi_pages.classroom.fair_puzzles import select_fair_puzzles
from hanoi_pages.puzzle.verifier import Verified

# With more moves, 3 disks have too few puzzles for a class that share no more than half their rows.
MOVES_FOR_DISKS = {3: 5, 4: 10}
# Excludes vowels, peg letters and characters that are easily confused.
CODE_ALPHABET = "DFGHJKMNPRTVWXZ3479"


@dataclass(frozen=True)
class ClassSet:
    disks: int
    seed: int
    size: int

    @property
    def moves(self) -> int:
        return MOVES_FOR_DISKS[self.disks]

    @cached_property
    def puzzles(self) -> list[Verified]:
        return select_fair_puzzles(self.disks, self.moves, self.seed, self.size)

    @cached_property
    def code(self) -> str:
        """Such as K7M-4PX. It comes from the puzzles themselves, and from their order."""
        serialized = " ".join(puzzle.start + puzzle.goal for puzzle in self.puzzles)
        digest = sha256(serialized.encode()).digest()
        characters = "".join(CODE_ALPHABET[byte % len(CODE_ALPHABET)] for byte in digest)
        return f"{characters[:3]}-{characters[3:6]}"


def get_max_set_size() -> int:
    """In any larger set for 3 disks, two puzzles would differ in a single row."""
    return 60
