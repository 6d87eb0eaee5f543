"""The benchmark: every job and every peer in one run, as ratios. See docs/performance.md."""

import sys
from argparse import ArgumentParser
from itertools import count
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from jinja2 import FileSystemBytecodeCache

from hanoi_pages.templating.code_cache import BYTECODE_DIRECTORY
from tests.benchmarks import lists, previews, scaling
from tests.benchmarks.documents import write_documents
from tests.benchmarks.measure import (
    BENCHMARK_DIRECTORY,
    HANOI,
    measure_peak_mebibytes,
    measure_seconds,
)

PEERS = [sys.executable, BENCHMARK_DIRECTORY / "peers.py"]
SOLUTION_PAGES = [*HANOI, "--only", "?-disks.html", "--only", "10-disks.html"]
SOLUTIONS = [*SOLUTION_PAGES, "--only", "pdf/*/*-disks-solution.pdf"]
LARGEST_TOWER = [*HANOI, "--disks", "14", "--only", "*14-disks*"]

COLD_JOBS = {
    "whole site, with German": [*HANOI, "--quiet", "--language", "en", "--language", "de"],
    "eight solutions": SOLUTIONS,
    "Chromium, bare tables": [*PEERS, "chromium", "."],
    "Typst, bare tables": [*PEERS, "typst", "."],
    "bare Python": [sys.executable, "-c", "pass"],
    "textbook 20": [sys.executable, BENCHMARK_DIRECTORY / "textbook.py", "20"],
}
# These are long, so they run once whatever the number of rounds.
SINGLE_JOBS = {
    "10 disks": [*HANOI, "--disks", "10", "--only", "*10-disks*"],
    "14 disks": LARGEST_TOWER,
}
# Our job, its peer, the required speed ratio, and the goal.
TARGETS = [
    ("serve, first page", "MkDocs, first page", 0.5, 1),
    ("serve, sheet saved", "MkDocs, page saved", 2, 4),
    ("serve, hanoi.toml saved", "MkDocs, mkdocs.yml saved", 1, 2),
    ("whole site", "Chromium, same documents", 1.6, 2),
    ("whole site, first use", "Chromium, same documents", None, None),
    ("eight solutions", "Chromium, bare tables", 2.2, 2.5),
    ("nothing changed", "Typst, bare tables", 1, 2),
    ("whole site, with German", "whole site", 1 / 2, None),
    ("14 disks", "10 disks", 1 / 16, None),
    ("solve 20", "textbook 20", 1, None),
    ("verify 20", "textbook 20", 1 / 5, None),
    ("solve 3", "bare Python", 1 / 10, None),
    ("verify 3", "bare Python", 1 / 10, None),
    *lists.TARGETS,
]
ILLUSTRATED_SHEET = """---
versions: 60
---
{% set task, disks = random_puzzle(4, 10), range(4, 40) | random %}
# Test
{{ rules() }}
## Solve
{{ solve(task) }}
## Draw
{{ draw_moves(task.start, task.goal, last=6) }}
## Follow
{{ follow(task.start, task.goal, last=7) }}
## Count
$2^{ {{ disks }} } - 1$ = {{ blank(fewest(disks) | number) }}
"""
# The job, its command, the files that it adds to content/, and its limit in MiB.
MEMORY_LIMITS = [
    ("eight solutions", SOLUTIONS, {}, 200),
    ("whole site", HANOI, {}, 200),
    ("the same, with 60 illustrated versions", HANOI, {"worksheets/t.md": ILLUSTRATED_SHEET}, 200),
    ("14 disks", LARGEST_TOWER, {}, 1024),
]


def time_round(create_directory, site, documents):
    yield from previews.time_our_preview(create_directory())
    yield from previews.time_mkdocs_preview(create_directory())
    yield "whole site", measure_seconds(HANOI, site)
    yield "nothing changed", measure_seconds(HANOI, site)
    yield (
        "Chromium, same documents",
        measure_seconds([*PEERS, "chromium_documents", "."], documents),
    )
    for name, command in COLD_JOBS.items():
        yield name, measure_seconds(command, create_directory())
    for disks in "3", "20":
        directory = create_directory()
        yield f"solve {disks}", measure_seconds([*HANOI, "solve", disks], directory)
        yield (
            f"verify {disks}",
            measure_seconds([*HANOI, "verify", directory / "stdout"], create_directory()),
        )
    yield from lists.time_round(HANOI, create_directory)


def measure_first_build(create_directory):
    """Times the build that compiles the templates, and leaves all the bytecode compiled."""
    measure_seconds(SOLUTIONS, create_directory())
    FileSystemBytecodeCache(BYTECODE_DIRECTORY).clear()
    seconds = measure_seconds(HANOI, create_directory())
    measure_seconds([*HANOI, "--quiet", "--no-pdf", "--language", "de"], create_directory())
    return seconds


def time_all_jobs(create_directory, sites):
    """Runs one round for each directory in `sites`, and builds the whole site there."""
    first_build_seconds = measure_first_build(create_directory)
    documents, rounds = create_directory(), []
    write_documents(documents)
    for number, site in enumerate(sites, 1):
        print(f"Round {number} of {len(sites)}", file=sys.stderr)
        rounds.append(dict(time_round(create_directory, site, documents)))
    times = {name: median(times[name] for times in rounds) for name in rounds[0]}
    times["whole site, first use"] = first_build_seconds
    return times | {n: measure_seconds(job, create_directory()) for n, job in SINGLE_JOBS.items()}


def report_speed(times):
    """Yields whether each target was met."""
    print("| Work | Time | Peer | Time | Times as fast | Must reach | Goal |\n" + "|---" * 7 + "|")
    for job, peer, required, goal in TARGETS:
        ratio = times[peer] / times[job]
        verdicts = [
            f"{n:.3g} {'met' if ratio >= n else 'MISSED'}" if n else "" for n in (required, goal)
        ]
        cells = [
            job,
            f"{times[job]:.3g} s",
            peer,
            f"{times[peer]:.3g} s",
            f"{ratio:.3g}",
            *verdicts,
        ]
        print(f"| {' | '.join(cells)} |")
        yield ratio >= (required or 0)


def report_memory(create_directory):
    print("\n| Work | Largest process | Limit |\n|---|---|---|")
    for name, command, files, limit in MEMORY_LIMITS:
        directory = create_directory()
        for path, text in files.items():
            scaling.write_source(directory, path, text)
        used = measure_peak_mebibytes(command, directory)
        print(f"| {name} | {used:.0f} MiB | {limit} MiB {'met' if used <= limit else 'MISSED'} |")
        yield used <= limit


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3, choices=range(1, 10), metavar="N")
    round_count = parser.parse_args().rounds
    sys.stdout.reconfigure(line_buffering=True)
    with TemporaryDirectory() as temp_directory:
        names = count()

        def create_directory():
            directory = Path(temp_directory, str(next(names)))
            directory.mkdir()
            return directory

        sites = [create_directory() for _ in range(round_count)]
        times = time_all_jobs(create_directory, sites)
        met = [*report_speed(times), *report_memory(create_directory)]
        scaling.report_scaling(create_directory)
        kilobytes = scaling.measure_visit_kilobytes(sites[0] / "output")
        print(f"\nA first visit to the default site transfers {kilobytes:,.0f} kB.")
    sys.exit(0 if all(met) else 1)


if __name__ == "__main__":
    main()
