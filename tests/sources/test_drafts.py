"""A draft is never published, however its front matter is damaged."""

import pytest

from hanoi_pages.errors import HanoiError
from hanoi_pages.sources.drafts import is_draft
from hanoi_pages.sources.front_matter import parse_front_matter


def check_draft(text):
    return is_draft(parse_front_matter(text, "a.md"), "a.md")


@pytest.mark.parametrize(
    "text",
    [
        "---\ndraft: True\n---",
        "---\n\npublished: false\n---",
        "---\ntitle: A\n  published: No\n---",
        "---\xa0\ndraft:\xa0true\n\u200b---\u200b\n",
        "\u200b---\n\u200bdraft: true\n---\n",
        "—\ndraft: true\n—\n",
        "–-\npublished: false\n---\n",
        "%% a %%\n{# b #}\n---\ndraft: true\n---\n",
        "--- \nDraft:yes #for now\n...\n",
        '---\n"draft": "true"\n---\n',
        "---\n\ntitle: 'broken\n draft: true\n---\n",
        '\n\n{% import "a.html" as a %}\n{## b #}\n<!-- c -->\n---\ndraft: true\n---\n',
        "{% macro a() %}b{% endmacro %}\n---\ndraft: true\n---\n",
    ],
)
def test_a_draft_is_detected(text):
    assert check_draft(text)


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("---\ndraft: true\n# Page\n", 1),
        ("---\ndraft: true\n\nWords\n", 1),
        ("---\ndraft: true\nWords\n---\n", 3),
        ("---\npublished: false\n\n# Page\n", 1),
        ("---\npublished: flase\n---\n", 2),
        ("---\ndarft: true\n---\n", 2),
        ("---\npublish: false\n---\n", 2),
        ("---\nstatus: Draft\n---\n", 2),
        ("---\nstatus:\n  - draft\n---\n", 2),
        ("---\ntags: [maths, draft]\n---\n", 2),
        ("---\npublish: flase\n---\n", 2),
        ("---\ndg-publish: false\n---\n", 2),
        ("---\nprivate: true\n---\n", 2),
        ("---\nunpublished: yes\n---\n", 2),
        ("---\ntitle: A draft: true\n---\n", 2),
        ("\\--- title: A draft: true \\---\n", 1),
        ("— title: A published: false age: 7 —\n", 1),
        ("draft: true\n---\n# Page\n", 1),
        ("--\ndraft: true\n--\n", 2),
        ("\\---  \ndraft: true  \n\\---\n", 2),
        ("--- draft: true ---\n", 1),
        ("# Page\n\n---\ndraft: true\n---\n", 4),
        ("# Page\n\n**Published:** false\n", 3),
        ("---\ntitle: A\n---\n<!-- draft: true -->\n", 4),
        ("---\ndraft = true\n---\n", 2),
        ("---\ntitle: A\ndraft: ture\n---\n", 3),
        ("---\ndraft: true\ndraft: false\n---\n", 3),
    ],
)
def test_a_broken_draft_stops_the_build(text, line):
    with pytest.raises(HanoiError, match=f"a.md, line {line}: "):
        check_draft(text)


@pytest.mark.parametrize(
    "text",
    [
        "---\ndraft: false\npublished: 2026-09-10\n---",
        "Write `draft: true` at the top, or:\n\n```\ndraft: true\n```\n",
        "---\nprivate: false\nunpublished: false\npublish: true\ntags: [draft-horses]\n---",
        "Draft: on Monday\n\nPublished: no later than 1883\n",
    ],
)
def test_other_files_are_published(text):
    assert not check_draft(text)
