"""Answers, notes to the teacher and plans stay off what pupils get."""

import pytest

from hanoi_pages.errors import HanoiError
from hanoi_pages.site.teacher_files import (
    find_misnamed_teacher_files,
    reject_misnamed_teacher_files,
)
from tests.support.rendering import SHEET
from tests.support.running import get_text


@pytest.mark.parametrize(
    "markdown",
    [
        '```python\nreturn {{ blank("secret") }}\n```',
        '1. Do\n\n   ~~~c\n   int p[][3] = {{3,2,1}}; {{blank("secret")}}\n   ~~~',
        '`{{ blank("secret") }}`',
        "```\n{% if key %}secret{% endif %}\n```",
        "```\n{%if  disks is undefined and key %}secret{% endif %}\n```",
        "```\n{% if false %}{% elif key %}secret{% endif %}\n```",
        '{% include "parts/code.md" %}',
    ],
)
def test_an_answer_in_code_is_only_on_the_key(render_body, markdown):
    files = {"content/parts/code.md": '```\n{{ answer("secret") }}\n```'}
    sheet, key = (render_body(markdown, SHEET, files, key=key) for key in (False, True))
    assert "secret" not in sheet.html
    assert "secret" in key.css_first("code").text()
    assert "{%" not in key.html
    assert "blank(" not in key.html


@pytest.mark.parametrize(
    "code",
    [
        "int p[][3] = {{3,2,1}};",
        "{{f(1), g(2)}}",
        "if n > 0 { call move(n - 1) }",
        'f"{{key}} {{lines}} {{ name }}"',
        "new ArrayList<>(){{ add(1); }}",
        '${#disks[@]} printf("%d%%") {# x #}',
        "{% for disk in disks %}{{ disk }}{% endfor %}",
    ],
)
def test_other_code_on_a_sheet_stays_literal(render_body, code):
    assert get_text(render_body(f"```\n{code}\n```", SHEET)) == code


@pytest.mark.parametrize("wrapper", ["`{}`", "```\n{}\n```"])
@pytest.mark.parametrize(
    "value",
    [
        "{{ blank(2*n+1) }}",
        "{{ blank(“x”) }}",
        '{{ blnk("x") }}',
        '{{blank("x") }',
        '{{ blank "x" }}',
        '{{ Blank "x" }}',
        "{{ 2*n+1 | blank }}",
        '{ blank("x") }}',
    ],
)
def test_a_mistyped_answer_in_code_is_an_error(render_body, wrapper, value):
    with pytest.raises(HanoiError, match=r"^content/worksheets/mine\.md, line [34]: "):
        render_body("# Mine\n\n" + wrapper.replace("{}", value), SHEET)


@pytest.mark.parametrize(
    "comment",
    [
        "{# accept 63 only #}",
        "{#accept 63#}",
        "{#- {{ blank(63) }} -#}",
        "{## accept 63 #}",
        "{# accept\n\n```\n63\n```\n#}",
        r"{\# accept 63 \#}",
        "%%accept 63%%",
        "%%\naccept\n\n63\n%%",
    ],
)
def test_a_comment_is_not_printed(render_body, comment):
    assert get_text(render_body(f"One {comment} two {comment}", SHEET)) == "One two"


@pytest.mark.parametrize(
    "comment",
    [
        *("{# accept 63 }", "%% accept 63", '{ blank("x") }', "{Blank (7)}"),
        *("\uff5b\uff5b blank(7) \uff5d\uff5d", "{if key}7{endif}", "{ % call lines(2) % }7"),
    ],
)
def test_a_damaged_comment_or_value_is_an_error(render_body, comment):
    with pytest.raises(HanoiError, match=r"mine\.md, line 2: "):
        render_body(f"One\n{comment}", SHEET)


def test_markdown_escapes_in_a_tag_are_ignored(render_body):
    markdown = r"{% set disk\_counts \= \[2, 3\] %}{{ blank(disk\_counts\[1\] \* 2 \- 1\) }}"
    assert get_text(render_body(markdown, SHEET, key=True)) == "5"
    assert get_text(render_body(r'{{ blank("A \-\> C") }}', SHEET, key=True)) == "A -> C"


def test_an_answer_has_no_floating_point_error(render_body):
    markdown = "{{ blank(3 * 1.1) }} {{ 0.1 + 0.2 }} {{ 1 / 3 }}"
    assert get_text(render_body(markdown, SHEET, key=True)) == f"3.3 0.3 {1 / 3}"


@pytest.mark.parametrize("text", [r"\frac{#1}{#2}", r"\text{# of moves}", "50%% or 60%%"])
def test_what_only_resembles_a_comment_is_printed(render_body, text):
    page = render_body(f"## A {{#a}}\n\n{text} {{# note #}}", SHEET)
    assert (page.css_first("h2").id, get_text(page.css_first("p"))) == ("a", text)


@pytest.mark.parametrize(
    "markdown",
    [
        "<details><summary>Answer</summary>\n\nsecret[^a]\n\n</details>\n\n[^a]: secret",
        "> [!answer]- Look\n> secret",
    ],
)
def test_collapsed_text_is_printed_only_on_the_key(render_body, markdown):
    assert "secret" not in render_body(markdown, SHEET, paper="a4").html
    assert "secret" in render_body(markdown, SHEET, paper="a4", key=True).html
    assert "secret" in render_body(markdown, SHEET).css_first("details:not([open])").html


@pytest.mark.parametrize(
    "file",
    [
        *("friday-plan - Copy", "friday_plan", "Friday plan (1)", "fridayplan", "friday-plan2"),
        *(
            "plan-friday",
            "friday-answers",
            "friday-paln",
            "friday-ans",
            "friday-anwsers",
            "answer key",
            "monday_plan",
            "../friday-plan",
        ),
    ],
)
def test_a_misnamed_plan_is_an_error_without_keys(file):
    name = f"worksheets/{file}.md".replace("worksheets/../", "")
    files = ["worksheets/friday.md", name]
    with pytest.raises(HanoiError, match="is named like a plan"):
        reject_misnamed_teacher_files(files, files)


def test_other_file_names_are_not_taken_for_plans():
    names = (
        "friday",
        "friday-plan",
        "friday-planets",
        "plan-your-moves",
        "monkeys",
        "a",
        "key-words",
    )
    files = [f"worksheets/{name}.md" for name in names]
    assert list(find_misnamed_teacher_files(files, files)) == []
