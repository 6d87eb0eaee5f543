"""The `init` command."""

from pathlib import Path

import click

from hanoi_pages.cli.new_files import create_file

STARTER_DIRECTORY = Path(__file__).parent / "starter"
STARTER_FILES = {
    "hanoi.toml": "your settings",
    "content/club.md": "an example page",
    "content/worksheets/example.md": "an example sheet",
    ".gitignore": "which keeps the built site out of Git",
}


@click.command()
@click.argument("directory", default=".", type=click.Path(file_okay=False, path_type=Path))
def init(directory: Path) -> None:
    """Start a school's site in DIRECTORY, or here."""
    for name, description in STARTER_FILES.items():
        path, content = directory / name, (STARTER_DIRECTORY / name.lstrip(".")).read_bytes()
        if create_file(path, content):
            click.echo(f"Created {path}, {description}.")
        else:
            click.echo(f"Kept {path}, which already exists.")
    click.echo("\nNext, put your school's name in hanoi.toml, and preview the site:\n")
    if directory.resolve() != Path.cwd():
        click.echo(f'    cd "{directory}"')
    click.echo("    hanoi-pages serve\n\nTo build it for publishing, run `hanoi-pages build`.")
