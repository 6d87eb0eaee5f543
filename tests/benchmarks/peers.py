"""What a user would otherwise run. Most peers make bare move tables for 3-10 disks.

Usage: peers.py chromium|typst DIRECTORY, or peers.py chromium_documents DIRECTORY_OF_HTML_FILES
"""

import shutil
import sys
from pathlib import Path

DISKS = range(3, 11)
TAB_COUNT = 2
STYLE = (
    "@page{size:A4;margin:15mm}body{font:10pt DejaVu Sans}"
    "table{border-collapse:collapse;width:100%}td,th{border:.5pt solid #888;padding:1pt 4pt}"
)


def generate_moves(disk_count, source="A", target="C", spare="B"):
    if disk_count:
        yield from generate_moves(disk_count - 1, source, spare, target)
        yield disk_count, source, target
        yield from generate_moves(disk_count - 1, spare, target, source)


def list_rows(disk_count):
    return [(k, *move) for k, move in enumerate(generate_moves(disk_count), 1)]


def write_pages(directory):
    for disk_count in DISKS:
        body = "".join(
            "<tr>" + "".join(f"<td>{cell}" for cell in row) for row in list_rows(disk_count)
        )
        page = directory / f"{disk_count}.html"
        page.write_text(
            f"<!doctype html><html lang=en><meta charset=utf-8><title>{disk_count} disks</title>"
            f"<style>{STYLE}</style><h1>{disk_count} disks</h1>"
            f"<table><thead><tr><th>Move<th>Disk<th>From<th>To</thead>{body}</table>"
        )
        yield page


def run_chromium(directory):
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        tab = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        for page in write_pages(directory):
            tab.goto(page.as_uri())
            tab.pdf(path=page.with_suffix(".pdf"), prefer_css_page_size=True, tagged=True)
            tab.add_style_tag(content="@page{size:letter}")
            tab.pdf(path=page.with_suffix(".letter.pdf"), prefer_css_page_size=True, tagged=True)


def run_chromium_documents(directory):
    import asyncio

    from playwright.async_api import async_playwright

    # The longest come first, so that the tabs finish together.
    pages = iter(sorted(directory.glob("*.html"), key=lambda page: -page.stat().st_size))

    async def print_pages(tab):
        for page in pages:
            await tab.goto(page.as_uri())
            for paper in "a4", "letter":
                await tab.add_style_tag(content=f"@page{{size:{paper}}}")
                pdf = page.with_suffix(f".{paper}.pdf")
                await tab.pdf(path=pdf, prefer_css_page_size=True, tagged=True)

    async def print_in_tabs():
        async with async_playwright() as playwright:
            browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"))
            tabs = [await browser.new_page() for _ in range(TAB_COUNT)]
            await asyncio.gather(*map(print_pages, tabs))

    asyncio.run(print_in_tabs())


def run_typst(directory):
    import typst

    for disk_count, page in zip(DISKS, write_pages(directory), strict=True):
        cells = ",".join(f"[{cell}]" for row in list_rows(disk_count) for cell in row)
        source = (
            f'#set page(paper:"a4",margin:15mm)\n= {disk_count} disks\n'
            f"#table(columns:(1fr,)*4,inset:2pt,table.header[Move][Disk][From][To],{cells})"
        )
        page.with_suffix(".pdf").write_bytes(typst.compile(source.encode()))


def write_mkdocs_site(directory):
    (directory / "docs").mkdir(exist_ok=True)
    (directory / "mkdocs.yml").write_text("site_name: Hanoi\n")
    (directory / "docs/index.md").write_text("# Hanoi\n")
    for disk_count in DISKS:
        body = "\n".join("|".join(map(str, row)) for row in list_rows(disk_count))
        (directory / f"docs/{disk_count}.md").write_text(
            f"# {disk_count} disks\n\nMove|Disk|From|To\n-|-|-|-\n{body}\n"
        )


if __name__ == "__main__":
    output_directory = Path(sys.argv[2]).resolve()
    output_directory.mkdir(parents=True, exist_ok=True)
    peers = run_chromium, run_chromium_documents, run_typst
    {peer.__name__: peer for peer in peers}[f"run_{sys.argv[1]}"](output_directory)
