"""Run hanoi-pages from a checkout: `python build.py --help`."""

import os
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV_PYTHON = ROOT / ".venv/bin/python"

if __name__ == "__main__":
    # `make` puts the libraries in .venv, which need not have been activated.
    if sys.prefix == sys.base_prefix and VENV_PYTHON.exists():
        os.execv(VENV_PYTHON, [str(VENV_PYTHON), *sys.orig_argv[1:]])
    if sys.version_info < (3, 14):  # noqa: UP036
        sys.exit("Error: hanoi-pages needs Python 3.14. Run `make`, or see README.md.")
    sys.path.insert(0, str(ROOT / "generator"))
    from hanoi_pages.errors import format_missing_library

    try:
        from hanoi_pages.cli import main
    except ModuleNotFoundError as error:
        sys.exit(f"Error: {format_missing_library(error)}")
    main()
