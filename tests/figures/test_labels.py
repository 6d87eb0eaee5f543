"""Measures the labels of the call tree and the map against the shapes that hold them."""

from math import hypot

from PIL import ImageFont

from hanoi_pages.figures.boards import CAP_HEIGHT, FONT_SIZE
from tests.support.running import ROOT, read_page, run_build, write_file


def measure_width(label):
    font = ImageFont.truetype(ROOT / "templates/print/fonts/SourceSans3-Regular.ttf", 1000)
    return font.getlength(label.text()) * FONT_SIZE / 1000


def test_the_german_call_tree_and_map_hold_their_labels(tmp_path):
    write_file(tmp_path / "hanoi.toml", 'languages = ["en", "de"]')
    result = run_build(tmp_path, "--only", "de/recursion.html", "--only", "de/neighbours.html")
    assert result.returncode == 0
    output = tmp_path / "output"
    tree = read_page(output / "de/recursion.html").css_first(".call-tree")
    box_width = min(float(box.attrs["width"]) for box in tree.css("rect"))
    assert max(map(measure_width, tree.css("rect + text"))) < box_width - 4

    graph = read_page(output / "de/neighbours.html").css_first(".graph:has([data-move])")
    radius = min(float(circle.attrs["r"]) for circle in graph.css("circle"))
    label_width = max(map(measure_width, graph.css("text")))
    assert hypot(label_width, CAP_HEIGHT * FONT_SIZE) / 2 < radius - 2.5
