"""What Jinja fills in a Markdown file, what it leaves alone, and what it says of a mistake."""

import pytest

from hanoi_pages.errors import HanoiError

ARRAY = "int p[][3] = {{3,2,1}};"


@pytest.mark.parametrize(
    ("markdown", "shown"),
    [
        (f"```c\n{ARRAY}\n```", ARRAY),
        (f"1. Type\n\n   ~~~\n   {ARRAY}\n   ~~~", ARRAY),
        (f"> ```\n> {ARRAY}\n> ```", ARRAY),
        (f"Type\n\n    {ARRAY}", ARRAY),
        (f"Type `{ARRAY}`", ARRAY),
        (f"{{% raw %}}\n```\n{ARRAY}\n```\n{{% endraw %}}", ARRAY),
        (f"{{% raw %}}```\n{ARRAY}\n```{{% endraw %}}", ARRAY),
        (f"```\n{{% raw %}}{ARRAY}{{% endraw %}}\n```", ARRAY),
        (f"`{{% raw %}}{ARRAY}{{% endraw %}}`", ARRAY),
        (f"{{% if true %}}```\n{ARRAY}\n```{{% endif %}}", ARRAY),
        (
            "```\n{{ fewest(3) }} {% if %} {## <!-- a -->\n```",
            "{{ fewest(3) }} {% if %} {## <!-- a -->",
        ),
        ("```\n{{{1}}}", "{{{1}}}"),
        ("`{{ name }} {{1}} {{1,2},{3,4}} {{`", "{{ name }} {{1}} {{1,2},{3,4}} {{"),
        ("`{% if x %} <!-- a -->`", "{% if x %} <!-- a -->"),
        ("{% set n = 3 %}`T({{ n }}) = {{ fewest(n) }}`", "T(3) = 7"),
        ("`{% raw %}` and `{% endraw %}`", "{% raw %}"),
        ("A ` alone\n```\n{{ a }}`\n```", "{{ a }}`"),
    ],
)
def test_code_prints_values_and_keeps_other_jinja_literal(render_body, markdown, shown):
    assert render_body(markdown).css_first("code").text().strip() == shown


@pytest.mark.parametrize(
    ("markdown", "reason"),
    [
        (ARRAY, "raw %}"),
        ("{{ 3, 2, 1 }}", "raw %}"),
        ("{{1,2},{3,4}}", "raw %}"),
        ("{{ nothing }}", "'nothing' is undefined"),
        ("{{ blank(nothing.at_all) }}", "'nothing' is undefined"),
        ("{{ lines(99) }}", "in templates/macros/"),
        ("{% raw %} {{", "end of raw"),
        ("<!-- answer: 7", "no end"),
        ('{% include ["a.md", "b.md"] %}', "no file content/a.md or content/b.md"),
    ],
)
def test_an_error_names_its_file_and_line(render_body, markdown, reason):
    above = "---\ntags:\n- a\n---\n<!--\n-->\n```\n{{\n```\n{% raw %}\n{% endraw %}\n"
    with pytest.raises(HanoiError, match=r"^content/parts/mine\.md, line 12: ") as error:
        render_body(above + markdown)
    assert reason in str(error.value)


@pytest.mark.parametrize(
    "markdown",
    [
        "<!-- secret -->\nWords",
        "<!-- secret --> Words",
        "Words\n\n    <!-- secret -->",
        "Words <!-- secret\n\n## secret\n```\n{{ secret -->",
        "<div>\n<!-- secret -->\n</div>\n\nWords",
        "{% raw %}Words <!-- secret -->{% endraw %}",
        "Words {{ '<!-- secret -->' | safe }}",
        "Words\n\n{% call lines(1) %}<!-- secret -->{% endcall %}",
        "---\ndescription: Words <!-- secret -->\n---\n",
        "{% set a = 1 %}\n---\ntags:\n  - secret\n---\nWords",
        "Words\n\n{% include 'parts/more.md' %}",
        "Words\n\n{% set more %}{% include 'parts/more.md' %}{% endset %}{{ more }}",
        "Words\n\n[^uncited]: secret",
    ],
)
def test_comments_and_front_matter_reach_no_page(render_page, markdown):
    more = {"content/parts/more.md": "---\ntitle: secret\ndescription: secret\n---\nMore"}
    page = render_page(markdown, files=more, key=True)
    assert "secret" not in page.html
    assert "<!--" not in page.html
    assert page.css_first("meta[name=description]").attrs["content"] == "Words"


def test_jinja_in_front_matter_is_rendered(render_page):
    page = render_page("---\ndescription: A & B: {{ fewest(3) }} {{ '<b>' }}\n---\n# Mine")
    assert page.css_first("meta[name=description]").attrs["content"] == "A & B: 7 <b>"


@pytest.mark.parametrize(
    ("markdown", "expected"),
    [
        ("\n    *n* is `{{ '*a*' }}`\n", "<em>n</em> is <code>*a*</code>"),
        ("255. It doubles.", "255. It doubles."),
        ("<pre>*a* {{ 1 }}\n\n    *b*</pre>", '<pre tabindex="0">*a* 1\n\n    *b*</pre>'),
        ("{% call box() %}*a*{% endcall %} *b*", "<section><em>a</em></section> <em>b</em>"),
    ],
)
def test_the_body_of_a_call_block_is_markdown(render_body, markdown, expected):
    macro = {
        "templates/box.html": "{% macro box() %}<section>{{ caller() }}</section>{% endmacro %}"
    }
    call = f"{{% from 'box.html' import box %}}{{% call box() %}}{markdown}{{% endcall %}}"
    assert render_body(call, files=macro).css_first("section").inner_html.strip() == expected
