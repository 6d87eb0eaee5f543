"""Decides which Jinja syntax in a piece of code is Jinja, and escapes the rest.

`{{ fewest(3) }}` is a value, and C's `{{3,2,1}}` is code. On a sheet, whatever may be an answer
goes to Jinja even if it is misspelt, because printing it as typed would give the answer away.
"""

import re
from dataclasses import dataclass

from jinja2 import Environment, TemplateSyntaxError, nodes

VALUE = r"\{\{(?:(?!\{\{).)*?\}\}"
# Alone in a code span, the tag is only being mentioned.
RAW_BLOCK = r"(?!(?<=`)\{% raw %\}`(?!`))\{%[-+]?\s*raw\s*[-+]?%\}.*?\{%[-+]?\s*endraw\s*[-+]?%\}"
# Also a statement with a damaged delimiter, and the full-width braces of East Asian keyboards.
SINGLE_BRACE_ANSWER = (
    r"[{\uff5b] ?(?:(?:[bB]lank ?|answer)\((?![^\n}]*\)\s*;)|if key ?\})"
    r"|(?:\{ |\uff5b)% ?(?:if key|call)\b"
)
SINGLE_BRACE_ERROR = (
    '{{ "a value needs two braces on each side, and a statement a brace and a %." | _raise_error }}'
)
STATEMENT = r"\{%.*?%\}"
JINJA_SYNTAX = re.compile(
    rf"(?P<raw>{RAW_BLOCK})|(?P<statement>{STATEMENT})|(?P<value>{VALUE})|\{{[{{%#]+"
    rf"|(?P<single_brace>{SINGLE_BRACE_ANSWER})",
    re.DOTALL,
)
DELIMITER_START = re.compile(r"\{(?=[{%#])")
# A semicolon after the call marks Java's `{{ add(1); }}`.
POSSIBLE_ANSWER = re.compile(
    r"\{\{-?\s*(?:(?i:blank|answer)\b(?!\s*\})|[^{}\n]*\| *(?:blank|answer)\b"
    r"|[a-zA-Z_][\w.]*\s*\((?![^\n}]*\)\s*;))"
)
KEY_ONLY_STATEMENT = re.compile(r"\{%\W*(?:call\b|(?:el)?if\b[^%]*(?<![\w.])key\b)")


@dataclass(frozen=True)
class CodeEscaper:
    environment: Environment
    on_sheet: bool

    def escape_span(self, code: str) -> str:
        has_statements = "{%" in code and self.parse_template(code) is not None
        return code if has_statements else self._escape_code(code, keeps_statements=False)

    def escape_block(self, code: str, is_fenced: bool) -> str:
        keeps_statements = not is_fenced or (self.on_sheet and KEY_ONLY_STATEMENT.search(code))
        return self._escape_code(code, bool(keeps_statements), is_fenced)

    def _escape_code(self, code: str, keeps_statements: bool, is_fenced: bool = False) -> str:
        def escape_match(match: re.Match[str]) -> str:
            if match["raw"] or (match["statement"] and keeps_statements):
                return match[0]
            if self.on_sheet and match["single_brace"]:
                return SINGLE_BRACE_ERROR
            if self.on_sheet and self._may_be_answer(match):
                return match[0]
            # A fence may hold a Python f-string, in which {{key}} is code.
            is_fillable = not is_fenced or (self.on_sheet and match[0].startswith("{{ "))
            if match["value"] and is_fillable:
                return self.guard_value(match[0])
            return escape_delimiters(match[0])

        return JINJA_SYNTAX.sub(escape_match, code)

    def _may_be_answer(self, match: re.Match[str]) -> bool:
        is_call = POSSIBLE_ANSWER.match(match.string, match.start())
        return bool(is_call) and not _is_tuple(self.parse_template(match[0]))

    def guard_value(self, value: str) -> str:
        """Jinja that prints the value if all its names are defined, and else its source."""
        literal, tree = escape_delimiters(value), self.parse_template(value)
        if tree is None or _is_tuple(tree):
            return literal
        names = sorted({name.name for name in tree.find_all(nodes.Name)})
        if not names or "\n" in value:
            return value if value.startswith("{{ ") else literal
        condition = " and ".join(f"{name} is defined" for name in names)
        return f"{{% if {condition} %}}{value}{{% else %}}{literal}{{% endif %}}"

    def parse_template(self, source: str) -> nodes.Template | None:
        try:
            return self.environment.parse(source)
        except TemplateSyntaxError:
            return None


def _is_tuple(tree: nodes.Template | None) -> bool:
    return tree is not None and isinstance(tree.find(nodes.Expr), nodes.Tuple)


def escape_delimiters(text: str) -> str:
    return DELIMITER_START.sub("{% raw %}{{% endraw %}", text)
