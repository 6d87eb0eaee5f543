"""Typesets the formulas of a Markdown template: its filter blocks, and the TeX in its strings."""

import re
from collections.abc import Iterator
from copy import copy
from decimal import Decimal
from functools import cache
from typing import Any

from jinja2 import nodes
from jinja2.visitor import NodeTransformer
from markupsafe import Markup, escape

from hanoi_pages.errors import HanoiError
from hanoi_pages.i18n.messages import Message, Placeholders
from hanoi_pages.i18n.notation import get_number_format
from hanoi_pages.i18n.translator import Translator
from hanoi_pages.markup.math.linear import MathMarkup
from hanoi_pages.markup.math.syntax import FORMULA, POSSIBLE_FORMULA, strip_delimiters
from hanoi_pages.markup.math.typesetter import Typesetter, iter_text_messages
from hanoi_pages.markup.math.validation import TexError
from hanoi_pages.markup.placeholders import (
    FIRST_PLACEHOLDER,
    PLACEHOLDER,
    VALUE_END,
    VALUE_START,
    delimit_value,
    extract_placeholders,
)
from hanoi_pages.templating.formula_source import FORMULA_FILTER
from hanoi_pages.templating.printable_values import check_printable

STRING_FILTER, OPERAND_FILTER = "_typeset_string", "_format_operand"
FORMULA_IN_STRING = re.compile(rf"(?<!\\)(?:{FORMULA})", re.DOTALL)
# The name of a source file, a line in it, and its language.
type Origin = tuple[str, int, str]


class FormulaFilters:
    def __init__(self, translator: Translator) -> None:
        self._translator = translator
        # A sheet is rendered for the screen and for paper, as a key, and in large print.
        self._typeset_cached = cache(self._typeset_tex)

    def typeset_formula(self, rendered: str, is_display: bool, origin: Origin) -> Markup:
        return delimit_value(self._render_formula(str(rendered), is_display, origin))

    def typeset_string(self, parts: list[object], origin: Origin) -> object:
        """`parts` are the operands of ~, of which only the strings typed there hold delimiters."""
        protected = extract_placeholders("".join(map(str, parts)))
        pieces, offset = [], 0
        for match in FORMULA_IN_STRING.finditer(protected.text):
            tex, is_display = strip_delimiters(match[0])
            tex = PLACEHOLDER.sub(lambda p: VALUE_START + protected.values[p[0]] + VALUE_END, tex)
            pieces += [
                protected.text[offset : match.start()],
                self._render_formula(tex, is_display, origin),
            ]
            offset = match.end()
        html = protected.restore_values(str(Markup().join([*pieces, protected.text[offset:]])))
        return MathMarkup(html) if "<" in html else Markup(html).unescape()

    def format_operand(self, value: object) -> Markup:
        if isinstance(value, float | Decimal):
            decimal = get_number_format(self._translator.locale).decimal
            value = f"{Decimal(str(value)):f}".replace(".", decimal)
        return delimit_value(escape(check_printable(value)))

    def _render_formula(self, tex: str, is_display: bool, origin: Origin) -> MathMarkup:
        name, line, language = origin
        try:
            mathml, missing_messages = self._typeset_cached(tex, is_display, language)
        except TexError as error:
            line += tex.count("\n", 0, max(0, tex.find(error.token)))
            raise HanoiError(f"{name}, line {line}: in this formula, {error}.") from None
        self._translator.missing_messages |= missing_messages
        return mathml

    def _typeset_tex(
        self, tex: str, is_display: bool, language: str
    ) -> tuple[MathMarkup, set[Message]]:
        translator = copy(self._translator)
        translator.missing_messages = set()
        mathml = Typesetter(tex, translator, language).render_mathml(is_display)
        return mathml, translator.missing_messages


