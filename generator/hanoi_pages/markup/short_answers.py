"""Extracts the answers that are short enough for a table from the HTML of a key."""

from collections.abc import Iterator
from typing import NamedTuple

from markupsafe import Markup
from selectolax.lexbor import LexborHTMLParser, LexborNode

# Only the key's own page has room for a longer list of moves.
MAX_ANSWER_COUNT = 32


class VersionAnswers(NamedTuple):
    version: str
    # By question number. A question with only long answers, such as drawings, is omitted.
    answers: dict[int, list[Markup]]


def extract_short_answers(key_html: str) -> list[VersionAnswers]:
    return [
        VersionAnswers(sheet.attrs["data-version"] or "", _get_answers_by_question(sheet))
        for sheet in LexborHTMLParser(str(key_html)).css("article[data-version]")
    ]


def _get_answers_by_question(sheet: LexborNode) -> dict[int, list[Markup]]:
    answer_lists = (list(_iter_answers(question)) for question in sheet.css("section.question"))
    return {
        number: answers
        for number, answers in enumerate(answer_lists, 1)
        if 0 < len(answers) <= MAX_ANSWER_COUNT
    }


def _iter_answers(parent: LexborNode) -> Iterator[Markup]:
    for node in parent.iter():
        classes = (node.attributes.get("class") or "").split()
        is_long_answer = node.tag == "div" and "answer" in classes
        if is_long_answer or "marks" in classes or "other-ways" in classes:
            continue
        if "move-table" in classes:
            yield from (_format_move(row) for row in node.css("tr:has(.answer)"))
        elif "choice" in classes and node.css_first(".answer"):
            choice = node.clone()
            choice.css(".tick")[0].decompose()
            yield Markup(choice.inner_html)
        elif "answer" in classes:
            yield Markup(node.inner_html)
        elif node.tag == "code":
            yield from map(Markup("<code>{}</code>").format, _iter_answers(node))
        else:
            yield from _iter_answers(node)


def _format_move(row: LexborNode) -> Markup:
    """The whole move, even if pupils fill in only part of it."""
    _, disk, source, target = (cell.text().strip() for cell in row.css("td"))
    return Markup('<span class="move">{} {}→{}</span>').format(disk, source, target)
