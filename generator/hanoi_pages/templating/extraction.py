"""Extracts the translatable messages from Markdown, templates and Python source."""

import ast
import re
from collections.abc import Iterable, Iterator
from operator import itemgetter

from jinja2 import TemplateSyntaxError, nodes

from hanoi_pages.i18n import glossary
from hanoi_pages.i18n.codes import ENGLISH, get_fallback_codes
from hanoi_pages.i18n.formats import get_spelling_message
from hanoi_pages.i18n.merge import MessageOccurrence
from hanoi_pages.i18n.messages import Message, extract_tags, get_noun_message
from hanoi_pages.i18n.translator import Translator
from hanoi_pages.puzzle.rules import MAX_DISKS, count_classic_moves
from hanoi_pages.puzzle.verifier import BROKEN_RULES
from hanoi_pages.site.sheets import is_sheet_file
from hanoi_pages.sources.overlay import PACKAGE_ROOT, Sources, is_markdown
from hanoi_pages.templating.environment import TemplateLoader
from hanoi_pages.templating.errors import format_template_error
from hanoi_pages.templating.exported_fields import build_template_source
from hanoi_pages.templating.formulas import iter_formula_messages
from hanoi_pages.templating.paragraphs import find_paragraphs
from hanoi_pages.templating.translation import get_source_language

# A call block whose macro prints a translated sentence starter before the body.
SENTENCE_STARTER = re.compile(r"""\{% call [^\n]*_\("([^"]+)"[^\n]*%\}\s*$""")

# With its line number.
type LocatedOccurrence = tuple[int, MessageOccurrence]


def extract_messages(sources: Sources, code: str) -> Iterator[MessageOccurrence]:
    """Yield the messages to translate into the language `code`, by file and then by line."""
    templates = TemplateLoader(sources, {}, {}, Translator(ENGLISH, {}))
    target = get_fallback_codes(code)[0]
    if target != ENGLISH:
        yield from _extract_from_python()
        for name in (name for name in sources.list_names("templates/") if name.endswith(".html")):
            yield from _sort_by_line(_extract_from_jinja(name, sources, templates))
    for name in filter(is_markdown, sources.list_names("content/")):
        if get_fallback_codes(get_source_language(sources, name))[0] != target:
            yield from _sort_by_line(
                [
                    *_extract_from_jinja(name, sources, templates),
                    *_extract_from_markdown(name, sources),
                ]
            )
        elif target != ENGLISH:
            yield from _sort_by_line(_extract_from_jinja(name, sources, templates))


def _sort_by_line(occurrences: Iterable[LocatedOccurrence]) -> list[MessageOccurrence]:
    return [occurrence for _, occurrence in sorted(occurrences, key=itemgetter(0))]


def _extract_from_markdown(name: str, sources: Sources) -> Iterator[LocatedOccurrence]:
    if label := sources.get_metadata(name).get("label"):
        yield (
            0,
            MessageOccurrence(
                Message(extract_tags(str(label))[0]),
                name,
                ["The name of its card on the teachers' page."],
            ),
        )
    source = build_template_source(sources, name)
    line_number, previous_start = 1, 0
    for paragraph in find_paragraphs(source):
        preceding_text = source[previous_start : paragraph.start]
        line_number, previous_start = line_number + preceding_text.count("\n"), paragraph.start
        comments = ["A heading."] if paragraph.is_heading else []
        comments += [
            f"It goes on from: {starter}" for starter in SENTENCE_STARTER.findall(preceding_text)
        ]
        comments += _describe_placeholders(paragraph.placeholders)
        yield line_number, MessageOccurrence(Message(paragraph.text), name, comments)


def _extract_from_jinja(
    name: str, sources: Sources, templates: TemplateLoader
) -> Iterator[LocatedOccurrence]:
    template_name = name.partition("/")[2]
    source = templates.read_template(template_name) or ""
    lines = source.split("\n")
    try:
        tree = templates.parse_template(source, template_name, is_sheet_file(template_name))
    except TemplateSyntaxError as error:
        raise format_template_error(error, "the list of messages", sources) from None
    for line, message in iter_formula_messages(tree):
        yield line, MessageOccurrence(message, name, [f"In: {lines[line - 1]}"])
    for node in tree.find_all((nodes.Call, nodes.Filter)):
        match node:
            case nodes.Filter(name="counted", args=[nodes.Const(value=str(noun))]):
                comments = ["Other messages use this whole, as a placeholder."]
                yield node.lineno, MessageOccurrence(get_noun_message(noun), name, comments)
            case nodes.Call(node=nodes.Name(name="_"), args=[nodes.Const(value=str(raw_text))]):
                text, tags = extract_tags(raw_text)
                # On a sheet, it is often one word that must fit a gap in a sentence.
                comments = [f"In: {lines[node.lineno - 1]}"] * is_markdown(
                    name
                ) + _describe_arguments(node, tags)
                yield (
                    node.lineno,
                    MessageOccurrence(Message(text, context=_get_context(node)), name, comments),
                )


def _get_context(call: nodes.Call) -> str:
    return next(
        (str(keyword.value.as_const()) for keyword in call.kwargs if keyword.key == "context"), ""
    )


def _describe_arguments(call: nodes.Call, tags: dict[str, str]) -> list[str]:
    """Describe the tags, and the placeholders whose values include a noun."""
    counts = {
        keyword.key: f"a number with its noun, as in 3 {keyword.value.args[0].as_const()}s"
        for keyword in call.kwargs
        if isinstance(keyword.value, nodes.Filter) and keyword.value.name == "counted"
    }
    return _describe_placeholders(tags | counts)


def _extract_from_python() -> Iterator[MessageOccurrence]:
    for term, definition in glossary.TERMS.items():
        yield MessageOccurrence(
            Message(term, context=glossary.CONTEXT), "i18n/glossary.py", [definition]
        )
    yield MessageOccurrence(
        get_spelling_message(count_classic_moves(MAX_DISKS)), "content/64-disks.md", []
    )
    for rule in BROKEN_RULES.values():
        yield MessageOccurrence(Message(rule), "puzzle/verifier.py", ["Why a move is illegal."])
    for path in sorted(PACKAGE_ROOT.rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_bytes())):
            match node:
                case ast.Call(func=ast.Name(id="define_message" | "mark_translatable")):
                    keywords = {
                        str(keyword.arg): ast.literal_eval(keyword.value)
                        for keyword in node.keywords
                    }
                    message = Message(*map(ast.literal_eval, node.args), **keywords)
                    yield MessageOccurrence(message, path.relative_to(PACKAGE_ROOT).as_posix(), [])


def _describe_placeholders(placeholders: dict[str, str]) -> list[str]:
    return [f"{{{name}}}: {' '.join(raw_text.split())}" for name, raw_text in placeholders.items()]
