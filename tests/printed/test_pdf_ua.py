"""Every PDF that we lay out claims PDF/UA-1, and veraPDF confirms every claim."""

import json
import shutil
import subprocess

import pikepdf
import pytest

from tests.support.print_quality import list_laid_out_pdfs
from tests.support.running import ROOT, build_site, skip_or_fail, write_file

# Where `make test-slow` installs it.
VERAPDF_DIRECTORY = ROOT / ".venv/verapdf/share/verapdf"
TABLE = "| a | b |\n|---|---|\n| 1 | 2 |"
CONFORMING_SHEETS = {
    "plain": f"## One\n\n### Part\n\n- a\n    - b\n\n{TABLE}\n\n{{{{ solve(2) }}}}",
    "link": "## One\n\nSee [this](https://example.org/) and $2^n$.",
    "versions": "## One\n\n{{ blank(either(1, 2)) }}",
}
DOUBTFUL_SHEETS = {
    "skipped-heading": "## One\n\n#### Deep\n\nText",
    "footnote": "## One\n\nText[^1]\n\n[^1]: A note.",
    "loose-list": "## One\n\n- a\n\n- b\n\n    > c",
    "definitions": "<dl><dt>a</dt><dd>b</dd></dl>",
    "merged-cells": '<table><tr><th>a<th>b<tr><td colspan="2">c</table>',
    "no-headers": "<table><tr><td>a<td>b<tr><td>c<td>d</table>",
    "stray-item": "<li>a</li>",
    "svg": '<svg width="50" height="50"><text y="20">a</text><rect width="9" height="9"/></svg>',
    "empty-link": 'A <a href="https://example.org/"></a> link',
    "form": '<input value="a"> <textarea>b</textarea>\n\n- [x] done',
}


def claims_pdf_ua(path):
    with pikepdf.open(path) as pdf:
        return pdf.open_metadata().get("pdfuaid:part") == "1"


def find_violations(paths):
    """Return the clauses that each PDF breaks, by path. A conforming PDF is omitted."""
    command = shutil.which("verapdf") or shutil.which("verapdf", path=VERAPDF_DIRECTORY)
    if not command:
        skip_or_fail("veraPDF is not installed")
    arguments = [command, "--flavour", "ua1", "--format", "json", *paths]
    jobs = json.loads(subprocess.run(arguments, capture_output=True).stdout)["report"]["jobs"]
    assert len(jobs) == len(paths) > 0
    return {
        job["itemDetails"]["name"]: [rule["clause"] for rule in result["details"]["ruleSummaries"]]
        for job in jobs
        for result in job["validationResult"]
        if not result["compliant"]
    }


def build_sheets(directory, sheets):
    for name, text in sheets.items():
        front_matter = "---\nversions: 2\n---\n" if name == "versions" else ""
        write_file(directory / f"content/worksheets/own-{name}.md", f"{front_matter}# T\n\n{text}")
    output = build_site(directory, "--only", "pdf/a4/own-*-key.pdf")
    return {name: output / f"pdf/a4/own-{name}-key.pdf" for name in sheets}


def test_only_joined_files_make_no_claim(site):
    claiming = sorted(filter(claims_pdf_ua, site.glob("pdf/letter/*.pdf")))
    assert claiming == list_laid_out_pdfs(site / "pdf/letter") != []


def test_a_sheet_with_faulty_structure_makes_no_claim(tmp_path):
    faulty = {name: DOUBTFUL_SHEETS[name] for name in ("skipped-heading", "merged-cells")}
    paths = build_sheets(tmp_path, CONFORMING_SHEETS | faulty)
    assert {name for name, path in paths.items() if claims_pdf_ua(path)} == set(CONFORMING_SHEETS)


@pytest.mark.slow
def test_english_pdfs_conform(site):
    assert find_violations(list_laid_out_pdfs(site / "pdf/letter")) == {}


@pytest.mark.slow
def test_translated_pdfs_conform(translated):
    assert find_violations(list_laid_out_pdfs(translated / "pdf/letter")) == {}


@pytest.mark.slow
def test_every_claim_of_a_schools_sheet_is_true(tmp_path):
    paths = build_sheets(tmp_path, CONFORMING_SHEETS | DOUBTFUL_SHEETS).values()
    assert find_violations(list(filter(claims_pdf_ua, paths))) == {}
