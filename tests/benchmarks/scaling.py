"""Measures each feature at its usual size and at ten times that, on generated sources."""

import gzip
import shutil
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from random import Random
from threading import Thread
from time import perf_counter

from playwright.sync_api import sync_playwright

from tests.benchmarks.measure import HANOI, measure_seconds

SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aeiou"]
FORMULAS = (
    r"\frac{{{0}^n - 1}}{{{1}}}",
    r"\sum_{{k={1}}}^{{n}} {0}^k",
    r"T_{{n+{1}}} = {0}T_n + \sqrt{{{1}}}",
    r"\binom{{n}}{{{1}}} \le {0}^n",
)
QUIZ = """---
versions: {count}
---
{{% set disks = range(3, 20) | random %}}
{{% set move = range(1, 8) | random %}}
# Quiz

## Count

{{{{ disks }}}} disks take {{{{ blank(fewest(disks)) }}}} moves.

## Continue

After move {{{{ move }}}}, {{{{ blank(fewest(disks) - move) }}}} moves remain.
"""
SEARCHED_WORD = "zebra"
COMPRESSED_SUFFIXES = (".html", ".css", ".js", ".svg", ".json", ".webmanifest")


def write_source(directory, name, text):
    path = directory / "content" / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


def generate_words(random, count):
    return " ".join("".join(random.choices(SYLLABLES, k=3)) for _ in range(count))


def measure_versions(directory, count):
    write_source(directory, "lessons/generated.md", QUIZ.format(count=count))
    command = [*HANOI, "--quiet", "--only", "*generated-worksheet.*", "--only", "*generated-key.*"]
    yield "versions: a sheet and its key", "s", measure_seconds(command, directory)


def measure_formulas(directory, count):
    random = Random(count)
    formulas = (
        random.choice(FORMULAS).format(random.randrange(2, 999), index) for index in range(count)
    )
    body = "\n\n".join(f"{generate_words(random, 8)} ${formula}$." for formula in formulas)
    write_source(directory, "lessons/generated.md", f"# Formulas\n\n## Read\n\n{body}\n")
    command = [*HANOI, "--quiet", "--only", "*generated-worksheet.*"]
    yield "formulas: a sheet", "s", measure_seconds(command, directory)


def measure_pages(directory, count):
    random = Random(count)
    for index in range(count):
        sections = (
            f"## {generate_words(random, 2)}\n\n{generate_words(random, 60)}." for _ in range(5)
        )
        text = "\n\n".join([f"# {generate_words(random, 3)}", *sections])
        write_source(directory, f"page-{index}.md", text + f" {SEARCHED_WORD}" * (index == 0))
    command = [*HANOI, "--quiet", "--no-pdf"]
    yield "pages: the site with search, no PDFs", "s", measure_seconds(command, directory)
    yield "pages: nothing changed", "s", measure_seconds(command, directory)
    yield "pages: a search", "s", measure_search_seconds(directory / "output")
    yield "pages: a first visit", "kB", measure_visit_kilobytes(directory / "output")
    yield "pages: `translate`", "s", measure_seconds([*HANOI, "translate", "it"], directory)


def open_tab(playwright):
    return playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()


def measure_search_seconds(site):
    with sync_playwright() as playwright:
        tab, start_time = open_tab(playwright), perf_counter()
        tab.goto(f"{(site / 'search.html').as_uri()}#q={SEARCHED_WORD}")
        tab.wait_for_selector("main a[href^='page-0.html']")
        return perf_counter() - start_time


def measure_visit_kilobytes(site):
    """The home page and all that the service worker stores, from a host that gzips text."""
    sizes = []

    class Handler(SimpleHTTPRequestHandler):
        def __init__(self, *arguments):
            super().__init__(*arguments, directory=site)

        def copyfile(self, source, destination):
            content = source.read()
            is_text = getattr(source, "name", "").endswith(COMPRESSED_SUFFIXES)
            sizes.append(len(gzip.compress(content) if is_text else content))
            destination.write(content)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server, sync_playwright() as playwright:
        Thread(target=server.serve_forever, daemon=True).start()
        tab = open_tab(playwright)
        tab.goto(f"http://127.0.0.1:{server.server_port}/")
        tab.evaluate("navigator.serviceWorker.ready.then(() => {})")
        server.shutdown()
    return sum(sizes) / 1000


def report_scaling(create_directory):
    print("\n| Work | Usual size | Ten times that | Growth |\n|---|---|---|---|")
    for measure, count in (measure_versions, 6), (measure_formulas, 50), (measure_pages, 100):
        small, large = (list(measure(create_directory(), size)) for size in (count, 10 * count))
        for (name, unit, before), (_, _, after) in zip(small, large, strict=True):
            cells = (f"{value:,.{0 if unit == 'kB' else 2}f} {unit}" for value in (before, after))
            label = f"{count} and {10 * count:,} {name}"
            print(f"| {label} | {' | '.join(cells)} | {after / before:.1f} × |")
