"""Our HTML parser builds the same tree as WeasyPrint's own."""

import pytest
import tinyhtml5

from hanoi_pages.pdf.adapter.html_tree import parse_html_tree


def describe_tree(element):
    return (
        element.tag,
        element.attrib,
        element.text or "",
        element.tail or "",
        [describe_tree(child) for child in element],
    )


@pytest.mark.parametrize(
    "body",
    [
        "<p>One<b>two<i>three</b>four</i><p HIDDEN title='a &amp; b'>&lt;&nbsp;&eacute;",
        "<table>stray<tr><td>1<td>2</table><pre>\n\n code\r\n</pre><ul><li>a<li>b</ul>",
        "<style>a > b { content: '<' }</style><textarea>\n<b></textarea>",
        'a<svg viewbox="0 0 1 1"><lineargradient/><use xlink:href="#a"/><text>&lt;</text></svg>b',
        "<p>a<math><mi>x</mi><mtext><b>y</b></mtext></math>b",
    ],
)
def test_the_tree_equals_that_of_tinyhtml5(body):
    html = f'<!doctype html><html lang="en"><title>A & B</title><body>{body}'
    expected = tinyhtml5.parse(html, namespace_html_elements=False)
    assert describe_tree(parse_html_tree(html)) == describe_tree(expected)


def test_the_text_round_a_comment_is_joined():
    assert parse_html_tree("<p>a<!-- note -->b").findtext("body/p") == "ab"
