"""The errors that the command line prints as a plain message."""


class HanoiError(Exception):
    """The command failed."""

    exit_status = 1


class InputError(HanoiError):
    """An argument or an input file is invalid."""

    exit_status = 2


def format_missing_library(error: ModuleNotFoundError) -> str:
    return f"The package {error.name} is not installed. Run `make`, or `pip install .`"
