"""Markdown comes out as it does on GitHub."""

import re

import pytest
from markupsafe import Markup

from tests.support.rendering import parse_markdown


def render_html(markdown):
    body = parse_markdown(markdown).body.replace(Markup(' tabindex="0"'), "")
    return re.sub(r"\n(?=<)|(?<=>)\n", "", body).strip()


def wrap_items(*items):
    return "".join(f"<li>{item}</li>" for item in items)


def wrap_code(text):
    return f'<div class="code"><pre><span></span><code>{text}</code></pre></div>'


@pytest.mark.parametrize(
    ("markdown", "expected"),
    [
        ("Bring:\n- coins\n- paper", f"<p>Bring:</p><ul>{wrap_items('coins', 'paper')}</ul>"),
        ("- a\n  - b\n- c", f"<ul>{wrap_items('a<ul><li>b</li></ul>', 'c')}</ul>"),
        ("- a\n   - b", f"<ul>{wrap_items('a<ul><li>b</li></ul>')}</ul>"),
        ("- a\n    - b", f"<ul>{wrap_items('a<ul><li>b</li></ul>')}</ul>"),
        ("- a\n\t- b", f"<ul>{wrap_items('a<ul><li>b</li></ul>')}</ul>"),
        ("1. a\n   1. b\n2. c", f"<ol>{wrap_items('a<ol><li>b</li></ol>', 'c')}</ol>"),
        ("1. a\n   - b\n2. c", f"<ol>{wrap_items('a<ul><li>b</li></ul>', 'c')}</ol>"),
        ("1) a\n2) b", f"<ol>{wrap_items('a', 'b')}</ol>"),
        (
            "1. a\n\nSo\n\n2. b",
            f'<ol>{wrap_items("a")}</ol><p>So</p><ol start="2">{wrap_items("b")}</ol>',
        ),
        ("- a\n\n1. b", f"<ul>{wrap_items('a')}</ul><ol>{wrap_items('b')}</ol>"),
        ("- a\n\n- b\n- c", f"<ul>{wrap_items('<p>a</p>', '<p>b</p>', '<p>c</p>')}</ul>"),
        (
            "1. a\n   ```\n   x\n\n   y\n   ```\n2. b",
            f"<ol>{wrap_items('a' + wrap_code('x\n\ny'), 'b')}</ol>",
        ),
        ("> a\nb\n> ~~~\n> x\n> ~~~", f"<blockquote><p>a\nb</p>{wrap_code('x')}</blockquote>"),
        ("Sold in\n1883. Then", "<p>Sold in\n1883. Then</p>"),
        ("#1 in class", "<p>#1 in class</p>"),
        ("a\\\nb  \nc", "<p>a<br>b<br>c</p>"),
        (
            "<details>\n<summary>Hint</summary>\n\n*Look*\n\n</details>",
            "<details><summary>Hint</summary><p><em>Look</em></p></details>",
        ),
        (
            "Bring:\n| a | b |\n|---|--:|\n| set {1,2} | `x\\|y` |",
            '<p>Bring:</p><table><thead><tr><th>a</th><th style="text-align:right">b</th></tr>'
            '</thead><tbody><tr><td>set {1,2}</td><td style="text-align:right">'
            "<code>x|y</code></td></tr></tbody></table>",
        ),
        (
            "> [!TIP]\n> Look",
            '<blockquote class="alert tip"><p><strong>Tip</strong></p><p>Look</p></blockquote>',
        ),
        ("## The set {1, 2, 3}", '<h2 id="the-set-1-2-3">The set {1, 2, 3}</h2>'),
        ("## **Go** {#warm-up}", '<h2 id="warm-up"><strong>Go</strong></h2>'),
        ("## Go {#go .unnumbered}", '<h2 class="unnumbered" id="go">Go</h2>'),
        ("##\n\n## &nbsp;\n\n## {#section}\n\na", "<p>a</p>"),
        ("<div>a</div>\n## B", '<div>a</div><h2 id="b">B</h2>'),
        ("```\na\n\n\nb\n```", wrap_code("a\n\n\nb")),
        ("## C# {: #c }\nx\n{: .big }", '<h2 id="c">C#</h2><p class="big">x</p>'),
    ],
)
def test_blocks(markdown, expected):
    assert render_html(markdown) == expected


