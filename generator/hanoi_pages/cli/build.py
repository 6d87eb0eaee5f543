"""The `build` command."""

from pathlib import Path
from typing import Any

import click

from hanoi_pages.cli.build_options import BuildOptions, add_build_options


@click.command()
@add_build_options
def build(output: Path | None, **values: Any) -> None:
    """Build the site and its PDFs."""
    options = BuildOptions(**values)
    options.run_build(options.load_settings(), output or Path("output"))