class FormulaTransformer(NodeTransformer):
    """Only strings typed in the file can hold TeX, so text from elsewhere stays text."""

    def __init__(self, name: str, language: str) -> None:
        self._name, self._language = name, language

    def get_visitor(self, node: nodes.Node) -> None:
        """Every node goes to `generic_visit`."""

    def generic_visit(self, node: nodes.Node, *_: Any, **__: Any) -> nodes.Node:
        match node:
            case nodes.Call(node=nodes.Name(name="_"), args=[nodes.Const(value=str(text))]):
                node.kwargs = [self.visit(keyword) for keyword in node.kwargs]
                return self._protect_message(node, text)
            case nodes.Concat() | nodes.Const():
                parts: list[nodes.Expr] = node.nodes if isinstance(node, nodes.Concat) else [node]
                if any(map(_has_delimiter, parts)):
                    parts = [p if isinstance(p, nodes.Const) else self.visit(p) for p in parts]
                    return self._typeset_parts(parts, node.lineno)
            case (
                nodes.Mod(left=template)
                | nodes.Filter(name="format", node=template)
                | nodes.Call(node=nodes.Getattr(attr="format", node=template))
            ) if _has_delimiter(template):
                return self._call_string_filter([node], node.lineno)
            case nodes.Filter(name="listed", node=nodes.List(items=items)):
                if any(map(_has_delimiter, items)):
                    return self._call_string_filter([node], node.lineno)
        super().generic_visit(node)
        if isinstance(node, nodes.FilterBlock) and node.filter.name == FORMULA_FILTER:
            node.filter.args.append(nodes.Const((self._name, node.lineno, self._language)))
            for output in node.find_all(nodes.Output):
                output.nodes = [_format_operand(part, nodes.TemplateData) for part in output.nodes]
        return node

    def _protect_message(self, call: nodes.Call, text: str) -> nodes.Call:
        """Each formula in _("…") becomes a placeholder, which a translation cannot change."""
        placeholders, values = Placeholders(), {k.key: k.value for k in call.kwargs}
        text = FORMULA_IN_STRING.sub(
            lambda match: placeholders.add_single("formula", match[0]), text
        )
        call.args = [nodes.Const(text)]
        for name, formula in placeholders.source_by_name.items():
            pieces = re.split(rf"\{{({'|'.join(values) or '(?!)'})\}}", formula)
            parts = [values[p] if i % 2 else nodes.Const(p) for i, p in enumerate(pieces)]
            call.kwargs.append(nodes.Keyword(name, self._typeset_parts(parts, call.lineno)))
        return call

    def _typeset_parts(self, parts: list[nodes.Expr], line: int) -> nodes.Expr:
        return self._call_string_filter([_format_operand(p, nodes.Const) for p in parts], line)

    def _call_string_filter(self, parts: list[nodes.Expr], line: int) -> nodes.Expr:
        origin = nodes.Const((self._name, line, self._language))
        return nodes.Filter(nodes.List(parts), STRING_FILTER, [origin], [], None, None, lineno=line)


def iter_formula_messages(tree: nodes.Template) -> Iterator[tuple[int, Message]]:
    r"""The line and the message of each \text{…}, in a tree from FormulaTransformer."""
    for node in tree.find_all((nodes.FilterBlock, nodes.Filter)):
        match node:
            case nodes.FilterBlock(filter=nodes.Filter(name=name)) if name == FORMULA_FILTER:
                parts = [part for output in node.find_all(nodes.Output) for part in output.nodes]
            case nodes.Filter(name=name, node=nodes.List(items=parts)) if name == STRING_FILTER:
                pass
            case _:
                continue
        tex = "".join(
            str(getattr(part, "data", getattr(part, "value", chr(FIRST_PLACEHOLDER))))
            for part in parts
        )
        yield from ((node.lineno, message) for message in iter_text_messages(tex))


def _has_delimiter(node: nodes.Node | None) -> bool:
    return isinstance(node, nodes.Const) and bool(POSSIBLE_FORMULA.search(str(node.value)))


def _format_operand(part: nodes.Expr, literal_type: type[nodes.Expr]) -> nodes.Expr:
    if isinstance(part, literal_type):
        return part
    return nodes.Filter(part, OPERAND_FILTER, [], [], None, None, lineno=part.lineno)
