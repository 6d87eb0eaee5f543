"""Move formats that people and programs use, and an in-process grader."""

import sys
from contextlib import chdir
from io import StringIO
from subprocess import CompletedProcess
from tempfile import TemporaryFile
from unittest.mock import patch

from hanoi_pages import cli
from hanoi_pages.errors import InputError
from hanoi_pages.grading.grader import grade_list
from hanoi_pages.grading.report import format_summary
from hanoi_pages.grading.request import Request

NAME_SETS = {
    "": "ABCD",
    "_0": "0123",
    "_1": "1234",
    "_side": ["left", "mid", "right"],
    "_role": ["Source", "Auxiliary", "Destination"],
}
PEG_NAMES = {kind: dict(zip("ABCD", names, strict=False)) for kind, names in NAME_SETS.items()}
ENGLISH_FORMATS = [
    "Move disk {disk} from {source} to {target}",
    "Move disk {disk} from rod {source} to rod {target}",
    "Move disk {disk} to {target} from {source}",
    "Move 1 disk from {source} to {target}",
    "Move a disk from {source_role} to {target_role}",
    "Move disk {disk_0} from {source_1} to {target_1}",
    "Take disk #{disk} from {source} and put it on {target}.",
    "move top disk from {source_1} to {target_1}",
    "Step {number}: disk {disk} from peg {source_0} to peg {target_0}",
    "{number}. Disk {disk}: {source} to {target}",
    "{number}) {source_1} {target_1}",
    "{source} to {target}",
    "{source} -> {target}",
    "{source_1} -> {target_1}",
    "{source} → {target}",
    "{source}{target}",
    "{disk}{source}{target}",
    "{source_1} {target_1}",
    "{source_0} {target_0}",
    "{disk} {source_1} {target_1}",
    "{source_side} -> {target_side}",
    "('{source}', '{target}')",
    "[{disk}, {source_0}, {target_0}]",
    "{number};{disk};{source};{target}",
    "{number}\t{disk}\t{source}\t{target}",
]
INFERRED_FORMATS = [
    "Lleva el disco {disk} de {source} a {target}",
    "Zug {number:3}: Scheibe {disk} von Stab {source_1} nach Stab {target_1}",
    "把{disk}号盘从{source}移到{target}",
    "第{number}步:{source}柱 ⇒ {target}柱",
    "{disk}번 원판을 {source}에서 {target}로 옮긴다",
    "Кольцо {disk}: из штыря {source_1} на штырь {target_1}",
    "انقل القرص {disk} من {source} إلى {target}",
    "चकती {disk} को {source} से {target} पर रखो",
    "move{disk}from{source}to{target}",
    "{source_side}to {target_side}",
    "tower{source} => tower{target}",
    "{source} --{disk}--> {target}",
    "{target} <- {source}",
    "•\t{source} \uf0e0 {target}",
    "\x1b[1;32mdisk {disk}\x1b[0m: {source} -> \x1b[31m{target}\x1b[0m",
    "09:15:{number:02} {source} -> {target} (disk {disk})",
    "{number},{disk},{source},{target},0.{number:03},ok",
]
FORMATS = ENGLISH_FORMATS + INFERRED_FORMATS


def format_moves(moves, template):
    return [
        template.format(
            number=number,
            disk=disk,
            disk_0=disk - 1,
            **{f"source{kind}": names.get(source) for kind, names in PEG_NAMES.items()},
            **{f"target{kind}": names.get(target) for kind, names in PEG_NAMES.items()},
        )
        for number, (disk, source, target) in enumerate(moves, 1)
    ]


def run_command(*arguments, cwd=".", input=""):
    """Like run_cli, but in this process. The streams are files, as `verify` needs a descriptor."""
    with (
        TemporaryFile("w+", encoding="utf-8") as stdin,
        TemporaryFile("w+", encoding="utf-8") as stdout,
    ):
        stdin.write(input)
        stdin.seek(0)
        stderr = StringIO()
        with chdir(cwd), patch.multiple(sys, stdin=stdin, stdout=stdout, stderr=stderr):
            exit_status = cli.run_command(list(map(str, arguments)))
        stdout.seek(0)
        return CompletedProcess(arguments, exit_status, stdout.read(), stderr.getvalue())


def grade_text(text, disks=None, **request):
    """Return the verdict's kind and summary."""
    try:
        verdict = grade_list(iter([text]), Request(disks, **request))
    except InputError as error:
        return "unreadable", str(error)
    return verdict.kind, format_summary(verdict)
