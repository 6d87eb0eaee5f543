"""The global names of templates and Markdown files. docs/reference.md lists the public ones."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial, wraps
from inspect import isfunction, signature
from types import SimpleNamespace
from typing import Any
from urllib.parse import urlsplit

from hanoi_pages.classroom import clubs, growth, questions, tables
from hanoi_pages.config import Settings
from hanoi_pages.errors import InputError
from hanoi_pages.figures.boards import compute_board_shape
from hanoi_pages.figures.graphs import compute_graph_shape
from hanoi_pages.figures.plots import compute_plot_shape
from hanoi_pages.i18n.codes import ENGLISH
from hanoi_pages.i18n.messages import define_message
from hanoi_pages.i18n.translator import Translator
from hanoi_pages.i18n.units import DAY, YEAR
from hanoi_pages.markup.short_answers import extract_short_answers
from hanoi_pages.puzzle import arguments
from hanoi_pages.puzzle.legend import Legend
from hanoi_pages.puzzle.rules import CLASSIC, RULES
from hanoi_pages.puzzle.structure import summarize_calls
from hanoi_pages.site.branding import compute_palette
from hanoi_pages.site.locales import Language, get_alternate_links
from hanoi_pages.site.plan import ARCHIVE, LEVELS
from hanoi_pages.site.variants import VARIANTS
from hanoi_pages.templating import puzzle_globals, sheet_globals
from hanoi_pages.templating.captions import Captions
from hanoi_pages.templating.filters import Filters, create_layout_filters, create_public_filters

TITLE = define_message("Tower of Hanoi")

# A dotted name is an attribute of a namespace.
PUBLIC_GLOBALS: dict[str, object] = {
    "DAY": DAY,
    "YEAR": YEAR,
    "all_rules": RULES,
    "archive": ARCHIVE,
    "calls": puzzle_globals.get_root_call,
    "clubs.ONE_WAY_FACTOR": clubs.ONE_WAY_FACTOR,
    "clubs.rise": clubs.compute_growth_ratio,
    "clubs.round_trip": clubs.count_round_trip_moves,
    "clubs.saved": clubs.count_saved_moves,
    "count_shortest": puzzle_globals.count_shortest,
    "either": sheet_globals.select_for_version,
    "fewest": puzzle_globals.count_fewest_moves,
    "growth.Estimate": growth.Estimate,
    "growth.Recurrence": growth.Recurrence,
    "growth.Timed": growth.TimedTower,
    "growth.deepest_stack": growth.compute_max_stack_depth,
    "growth.limit": growth.find_tower_limit,
    "growth.power_of_two": growth.compute_power_of_two,
    "growth.times_as_long": growth.compute_duration_ratio,
    "growth.years_for": growth.compute_years,
    "most_disks": puzzle_globals.get_max_disks,
    "phases_if_parking": puzzle_globals.count_parking_phases,
    "puzzle": puzzle_globals.create_puzzle,
    "random_puzzle": sheet_globals.draw_puzzle,
    "ratio": puzzle_globals.compute_ratio,
    "shortest": puzzle_globals.solve_shortest,
    "solution": puzzle_globals.solve_tower,
    "step_at": puzzle_globals.get_step,
    "stretch": puzzle_globals.solve_move_range,
    "variants": VARIANTS,
}

# Only the built-in templates use these. They may change in any release.
LAYOUT_GLOBALS: dict[str, object] = {
    "board_shape": compute_board_shape,
    "build_cross_table": tables.build_cross_table,
    "build_gap_question": questions.build_gap_question,
    "build_mistake_question": questions.build_mistake_question,
    "build_move_table": questions.build_move_table,
    "extract_short_answers": extract_short_answers,
    "fit_board_scale": sheet_globals.fit_board_scale,
    "get_root_call": puzzle_globals.get_root_call,
    "graph_shape": compute_graph_shape,
    "in_force": CLASSIC,
    "is_move_allowed": questions.is_move_allowed,
    "levels": LEVELS,
    "outlines": summarize_calls,
    "parse_position": puzzle_globals.parse_sheet_position,
    "plot_shape": compute_plot_shape,
    "require": sheet_globals.require,
    "require_boolean": arguments.require_boolean,
    "require_integer": arguments.require_integer,
    "require_list": arguments.require_list,
    "require_number": arguments.require_number,
    "require_rows": tables.require_rows,
    "require_solution": puzzle_globals.require_solution,
    "require_step": puzzle_globals.require_step,
    "require_text": sheet_globals.require_text,
    "versions": sheet_globals.get_version_labels,
    "voice": sheet_globals.get_profile,
}


def create_filters(translator: Translator) -> Filters:
    public = create_public_filters(translator)
    wrapped = {name: _explain_call_errors(name, function) for name, function in public.items()}
    return wrapped | create_layout_filters(translator)


def create_globals(
    settings: Settings, language: Language, translator: Translator
) -> dict[str, object]:
    names: dict[str, Any] = create_layout_globals(settings, language, translator)
    for name, value in create_public_globals(settings, language, translator).items():
        value = _explain_call_errors(name, value) if isfunction(value) else value
        namespace, _, attribute = name.partition(".")
        if attribute:
            setattr(names.setdefault(namespace, SimpleNamespace()), attribute, value)
        else:
            names[name] = value
    return names


def create_public_globals(
    settings: Settings, language: Language, translator: Translator
) -> dict[str, object]:
    title = translator.translate(TITLE) if settings.title == TITLE.text else settings.title
    base_url = settings.base_url and settings.base_url + language.directory
    return PUBLIC_GLOBALS | {
        "_": translator.gettext,
        "in_english": translator.is_language(ENGLISH),
        "legend": Legend(settings.day),
        "site": replace(settings, title=title, base_url=base_url),
    }


def create_layout_globals(
    settings: Settings, language: Language, translator: Translator
) -> dict[str, object]:
    captions = Captions(translator)
    return LAYOUT_GLOBALS | {
        "base_path": urlsplit(settings.base_url).path,
        "language": language,
        "page_numbers": captions.format_page_counter,
        "palette": settings.accent_color and compute_palette(settings.accent_color),
        "shared_sentences": captions.get_script_messages,
        "twins": partial(get_alternate_links, settings, language),
    }


def _explain_call_errors(name: str, function: Callable[..., Any]) -> Callable[..., Any]:
    """Report a missing or unknown argument under the Jinja `name`, not the Python one."""

    @wraps(function)
    def call_function(*args: object, **kwargs: object) -> Any:
        try:
            return function(*args, **kwargs)
        except TypeError:
            try:
                signature(function).bind(*args, **kwargs)
            except TypeError as error:
                parameters = ", ".join(
                    p for p in signature(function).parameters if p not in ("context", "_seed")
                )
                raise InputError(f"{name}({parameters}): {error}.") from None
            raise

    return call_function
