"""Turns any exception from a template into a message with the file, the line and the cause."""

import re
from traceback import FrameSummary, extract_tb

from jinja2 import TemplateNotFound, TemplateSyntaxError

from hanoi_pages.errors import HanoiError
from hanoi_pages.sources.overlay import (
    ORIGINAL,
    SOURCE_DIRECTORIES,
    Sources,
    get_source_name,
    is_markdown,
)

SOURCE_PREFIXES = (ORIGINAL, *(f"{directory}/" for directory in SOURCE_DIRECTORIES))
RAW_ADVICE = "To print {{ or {% as typed, put {% raw %} … {% endraw %} round it."
# Advice for a syntax error, by a pattern that its line matches.
SYNTAX_ADVICE = {
    r"\{[{%][^}]*[“”‘’]": 'Use "straight quotes" here: a word processor has curled these.',
    r"\{[{%][^}]*\(\s*\d+,0\d\d": "Write a number with no commas, as in blank(1023 | number).",
    r"\{[{%][^}]*[\^×÷−–—]": "In a calculation, write ** for a power, and * / - as the signs.",
    r"\{[{%]": RAW_ADVICE,
}
CALLER_ERROR = re.compile(r"macro '(\w+)' was invoked with two values for the special caller")
# Values are mostly typed with a space inside the braces, and TeX and arrays without.
LITERAL_BRACES = re.compile(r"\{\{\S|\\[a-zA-Z]+.*\{\{|\{\{[^(]*,")


def format_template_error(error: Exception, path: str, sources: Sources) -> HanoiError:
    if isinstance(error, HanoiError) and str(error).startswith(SOURCE_PREFIXES):
        return error
    frames, reason = _get_template_frames(error), _get_reason(error)
    if not frames:
        return HanoiError(f"{path}: {reason}.")
    # An error inside a macro is most likely to be fixed where the Markdown calls that macro.
    caller = next((frame for frame in reversed(frames) if is_markdown(frame.filename)), frames[-1])
    origin = "" if caller is frames[-1] else f"in {_format_location(frames[-1])}, "
    advice = "" if origin else _get_advice(error, caller, sources)
    message = f"{_format_location(caller)}: {reason} ({origin}while making {path}).\n{advice}"
    return HanoiError(message.rstrip())


def _get_template_frames(error: Exception) -> list[FrameSummary]:
    if isinstance(error, TemplateSyntaxError) and (name := error.filename or error.name):
        return [FrameSummary(name, error.lineno, "", lookup_line=False)]
    # Jinja puts the templates' own names and line numbers into the traceback.
    frames = extract_tb(error.__traceback__)
    return [frame for frame in frames if frame.filename.startswith(SOURCE_PREFIXES)]


def _get_reason(error: Exception) -> str:
    if isinstance(error, TemplateNotFound):
        names = (get_source_name(str(template)) for template in error.templates)
        return f"there is no file {' or '.join(names)}"
    if isinstance(error, RecursionError):
        return "a macro or an include calls itself without end"
    if isinstance(error, MemoryError | OverflowError):
        return "a value is too large"
    if match := CALLER_ERROR.match(str(error)):
        return f"{match[1]}() cannot follow `call`. Write it as {{{{ {match[1]}(…) }}}}"
    return str(error).partition("\n")[0].rstrip(".")


def _format_location(frame: FrameSummary) -> str:
    return f"{frame.filename}, line {frame.lineno}"


def _get_advice(error: Exception, frame: FrameSummary, sources: Sources) -> str:
    if not is_markdown(frame.filename) or isinstance(error, HanoiError | TemplateNotFound):
        return ""
    line = sources.read_text(frame.filename).split("\n")[(frame.lineno or 1) - 1]
    if isinstance(error, TemplateSyntaxError):
        matches = (advice for pattern, advice in SYNTAX_ADVICE.items() if re.search(pattern, line))
        return next(matches, "")
    return RAW_ADVICE if LITERAL_BRACES.search(line) else ""
