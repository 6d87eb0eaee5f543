"""Portable locking, writing and flushing."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from time import sleep
from typing import BinaryIO

import portalocker

from hanoi_pages.errors import HanoiError
from hanoi_pages.output.manifest import BuiltFile

CHUNK_SIZE = 2**18


def acquire_lock(lock_file: BinaryIO, directory: Path) -> None:
    """Poll, because on Windows a blocking lock times out after ten seconds."""
    while True:
        try:
            portalocker.lock(lock_file, portalocker.LOCK_EX | portalocker.LOCK_NB)
        except portalocker.AlreadyLocked:
            sleep(0.05)
        except portalocker.LockException as error:
            raise HanoiError(
                f"The disk cannot lock {directory}: {error.strerror or error}.\n"
                "Choose an --output on a local disk, and copy the site from there."
            ) from None
        else:
            return


@contextmanager
def report_write_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        may_be_open = isinstance(error, PermissionError)
        advice = " If it is open in another program, close it and build again." * may_be_open
        raise HanoiError(f"Cannot write {path}: {error.strerror}.{advice}") from None


def read_verified_chunks(file: BuiltFile, path: str) -> Iterator[bytes]:
    """Raise if the content no longer has the digest that the manifest will record."""
    hasher = sha256()
    with file.open() as stream:
        while chunk := stream.read(CHUNK_SIZE):
            hasher.update(chunk)
            yield chunk
    if hasher.hexdigest() != file.entry.sha256:
        raise HanoiError(f"{path} changed during the build. Build again.")


def write_durably(chunks: Iterable[bytes], path: Path) -> None:
    """Without fsync, a power failure could leave a renamed file empty, which looks like an edit."""
    with path.open("wb") as file:
        file.writelines(chunks)
        file.flush()
        os.fsync(file.fileno())


def fsync_directory(directory: Path) -> None:
    with suppress(OSError):  # Windows and some network disks cannot flush a directory.
        descriptor = os.open(directory, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
