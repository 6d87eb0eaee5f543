"""Rewrites the Jinja syntax tree of a Markdown file, before it is compiled."""

from jinja2 import TemplateSyntaxError, nodes
from jinja2.visitor import NodeTransformer

OPERATOR_FILTERS = {"**": "_power", "*": "_product", "+": "_sum"}


class MarkdownTransformer(NodeTransformer):
    """The filters that it inserts are registered in environment.py."""

    def __init__(self, name: str) -> None:
        self._name = name

    def get_visitor(self, node: nodes.Node) -> None:
        """Every node goes to `generic_visit`."""

    def generic_visit(self, node: nodes.Node, *_: object, **__: object) -> nodes.Node:
        super().generic_visit(node)
        match node:
            case nodes.Output():
                self._reject_tuples(node)
            case nodes.CallBlock():
                # The body is parsed as Markdown, and what the macro makes of it is not.
                node.body = [_filter_block(node.body, "_render_fragment")]
                return _filter_block([node], "_delimit_html").set_lineno(node.lineno)
            case nodes.For(test=nodes.Expr() as test):
                # An iteration that the loop's `if` skips is a step too.
                node.test = apply_filter(test, "_count_step").set_lineno(node.lineno)
            case nodes.For() | nodes.Macro():
                step = nodes.ExprStmt(apply_filter(nodes.Const(None), "_count_step"))
                node.body.insert(0, step.set_lineno(node.lineno))
            case nodes.Pow() | nodes.Mul() | nodes.Add():
                name = OPERATOR_FILTERS[node.operator]
                return apply_filter(node.left, name, node.right).set_lineno(node.lineno)
            case nodes.Concat():
                node.nodes = [apply_filter(part, "_check_printable") for part in node.nodes]
                return apply_filter(node, "_check_size").set_lineno(node.lineno)
        return node

    def _reject_tuples(self, output: nodes.Output) -> None:
        for value in output.nodes:
            if isinstance(value, nodes.Tuple):
                reason = "values with commas between them cannot be printed"
                raise TemplateSyntaxError(reason, value.lineno, self._name, self._name)


def apply_filter(value: nodes.Expr | None, name: str, *arguments: nodes.Expr) -> nodes.Filter:
    return nodes.Filter(value, name, list(arguments), [], None, None)


def _filter_block(body: list[nodes.Node], name: str) -> nodes.FilterBlock:
    return nodes.FilterBlock(body, apply_filter(None, name))
