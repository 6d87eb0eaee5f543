"""The benchmark's jobs for `verify` on other forms than text, and on a class's files."""

from tests.benchmarks.measure import measure_seconds

CLASS_SIZE = 30
# As in run.py: ours, the peer, and how many times as fast as the peer ours must be, and should be.
TARGETS = [
    ("verify 20, CSV", "textbook 20", 1 / 8, None),
    ("verify 20, JSON", "textbook 20", 1 / 8, None),
    ("verify 20, JSON on one line", "textbook 20", 1 / 8, None),
    ("verify 30 files", "verify 1 file", 1 / 2, None),
]
# Each file has a different format, so that no compiled pattern is reused.
MOVE_TEMPLATE = "Pupil{letters} moves disk {{}} from {{}} to {{}}\n"


def time_round(hanoi, create_directory):
    def write_solution(*arguments):
        directory = create_directory()
        measure_seconds([*hanoi, "solve", *arguments], directory)
        return directory / "stdout"

    def time_verify(path):
        return measure_seconds([*hanoi, "verify", path], create_directory())

    yield "verify 20, CSV", time_verify(write_solution("20", "--format", "csv"))
    listing = write_solution("20", "--format", "json")
    yield "verify 20, JSON", time_verify(listing)
    listing.write_bytes(listing.read_bytes().replace(b"\n", b""))
    yield "verify 20, JSON on one line", time_verify(listing)

    moves = [line.split()[2::2] for line in write_solution("4").read_text().splitlines()]
    homework = create_directory()
    for pupil in range(CLASS_SIZE):
        template = MOVE_TEMPLATE.format(letters="x" * pupil)
        (homework / f"{pupil}.txt").write_text("".join(template.format(*move) for move in moves))
    yield "verify 1 file", time_verify(homework / "0.txt")
    yield "verify 30 files", time_verify(homework)
