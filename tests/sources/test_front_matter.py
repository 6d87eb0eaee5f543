"""Front matter is read as people write it."""

import pytest

from hanoi_pages.sources.front_matter import parse_front_matter


@pytest.mark.parametrize(
    ("lines", "fields"),
    [
        ("Title: Our club", {"title": "Our club"}),
        ("age: 7-11\norder: 010", {"age": "7-11", "order": 10}),
        ("title: 3:10\nlabel: No\nshelf: 2026", {"title": "3:10", "label": "No", "shelf": "2026"}),
        ("title: Puzzle #3  # for Friday", {"title": "Puzzle #3"}),
        ("title: [Draft]", {"title": "[Draft]"}),
        ("title: 'St Mary''s'\nlabel: \"A: B\" # c", {"title": "St Mary's", "label": "A: B"}),
        ('title: "Hanoi" for all', {"title": '"Hanoi" for all'}),
        ("description: {{ disks }} disks: all", {"description": "{{ disks }} disks: all"}),
        ("description: >\n  One\n  two\norder: 1.5", {"description": "One two", "order": 1.5}),
        ("description: One:\n    two", {"description": "One: two"}),
        ("# About\ntags:\n- a\n# b\n- c\n\nage: [7, 11]", {"tags": ["a", "c"], "age": [7, 11]}),
        ("tags:\n\t- a", {"tags": ["a"]}),
        ("author:\n  name: Ada", {"author": {"name": "Ada"}}),
        ("  title: A\n  order: 2", {"title": "A", "order": 2}),
        ("draft: no", {"draft": False}),
    ],
)
def test_fields_are_parsed(lines, fields):
    assert parse_front_matter(f"---\n{lines}\n---\n# Page\n", "a.md").metadata == fields


@pytest.mark.parametrize(
    "text",
    [
        "Homework: page 3\n",
        "---\n# Page\n\nWords\n\nAge: ____\n",
        "---\n\nName: ____\n\n---\n",
        "---\nWords\n---\n",
        "# Page\n\n---\ndraft: true\n---\n",
    ],
)
def test_a_horizontal_rule_is_not_front_matter(text):
    assert parse_front_matter(text, "a.md").metadata == {}


def test_a_number_sign_before_a_number_is_part_of_a_title():
    source = parse_front_matter("---\ntitle: Puzzle # 3\norder: 2 # 1\n---\n", "a.md")
    assert source.metadata == {"title": "Puzzle # 3", "order": 2}
