"""The Jinja filters. docs/reference.md lists the public ones."""

from base64 import b64encode
from collections.abc import Callable
from typing import Any

from markupsafe import Markup
from pygments import highlight
from pygments.formatters.html import HtmlFormatter
from pygments.lexers import get_lexer_by_name

from hanoi_pages.classroom import clubs, growth
from hanoi_pages.i18n.formats import Formats, format_superscript
from hanoi_pages.i18n.translator import Translator
from hanoi_pages.puzzle.arguments import (
    MAX_NUMBER,
    create_argument_error,
    require_instance,
    require_integer,
)
from hanoi_pages.puzzle.recursion import Transfer
from hanoi_pages.puzzle.rules import Move, get_stacks
from hanoi_pages.puzzle.structure import Call
from hanoi_pages.puzzle.verifier import Step
from hanoi_pages.templating import puzzle_globals
from hanoi_pages.templating.captions import Captions, format_css_content, format_piles

type Filters = dict[str, Callable[..., Any]]


def create_public_filters(translator: Translator) -> Filters:
    formats = Formats(translator)
    return {
        "added": clubs.format_sum,
        "arguments": _format_call_arguments,
        "binary": _format_binary,
        "counted": formats.format_count,
        "date": formats.format_date,
        "duration": formats.format_duration,
        "fewest": puzzle_globals.count_fewest_moves,
        "fewest_for_pairs": growth.count_moves_for_pairs,
        "in_words": formats.spell_number,
        "listed": formats.format_list,
        "number": formats.format_number,
        "pegs": _format_pegs,
        "positions": clubs.count_positions,
        "power_of_two": growth.compute_power_of_two,
        "rounded": formats.format_rounded,
        "scientific": formats.format_scientific,
        "superscript": format_superscript,
    }


def create_layout_filters(translator: Translator) -> Filters:
    """The filters that only the built-in templates use. They may change in any release."""
    captions = Captions(translator)
    return {
        "broken_rule": captions.describe_illegal_move,
        "counted_forms": Formats(translator).get_count_patterns,
        "css_content": format_css_content,
        "described": captions.describe_board,
        "highlighted": _highlight_code,
        "in_runs": captions.format_disk_ranges,
        "piles": format_piles,
        "stacks": get_stacks,
        "svg_data_url": _encode_svg_data_url,
    }


def _format_binary(value: object) -> str:
    return f"{require_integer('the value before | binary', value, 0, MAX_NUMBER):b}"


def _format_call_arguments(value: object) -> str:
    call = require_instance("the value before | arguments", value, Call, "as in puzzle(3).call")
    return f'{call.disks}, "{call.transfer.source}", "{call.transfer.target}", "{call.spare}"'


def _format_pegs(move: object) -> str:
    if not isinstance(move, Step | Move | Transfer):
        raise create_argument_error("the value before | pegs", "as in step_at(3, 4)", move)
    return f"{move.source} → {move.target}"


def _highlight_code(code: str, language: str) -> Markup:
    return Markup(highlight(code, get_lexer_by_name(language), HtmlFormatter(nowrap=True)))


def _encode_svg_data_url(svg: str) -> str:
    return f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"
