"""Random draws. A sheet, its key and all their editions must make the same ones."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from hashlib import sha256
from typing import Any, cast

from jinja2 import nodes, pass_context
from jinja2.runtime import Context, Macro
from jinja2.visitor import NodeTransformer

from hanoi_pages.errors import InputError
from hanoi_pages.sources.overlay import is_markdown
from hanoi_pages.templating.markdown_ast import apply_filter

# Wraps the original of a translated heading, which only that language's template contains.
ORIGINAL_HEADING_FILTER = "_original_heading"


class RandomSource:
    """A draw is a hash of its scope, its location, and how often that location has been reached."""

    def __init__(self) -> None:
        self._scope: tuple[object, ...] = ()
        self._version: object = None
        self._call_stack: tuple[str, ...] = ()
        self._counts: Counter[tuple[object, ...]] = Counter()

    @contextmanager
    def enter_document(self, *scope: object, version: object = None) -> Iterator[None]:
        """Documents nest, as a sheet contains its rules, and each counts its own draws."""
        outer_state = self._scope, self._version, self._call_stack, self._counts
        self._scope, self._version, self._call_stack, self._counts = scope, version, (), Counter()
        try:
            yield
        finally:
            self._scope, self._version, self._call_stack, self._counts = outer_state

    @pass_context  # which also stops Jinja from evaluating the filter once, as a constant
    def draw_item(self, _: Context, items: object, location: str = "") -> object:
        if not isinstance(items, Iterable):
            raise InputError("random needs a list or a range, as in range(4, 10) | random.")
        choices = items if isinstance(items, Sequence) else list(items)
        if not choices:
            raise InputError("random needs at least one choice, as in range(4, 10) | random.")
        return choices[self._draw_number(location, self._version) % len(choices)]

    @pass_context
    def draw_seed(self, _: Context, location: str) -> int:
        """A number that is the same in every version."""
        return self._draw_number(location)

    def _draw_number(self, location: str, *version: object) -> int:
        """Hashed, because the `random` module does not promise the same values in every Python."""
        self._counts[key := (*self._scope, *version, *self._call_stack, location)] += 1
        return int.from_bytes(sha256(repr((key, self._counts[key])).encode()).digest())

    def push_location(self, location: str) -> None:
        self._call_stack = (*self._call_stack, location)

    def pop_location(self, _value: None = None) -> None:
        self._call_stack = self._call_stack[:-1]

    def bind_macro(self, callee: object, location: str) -> object:
        """Each call of a macro counts its own draws, since one may run only on the key."""
        if not isinstance(callee, Macro):
            return callee

        def call_macro(*args: Any, **kwargs: Any) -> object:
            self.push_location(location)
            result = callee(*args, **kwargs)
            self.pop_location()
            return result

        return call_macro


class DrawLocator(NodeTransformer):
    """Passes its location to each draw, and to each call and include that may lead to one.

    A location is the file, the expression, and how many equal ones precede it. Lines and offsets
    would not do, since a translation may reorder a paragraph's values.
    """

    def __init__(self, name: str) -> None:
        self._name = name
        self._counts: Counter[str] = Counter()

    def get_visitor(self, node: nodes.Node) -> None:
        """Every node goes to `generic_visit`."""

    def generic_visit(self, node: nodes.Node, *_: object, **__: object) -> Any:
        if isinstance(node, nodes.FilterBlock) and node.filter.name == ORIGINAL_HEADING_FILTER:
            return node
        if not (isinstance(node, nodes.Call | nodes.Include) or _is_draw(node)):
            return super().generic_visit(node)
        location = self._create_location(node)
        super().generic_visit(node)
        match node:
            case nodes.Filter():
                node.kwargs.append(cast(nodes.Pair, nodes.Keyword("location", location)))
            case nodes.Call(node=nodes.Name(name="random_puzzle")):
                node.kwargs.append(nodes.Keyword("_seed", apply_filter(location, "_draw_seed")))
            # Later passes must still recognize _("…") and "…".format(), which are not macros.
            case nodes.Call(
                node=nodes.Name(name=name) | nodes.Getattr(node=nodes.Name(name=name))
            ) if name != "_":
                node.node = apply_filter(node.node, "_bind_macro", location)
            case nodes.Include():
                push = nodes.ExprStmt(apply_filter(location, "_push_location"))
                pop = nodes.ExprStmt(apply_filter(nodes.Const(None), "_pop_location"))
                return [push.set_lineno(node.lineno), node, pop.set_lineno(node.lineno)]
        return node

    def _create_location(self, node: nodes.Node) -> nodes.Const:
        # Punctuation is omitted, since a translation replaces the operators in "3 × 4".
        self._counts[expression := re.sub(r"\W", "", repr(node))] += 1
        return nodes.Const(f"{self._name} {expression} {self._counts[expression]}")


def assign_draw_locations(tree: nodes.Template, name: str, source: str) -> None:
    # The check saves walking the tree of nearly every template.
    if "random" in source or (is_markdown(name) and ("include" in source or "import" in source)):
        DrawLocator(name).visit(tree)


def _is_draw(node: nodes.Node) -> bool:
    return isinstance(node, nodes.Filter) and (
        node.name == "random" or (node.name == "map" and node.args == [nodes.Const("random")])
    )