@pytest.mark.parametrize(
    "markdown",
    [
        "Name: ________ Date: ________",
        "(___) and (___), __ + __ = 7, 1,___,___,8",
        "Write <your name> here, or <a number>, <date>, <title> or <source>",
        "<your name>",
        "List<Disk> if a<b and c>d",
        "snake_case_name, 2 * 3 * 4, a* and b*, about ~5 or ~6",
        "2*3*4, 2*n*3, n*2 + m*2, 2*T(n-1) + 2*x, (a+b)*(c+d)*2, 2**3 and 2**4",
        "Use --no-pdf... or [this] [that]",
        "[^unknown] stays",
        "[2 marks](show your working)",
        "The sets {x=1}, {.5} and {a, b}",
    ],
)
def test_words_stay_as_typed(markdown):
    assert parse_markdown(markdown).body.striptags() == markdown


def test_italic_variables_beside_numbers_stay_italic():
    body = parse_markdown("2*n* + 1, the *n*th disk, *T*(n), **1**a, *step 2*").body
    assert body.striptags() == "2n + 1, the nth disk, T(n), 1a, step 2"


@pytest.mark.parametrize(
    ("markdown", "expected"),
    [
        ("~~gone~~ *a **b** c*", "<del>gone</del> <em>a <strong>b</strong> c</em>"),
        (
            "**`a`**, _b_ and **Name: ____**",
            "<strong><code>a</code></strong>, <em>b</em> and <strong>Name: ____</strong>",
        ),
        ("*a*{1} \\<b\\> \\$5", "<em>a</em>{1} &lt;b&gt; $5"),
        ('Press <kbd>A</kbd>, "Ada\'s"', "Press <kbd>A</kbd>, “Ada’s”"),
        ("(www.a.org/b_(c)).", '(<a href="https://www.a.org/b_(c)">www.a.org/b_(c)</a>).'),
        ("*http://a.org/_b_/c*", '<em><a href="http://a.org/_b_/c">http://a.org/_b_/c</a></em>'),
        ("To a_b@c.org.", 'To <a href="mailto:a_b@c.org">a_b@c.org</a>.'),
        ('A <a href="http://a.org">www.b.org</a>', 'A <a href="http://a.org">www.b.org</a>'),
        ("[www.b.org](a.html#c)", '<a href="a.html#c">www.b.org</a>'),
        ("[a][B]\n\n[b]: c.html", '<a href="c.html">a</a>'),
        (r"a\_b@c.org", '<a href="mailto:a_b@c.org">a_b@c.org</a>'),
        (r"https://a.org/b\_c\-d", '<a href="https://a.org/b_c-d">https://a.org/b_c-d</a>'),
        (r"<https://a.org/b\_c>", '<a href="https://a.org/b_c">https://a.org/b_c</a>'),
        (r"<a\_b@c.org>", '<a href="mailto:a_b@c.org">a_b@c.org</a>'),
        ("[`solve`]\n\n[`solve`]: a.html", '<a href="a.html"><code>solve</code></a>'),
        ("[p](https://a.org/b (Title))", '<a href="https://a.org/b" title="Title">p</a>'),
        ("[sheet]\n\n[sheet]: <my sheet.pdf>", '<a href="my sheet.pdf">sheet</a>'),
        ('[a](my own sheet.pdf "B")', '<a href="my own sheet.pdf" title="B">a</a>'),
        ("[a]{.underline} &amp;copy;", "<u>a</u> &amp;copy;"),
        ('![a](b.png){width="2in"\nheight="1in"}', '<img alt="a" src="b.png" style="width:2in;">'),
        ("![a](b.png){width=50%}", '<img alt="a" src="b.png" width="50%">'),
    ],
)
def test_within_a_line(markdown, expected):
    assert render_html(markdown) == f"<p>{expected}</p>"


def test_tasks_are_boxes_on_screen_and_on_paper(render_body):
    markdown = "- [ ] coins\n- [x] paper"
    boxes = render_body(markdown).css("li.task input")
    assert [(box.attrs["aria-label"], "checked" in box.attrs) for box in boxes] == [
        ("coins", False),
        ("paper", True),
    ]
    assert render_body(markdown, paper="a4").text().split() == ["☐", "coins", "☑", "paper"]


def test_underscores_on_a_sheet_are_a_line_to_write_on(render_body):
    sheet = render_body("Name: ________ or `____`\n\n______", "worksheets/mine.md")
    assert [blank.attrs["style"] for blank in sheet.css(".blank")] == ["width:4em"]
    assert sheet.css_first("code").text() == "____"
    assert sheet.css(".lines")
    assert not sheet.css("hr")


def test_endless_nesting_is_read_as_words():
    assert "deep" in render_html(">" * 2000 + " deep")
