"""The site as one zip, for reading offline."""

import re
import shutil
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from io import SEEK_END, BytesIO
from pathlib import Path
from typing import BinaryIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from selectolax.lexbor import LexborHTMLParser

from hanoi_pages.i18n.codes import ENGLISH
from hanoi_pages.links.rewrite import rewrite_urls
from hanoi_pages.output import filesystem
from hanoi_pages.output.manifest import BuiltFile

# Pictures, videos, fonts and PDFs are compressed already.
COMPRESSIBLE_SUFFIXES = (".html", ".css", ".js", ".svg", ".csv", ".json", ".txt", ".xml")
ONLINE_ONLY_CLASS = "online-only"
# Every page has these in its head. Removing them as text saves parsing most pages.
ONLINE_ONLY_LINE = re.compile(
    rf'\n<(?:link|script) [^<>]*class="{ONLINE_ONLY_CLASS}">(?:</script>)?(?=\n)'.encode()
)
MIN_DATE, MAX_DATE = date(1980, 1, 1), date(2107, 12, 31)  # the zip format's range
UNIX_SYSTEM, REGULAR_FILE_MODE = 3, 0o100644 << 16


def write_archive(
    target: Path,
    files: Mapping[str, BuiltFile],
    build_date: date,
    language_directory: str,
    language_code: str,
) -> None:
    """Put `files` under one top directory, stripping `language_directory`."""
    # Zips in different languages can be unpacked side by side.
    top_directory = target.stem if language_code == ENGLISH else f"{target.stem}-{language_code}"
    build_date = min(max(build_date, MIN_DATE), MAX_DATE)
    paths = sorted(files)

    def open_member(path: str) -> BinaryIO:
        has_moved = path != path.removeprefix(language_directory)
        return _open_offline_version(path, files[path], target.name, has_moved)

    # A thread prepares the next pages while this one compresses.
    with (
        filesystem.report_write_errors(target),
        ZipFile(target, "w") as archive,
        ThreadPoolExecutor(1) as executor,
    ):
        for path, source in zip(
            paths, executor.map(open_member, paths, buffersize=32), strict=True
        ):
            member = ZipInfo(
                f"{top_directory}/{path.removeprefix(language_directory)}",
                build_date.timetuple()[:6],
            )
            member.create_system, member.external_attr = UNIX_SYSTEM, REGULAR_FILE_MODE
            member.compress_type = (
                ZIP_DEFLATED if path.endswith(COMPRESSIBLE_SUFFIXES) else ZIP_STORED
            )
            with source:
                member.file_size = source.seek(0, SEEK_END)  # selects ZIP64 for a large file
                source.seek(0)
                with archive.open(member, "w") as destination:
                    shutil.copyfileobj(source, destination)


def _open_offline_version(path: str, file: BuiltFile, zip_name: str, has_moved: bool) -> BinaryIO:
    """Remove a page's links to the zip and to other languages, which the zip does not contain."""
    if not path.endswith(".html"):
        return file.open()
    html = ONLINE_ONLY_LINE.sub(b"", file.read())
    if zip_name.encode() not in html and ONLINE_ONLY_CLASS.encode() not in html and not has_moved:
        return BytesIO(html)
    page = LexborHTMLParser(html)
    for node in page.css(f".{ONLINE_ONLY_CLASS}"):
        node.decompose()
    for link in page.css(f'a[href$="{zip_name}"]'):
        link.unwrap()
    if has_moved:
        rewrite_urls(page, lambda url: url.removeprefix("../"))
    return BytesIO((page.html or "").encode())
