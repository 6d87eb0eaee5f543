"""The command line. Each command loads only what it needs, so `solve` and `verify` start fast."""

import gc
import os
import sys
from contextlib import suppress
from importlib import import_module
from io import TextIOWrapper
from pathlib import Path
from typing import NoReturn

import click

from hanoi_pages.errors import HanoiError, format_missing_library

COMMANDS = ["build", "copy", "init", "serve", "solve", "translate", "verify"]
HELP_OPTIONS = ["-h", "--help"]
EXIT_INTERRUPTED = 130


class LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return COMMANDS

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = getattr(import_module(f"{__name__}.{cmd_name}"), cmd_name)
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if args[:1] == ["--verbose"] and args[1:2] in (["build"], ["serve"]):
            args = [args[1], "--verbose", *args[2:]]
        elif not args or (args[0].startswith("-") and args[0] not in (*HELP_OPTIONS, "--version")):
            args = ["build", *args]
        return super().parse_args(ctx, args)


def _print_version(context: click.Context, _: click.Parameter, is_requested: bool) -> None:
    if is_requested:
        click.echo(f"hanoi-pages {_read_version()}")
        context.exit()


def _read_version() -> str:
    """A checkout need not be installed, and its installed metadata may be out of date."""
    import tomllib
    from importlib.metadata import version  # slow to import

    package = Path(__file__).resolve().parents[1]
    if package.parent.name == "generator":
        return str(
            tomllib.loads((package.parents[1] / "pyproject.toml").read_text("utf-8"))["project"][
                "version"
            ]
        )
    return version("hanoi-pages")


@click.group(cls=LazyGroup, context_settings={"help_option_names": HELP_OPTIONS})
@click.option(
    "--version",
    is_flag=True,
    expose_value=False,
    callback=_print_version,
    help="Show the version and exit.",
)
def commands() -> None:
    """Verified Tower of Hanoi pages and handouts. With no command, build them."""


def main() -> NoReturn:
    _configure_streams()
    exit_status = run_command()
    gc.freeze()  # Skips the garbage collection at exit, which is slow after a build.
    sys.exit(exit_status)


def run_command(arguments: list[str] | None = None) -> int:
    """Return the exit status, after printing any error. `arguments` defaults to sys.argv."""
    try:
        # On Windows, click would otherwise expand --only "*.pdf" against the working directory.
        return commands(arguments, standalone_mode=False, windows_expand_args=False) or 0
    except ModuleNotFoundError as error:
        return _report_error(format_missing_library(error), 1)
    except click.ClickException as error:
        return _report_error(error.format_message(), error.exit_code)
    except click.Abort:
        return _report_error("interrupted.", EXIT_INTERRUPTED)
    except HanoiError as error:
        return _report_error(str(error), error.exit_status)
    except OSError as error:
        _discard_stdout()
        message = f"{error.filename}: {error.strerror}." if error.filename else f"{error}."
        return _report_error(message, 1)


def _configure_streams() -> None:
    """Python has None for a closed stream, and the next opened file would take its descriptor."""
    for name, mode in ("stdin", "r"), ("stdout", "w"), ("stderr", "w"):
        if getattr(sys, name) is None:
            descriptor = os.open(os.devnull, os.O_RDWR)
            os.set_inheritable(descriptor, True)
            setattr(sys, name, os.fdopen(descriptor, mode))
    if isinstance(sys.stdout, TextIOWrapper):  # A path may not fit the terminal's encoding.
        sys.stdout.reconfigure(errors="backslashreplace")


def _discard_stdout() -> None:
    """If a write to stdout failed, the flush at exit would fail too, and print a traceback."""
    if isinstance(sys.stdout, TextIOWrapper):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _report_error(message: str, exit_status: int) -> int:
    with suppress(OSError):  # stderr may be a broken pipe.
        click.echo(f"Error: {message}", err=True)
    return exit_status
