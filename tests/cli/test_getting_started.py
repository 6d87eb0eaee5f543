"""Follows docs/getting-started.md in an empty directory."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path
from urllib.request import urlopen

import pytest
from PIL import Image

from hanoi_pages.cli import run_command
from tests.support import pdfs
from tests.support.running import (
    COMMAND,
    ROOT,
    SMALL,
    build_site,
    copy_project,
    get_text,
    read_page,
    run_cli,
    write_file,
)

GUIDE = (ROOT / "docs/getting-started.md").read_text(encoding="utf-8")
# Each code block, with the file that the guide says to save it as, if there is one.
STEPS = re.findall(r"(?s)(?:ave this as `([^`]+)`[^\n]*)?\n\n```\w+\n(.*?)```", GUIDE)


def check_preview(arguments):
    command = [*COMMAND, *arguments, "--port", "0", "--only", "club.html"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            url = server.stdout.readline().split()[1]
            assert server.stdout.readline().startswith("Built")
            with urlopen(f"{url}club.html") as response:
                assert b"Our puzzle club" in response.read()
        finally:
            server.terminate()


def run_guide_command(line):
    match shlex.split(line):
        case ["cd", directory]:
            os.chdir(directory)
            Image.new("RGB", (60, 40), "navy").save("content/logo.png")
        case ["hanoi-pages", "serve", *arguments]:
            check_preview(["serve", *arguments])
        case ["hanoi-pages", "build", *arguments]:
            assert run_command(["build", *arguments, *SMALL]) == 0
        case ["hanoi-pages", *arguments]:
            assert run_command(arguments) == 0
        case command:
            assert command[:3] == ["uv", "tool", "install"]  # see test_install_with_uv


def test_guide_gives_two_branded_sites(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for path, text in STEPS:
        if path:
            write_file(Path(path), text)
        else:
            for line in text.splitlines():
                run_guide_command(line)
    assert capsys.readouterr().err == ""
    staff, pupils = Path("output-staff"), Path("output-pupils")
    assert "63" in get_text(read_page(staff / "friday-key.html").css_first(".sheet"))
    assert read_page(pupils / "friday-worksheet.html").css_first('img[src="logo.png"]')
    assert [*pupils.glob("*-key.html"), *staff.glob("lesson-primary*")] == []


@pytest.mark.slow
@pytest.mark.parametrize("is_git_url", [False, True])
def test_install_with_uv(tmp_path, is_git_url):
    checkout = copy_project(tmp_path / "hanoi-pages")
    _, *arguments = shlex.split(STEPS[0][1].splitlines()[0])
    if is_git_url:
        git = ["git", "-C", checkout, "-c", "user.name=test", "-c", "user.email=t@example.invalid"]
        for command in ["init", "-q"], ["add", "."], ["commit", "-q", "--no-gpg-sign", "-m", "All"]:
            subprocess.run(git + command, check=True)
        arguments[-1] = f"git+{checkout.as_uri()}"
    directories = {"UV_TOOL_DIR": str(tmp_path / "tools"), "UV_TOOL_BIN_DIR": str(tmp_path / "bin")}
    result = run_cli(
        *arguments, command=[sys.executable, "-m", "uv"], cwd=tmp_path, env=directories
    )
    assert result.returncode == 0, result.stderr
    checkout.rename(tmp_path / "moved")
    command = [tmp_path / "bin/hanoi-pages"]
    for arguments in ["init"], ["copy", "history"]:
        assert run_cli(*arguments, command=command, cwd=tmp_path).returncode == 0
    output = build_site(tmp_path, "--only", "*/a4/example-key.pdf", command=command)
    assert "Our first sheet" in pdfs.read_text(output / "pdf/a4/example-key.pdf")
