"""Creates files among the user's own, for `init` and `copy`."""

from pathlib import Path


def create_file(path: Path, content: bytes) -> bool:
    """Return False, and write nothing, if `path` exists, even as a broken symlink."""
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with path.open("xb") as file:
            file.write(content)
    except FileExistsError:
        return False
    return True
