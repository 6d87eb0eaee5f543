"""Every public function, filter and macro refuses an invalid argument, naming the user's line."""

import pytest
from jinja2 import Environment, TemplateSyntaxError

from hanoi_pages.errors import HanoiError
from hanoi_pages.templating.number_literals import reject_grouped_numbers
from tests.sheets.conftest import create_page_renderer
from tests.support.running import get_text, write_file

IMPORTS = "".join(
    f'{{% import "macros/{name}.html" as {name} with context %}}'
    for name in ("figures", "maps", "moves", "parking", "tables")
)
INVALID_CALLS = {
    "blank(65,535)": "thousands comma",
    "blank(1,000)": "thousands comma",
    "blank(fewest)": "a function cannot be printed",
    "blank(none)": "not none",
    "blank(puzzle(3))": "cannot be printed",
    'blank([1, 2] | map("fewest"))': "cannot be printed",
    'blank(7, shown="false")': "true or false",
    "answer((65,535))": "not several values",
    "formula(solution(3))": "cannot be printed",
    'choose("Yes, No")': "must be a list",
    "choose([1, 1], 1)": "twice",
    "choose(range(1000))": "1 to 30 items",
    "marks(1000)": "from 1 to 100",
    'fill_in("n", 3, "T", 7)': "must be a list",
    'fill_in("n", [1], "T", [fewest])': "not a function",
    'fill_in("n", [1], "T", [1], given=-1)': "given must be",
    'fill_in_rows("n", [1], [1])': "names with lists",
    "fewest_table(range(1, 1000))": "1 to 100 items",
    "tally(solution(30))": "from 1 to 15, not 30",
    "tally(4)": "as in solution(3)",
    'solve(3, boards="no")': "true or false",
    'three_steps(3, ask="no")': "true or false",
    'rules(goal="B")': "true or false",
    "draw_moves(3, across=0)": "from 2 to 4",
    "draw_moves(3, last=0)": "last must be",
    'board("BAC", 1,5)': "follows a board's scale",
    'board("BAC", 150)': "from 0.05 to 20",
    "fewest(-1)": "from 0 to 1,000, not -1",
    "fewest(10**9)": "not 1,000,000,000",
    "fewest(2.5)": "not 2.5",
    "fewest(true)": "not true",
    "fewest(undefined_name)": "'undefined_name' is undefined",
    "fewest()": "fewest(disks, rules, goal): missing",
    'shortest("A" * 30, "C").count': "at most 60,000",
    'shortest("AAX", "C").count': "is not a position",
    'count_shortest("AAA", "CC")': "CC has 2 letters",
    "stretch(64, 1, 10**9).count": "from 1 to 1,024",
    "step_at(3, 8).disk": "from 1 to 7, not 8",
    "step_at(10**9, 1).disk": "from 1 to 64",
    'calls(shortest("BAC", "C")).disks': "one tower",
    "puzzle(3).moves_of(4)": "from 1 to 3",
    "puzzle(3).call.stack_at(8)": "from 1 to 7",
    "phases_if_parking(5, 4)": "from 0 to 3",
    "ratio(1, 0)": "divide by 0",
    "legend.seconds_at(0)": "from 1 to",
    'variants["neighbours"].solution(30).count': "at most 60,000",
    'variants["one-way"].counts(10**9)': "from 1 to 64",
    "growth.limit(-5).tallest": "from 0 to",
    "growth.years_for(10**9)": "from 0 to 1,000",
    "growth.times_as_long(5, than=0)": "from 1 to 1,000",
    "growth.Timed(10**9, pace=2).moves": "from 0 to 1,000",
    "clubs.rise(1)": "from 2 to 64",
    "clubs.saved(65)": "from 0 to 64",
    "100 | positions": "from 0 to 64",
    "(-1) | binary": "from 0 to",
    "3 | pegs": "as in step_at",
    "3 | arguments": "as in puzzle(3).call",
    "graph_shape(15, 100).width": "from 1 to 6",
    "figures.graph(solution(10), 200)": "from 1 to 6",
    "figures.call_tree(solution(10))": "from 0 to 63",
    'maps.route_map(variants["four-pegs"].solution(3), 100)': "three pegs only",
    "moves.move_board(3)": "as in step_at",
    "parking.parking_table(10**9)": "from 1 to 64",
    "tables.moves(solution(15))": "from 0 to 1,024",
    'tables.across(("n", [1, 2]), ("T", [1]))': "one answer for each",
}


