"""The options that `solve` and `verify` share."""

import click

from hanoi_pages.puzzle.rules import MAX_DISKS, RULES

DISK_COUNT = click.IntRange(1, MAX_DISKS)

start_option = click.option(
    "--from",
    "start",
    metavar="POSITION",
    help="A peg, or one letter a disk, smallest first, as in BAC.  [default: A]",
)
goal_option = click.option(
    "--to", "goal", metavar="POSITION", help="Likewise.  [default: C, or D with four pegs]"
)
rules_option = click.option(
    "--rules",
    type=click.Choice(list(RULES), case_sensitive=False),
    callback=lambda _context, _option, name: RULES.get(name),
    help="[default: classic]",
)
format_option = click.option(
    "--format",
    "output_format",
    type=click.Choice(["text", "csv", "json"], case_sensitive=False),
    default="text",
    show_default=True,
)
