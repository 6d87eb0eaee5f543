"""Keeps the text that GitHub drops from a table: excess cells, and a `|` inside a code span."""

import re

from markdown_it import MarkdownIt, rules_block
from markdown_it.rules_block import StateBlock
from markdown_it.rules_block.table import getLine

CELL = re.compile(r"((?:\\.|(?P<ticks>`++).+?(?<!`)(?P=ticks)(?!`)|[^|])*+)\|")


def add_lossless_tables(parser: MarkdownIt) -> None:
    parser.block.ruler.at("table", _parse_table, {"alt": ["paragraph", "reference"]})


def _parse_table(state: StateBlock, start_line: int, end_line: int, silent: bool) -> bool:
    first_token = len(state.tokens)
    if not rules_block.table(state, start_line, end_line, silent):
        return False
    cells = [token for token in state.tokens[first_token:] if token.type == "inline"]
    column_count = sum(token.type == "th_open" for token in state.tokens[first_token:])
    for row_start in range(column_count, len(cells), column_count or 1):
        line = start_line + 1 + row_start // column_count
        texts = _split_row(getLine(state, line), column_count)
        for cell, text in zip(cells[row_start : row_start + column_count], texts, strict=True):
            cell.content = text
    return True


def _split_row(row: str, column_count: int) -> list[str]:
    row = row.strip().removeprefix("|")
    closed_row = row if row.endswith("|") and not row.endswith("\\|") else f"{row} |"
    texts = [cell[1].strip(" \t").replace("\\|", "|") for cell in CELL.finditer(closed_row)]
    texts += [""] * column_count
    return [*texts[: column_count - 1], " | ".join(filter(None, texts[column_count - 1 :]))]