@pytest.fixture(scope="module")
def render_invalid_call(tmp_path_factory):
    """One sheet per call, all sharing a renderer."""
    directory, calls = tmp_path_factory.mktemp("invalid-calls"), list(INVALID_CALLS)
    for index, call in enumerate(calls):
        source = f"{IMPORTS}\n\n## One\n\n{{{{ {call} }}}}\n"
        write_file(directory / f"content/worksheets/call{index}.md", source)
    render_page = create_page_renderer(directory)
    return lambda call, key: render_page(f"call{calls.index(call)}", key)


@pytest.mark.parametrize(("call", "message"), INVALID_CALLS.items())
def test_an_invalid_argument_is_refused_on_the_sheet_and_the_key(
    render_invalid_call, call, message
):
    for key in True, False:
        with pytest.raises(HanoiError, match=r"^content/worksheets/call\d+.md, line 5: ") as error:
            render_invalid_call(call, key)
        # Where the Markdown's source is checked first, a grouped number is reported there.
        assert message in str(error.value) or "is not one number" in str(error.value)


@pytest.mark.parametrize(
    ("rules", "expression", "expected"),
    [
        ("classic", "fewest(8 / 2)", "15"),
        ("classic", "fewest(1000) | scientific", "1.07 × 10³⁰¹"),
        ("classic", 'shortest("bac", "c").goal', "CCC"),
        ("classic", "0.12345 | rounded", "0.123"),
        ("classic", "ratio(2501, 2) | number", "1,250.5"),
        ("classic", "64 | positions", str(3**64)),
        ("neighbours", 'shortest("AA", "CC").count', "8"),
        ("neighbours", "step_at(3, 26).position", "CCC"),
    ],
)
def test_an_argument_with_a_plain_meaning_is_accepted(render_custom, rules, expression, expected):
    page = render_custom(f"---\nrules: {rules}\n---\n## One\n\n{{{{ blank({expression}) }}}}")
    assert get_text(page.css_first(".blank")) == expected


def test_a_table_accepts_towers_from_a_filter(render_custom):
    page = render_custom('## One\n\n{{ fewest_table(range(1, 5) | select("even")) }}')
    assert [get_text(cell) for cell in page.css("td")] == ["2", "4", "3", "15"]


def test_the_tallest_plot_fits_its_axes(render_custom):
    page = render_custom("---\nrules: neighbours\n---\n## One\n\n{{ plot(10) }}")
    assert "59,048 moves" in page.css_first(".answer svg").attrs["aria-label"]


@pytest.mark.parametrize(
    "tag",
    [
        "{{ blank(65,535) }}",
        "{{ blank(1,048,575, 8) }}",
        "{{ blank(2 * 32,767 + 1) }}",
        "{{ choose([65,535, 65,536]) }}",
        "{{ fill_gaps(12, first=1,200) }}",
        "{{ step_at(16, 40,500).disk }}",
        "{{ ratio(1,000) }}",
        "{% set total = 65,535 %}",
    ],
)
def test_a_grouped_number_is_rejected(tag):
    with pytest.raises(TemplateSyntaxError, match="is not one number") as error:
        reject_grouped_numbers(f"# Title\n\n{tag}", "page.md", Environment())
    assert error.value.lineno == 3


def test_separate_values_are_not_taken_for_a_grouped_number():
    source = """65,535 {{ blank("65,535") }} {{ range(1,100) }} {{ [100,200,300] }}
        {{ [1,3,7,15,31,63,127,255] }} {{ stretch(64,1,100) }} {% raw %}{{ 1,000 }}{% endraw %}
        {{ 1,000 }}"""
    with pytest.raises(TemplateSyntaxError) as error:
        reject_grouped_numbers(source, "page.md", Environment())
    assert error.value.lineno == 3
