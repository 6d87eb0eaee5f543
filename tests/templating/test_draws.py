"""`random` gives a sheet and its key the same values, in every edition."""

import pytest

from tests.support.rendering import SHEET
from tests.support.running import get_text
from tests.support.translating import format_po_file

DRAW = "range(10**9) | random"
DRAWS = f"""
{{% macro pick() %}}{{{{ {DRAW} }}}}{{% endmacro %}}
{{% if key %}}{{{{ {DRAW} }}}} {{{{ pick() }}}}
{{{{ [[1, 2]] | map("random") | first }}}}{{% endif %}}

{{% call lines(1) %}}{{{{ {DRAW} }}}}{{% endcall %}}

{{{{ {DRAW} }}}} {{{{ pick() }}}} {{% for _ in "ab" %}}{{{{ {DRAW} }}}} {{% endfor %}}
{{{{ [range(10**9)] | map("random") | first }}}}
{{: .draws }}
"""


@pytest.fixture
def get_draws(render_body):
    def get_draws(name=SHEET, **values):
        return get_text(render_body(DRAWS, name, **values).css_first(".draws")).split()

    return get_draws


@pytest.mark.parametrize("edition", [{}, {"key": True}, {"paper": "a4", "large": True}])
def test_every_edition_has_the_same_distinct_draws(get_draws, edition):
    assert len(set(get_draws())) == 5
    assert get_draws(**edition) == get_draws()


@pytest.mark.parametrize(
    "change", [{"settings": {"seed": 2}}, {"name": "worksheets/other.md"}, {"version": "B"}]
)
def test_the_seed_the_sheet_and_the_version_change_every_draw(get_draws, change):
    assert set(get_draws(**change)).isdisjoint(get_draws())


def test_a_translation_may_reorder_the_draws(render_body):
    markdown = f"## Go {{{{ {DRAW} }}}}\n\nFrom {{{{ {DRAW} }}}} to {{{{ range(10**8) | random }}}}"
    messages = {"Go {range}": "Vai {range}", "From {range} to {range2}": "A {range2} da {range}"}
    files = {"content/translations/it.po": format_po_file(messages)}
    _, heading, _, first, _, second = get_text(render_body(markdown, SHEET)).split()
    italian = render_body(markdown, SHEET, files, settings={"languages": ("it",)})
    assert get_text(italian) == f"Vai {heading} A {second} da {first}"


def test_every_choice_is_drawn_about_equally_often(render_body):
    letters = get_text(render_body('{% for _ in range(900) %}{{ "abc" | random }}{% endfor %}'))
    assert all(250 < letters.count(letter) < 350 for letter in "abc")


@pytest.mark.parametrize(
    "use", ['{% include "parts/draw.md" %}', "{{ pick() }}", "{{ module.pick() }}", "{{ alias() }}"]
)
def test_a_draw_in_another_file_ignores_its_use_on_the_key(render_body, use):
    files = {
        "content/parts/draw.md": f"{{{{ {DRAW} }}}}",
        "content/parts/macros.md": f"{{% macro pick() %}}{{{{ {DRAW} }}}}{{% endmacro %}}",
    }
    markdown = (
        '{% import "parts/macros.md" as module %}{% from "parts/macros.md" import pick %}'
        f"{{% set alias = pick %}}{{% if key %}}{use}{{% endif %}} {use} {use}"
    )
    sheet, key = (get_text(render_body(markdown, SHEET, files, key=key)) for key in (False, True))
    assert len(set(key.split())) == 3
    assert key.split()[1:] == sheet.split()


def test_localized_operators_do_not_change_a_draw(render_body):
    markdown = '{% for _ in range(20) %}{{ ["1 × 2", "3 × 4", "8 ÷ 4"] | random }} {% endfor %}'
    english = get_text(render_body(markdown, SHEET))
    german = get_text(render_body(markdown, SHEET, settings={"languages": ("de",)}))
    assert german == english.replace("×", "·").replace("÷", ":")


def test_formulas_in_strings_are_typeset_beside_a_draw(render_body):
    markdown = '{{ _("Find $n^2$") }} {{ "$2^{}$".format([3] | random) }}'
    assert len(render_body(markdown, SHEET).css("math")) == 2
