"""The output does not depend on the installation method or on the machine."""

import re
import subprocess
import sys

import pdfplumber
import pytest

from tests.support import pdfs
from tests.support.running import ROOT, build_site, copy_project, take_snapshot

PIP = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
OFFLINE = ["--no-deps", "--no-index", "--no-build-isolation"]


def install_package(requirement, directory):
    """Install into `directory`, and return the run_cli options that run that copy."""
    subprocess.run([*PIP, "install", *OFFLINE, "--target", directory, requirement], check=True)
    return {"command": [directory / "bin/hanoi-pages"], "env": {"PYTHONPATH": str(directory)}}


@pytest.mark.slow
def test_wheel_in_other_directory_locale_and_time_zone(site, tmp_path):
    subprocess.run([*PIP, "wheel", *OFFLINE, "--wheel-dir", tmp_path, ROOT], check=True)
    options = install_package(next(tmp_path.glob("*.whl")), tmp_path / "installed")
    options["env"] |= {"TZ": "Pacific/Honolulu", "LC_ALL": "C", "LANGUAGE": "tr", "PYTHONUTF8": "0"}
    assert take_snapshot(build_site(tmp_path / "a b", "--jobs", "3", **options)) == take_snapshot(
        site
    )


@pytest.mark.slow
def test_install_from_git_url(site, tmp_path):
    repository = copy_project(tmp_path / "repository")
    git = ["git", "-C", repository, "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for command in ["init", "-q"], ["add", "."], ["commit", "-q", "--no-gpg-sign", "-m", "All"]:
        subprocess.run(git + command, check=True)
    options = install_package(f"git+{repository.as_uri()}", tmp_path / "installed")
    built = take_snapshot(
        build_site(tmp_path / "work", "--only", "*4-disks*", "--jobs", "1", **options)
    )
    del built[".hanoi-pages/record.json"]
    assert "pdf/a4/4-disks-key.pdf" in built
    assert built.items() <= take_snapshot(site).items()


def test_output_has_no_local_paths(site):
    paths = [
        str(ROOT).encode(),
        str(site.parent).encode(),
        sys.prefix.encode() + b"/",
        b"sources.invalid",
    ]
    for file in filter(lambda path: path.is_file(), site.rglob("*")):
        data = pdfs.dump_objects(file).encode() if file.suffix == ".pdf" else file.read_bytes()
        assert not [path for path in paths if path in data], file
        assert not re.search(rb"file:/+\w", data), file
    assert "oeis.org" in pdfs.dump_objects(site / "pdf/a4/booklet.pdf"), "the search can see links"
    with pdfplumber.open(site / "pdf/a4/booklet.pdf") as pdf:
        urls = {link["uri"] for link in pdf.hyperlinks}
    content = "".join(path.read_text() for path in (ROOT / "content").glob("*.md"))
    assert [url for url in urls if url not in content] == []
    assert urls
