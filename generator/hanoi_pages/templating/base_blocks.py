"""Lets an override of a base layout add to the blocks that every page fills.

In plain Jinja the page's own block replaces the override's, which then has no effect. So the
built-in base gets an outer block round each of these, and the override's block becomes that one.
"""

from jinja2 import nodes

from hanoi_pages.sources.overlay import ORIGINAL

PAGE_BLOCKS = {"print/base.html": ("styles", "body"), "screen/base.html": ("head", "main")}


def wrap_page_blocks(tree: nodes.Template, template_name: str) -> None:
    if not (names := PAGE_BLOCKS.get(template_name.removeprefix(ORIGINAL))):
        return
    for block in [block for block in tree.find_all(nodes.Block) if block.name in names]:
        if template_name.startswith(ORIGINAL):
            block.body = [nodes.Block(block.name, block.body, False, False, lineno=block.lineno)]
        elif not tree.find(nodes.Extends):
            continue
        elif all(name.name != "super" for name in block.find_all(nodes.Name)):
            call = nodes.Call(nodes.Name("super", "load"), [], [], None, None)
            block.body.insert(0, nodes.Output([call]).set_lineno(block.lineno))
        block.name = f"outer_{block.name}"
