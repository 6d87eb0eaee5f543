"""The errors that prevent a verdict. Each message says what was seen, and what to do."""

from hanoi_pages.errors import InputError

MAX_QUOTE_LENGTH = 60
MESSAGES = {
    "no-moves": "no moves found. Print one a line, as in 'Move disk 1 from A to C'.",
    "no-pattern": "no moves found in text such as {text}. "
    "Print one a line, as in 'Move disk 1 from A to C'.",
    "source-code": "this is source code, not a list of moves. Run it and check its output, "
    "as in 'python hanoi.py 3 > moves.txt' or 'java Hanoi.java 3 > moves.txt'.",
    "too-large": "the list is over the limit of {limit} MiB.",
    "long-line": "{text} is too long to be a move. Print one move a line.",
    "malformed": "{text} may be a move, but is not written like the others. Mend it or remove it.",
    "interrupted": "{text} is not a move. Remove it, or give each list a file of its own.",
    "too-much-text": "more than {limit} lines are not moves. Remove them.",
    "no-disk": "there is no disk {disk}: disks go from 1, the smallest, to {limit}.",
    "disk-count": "the number of disks is {text}, but must be a whole number from 1 to {limit}.",
    "numbering": "move {number} follows move {last}: is the list complete?",
    "count": "the count is given as {claimed}, but the list has {moves}. Mend one or the other.",
    "rules": "there are no rules called {text}. Choose some with --rules.",
    "mixed-puzzles": "the file states its own puzzle ({puzzle}), and another file's differs. "
    "Add --disks, with any --from, --to and --rules, to mark them all on one puzzle.",
    "extra-peg": "{text} makes more than {limit} pegs. Mend it, or choose other --rules.",
    "unlisted-peg": "{text} is not one of the --pegs.",
    "unknown-pegs": "the pegs' names do not say which is the goal. If it is {goal}, add {option}",
    "peg-numbers": "the pegs may count from 0 or from 1. If from 1, add {option}",
    "no-direction": "cannot tell which peg in {text} is the source. "
    "Print 'from' and 'to', or an arrow, as in 'A -> C'.",
    # The list fails as parsed, but an alternative interpretation gets a better verdict.
    "second-format": "lines such as {text} may be moves, or a trace or a picture. "
    "Print only the moves, all in one way.",
    "title-or-move": "{text} may be a title or a move. Remove it, or write it like the others.",
    "second-list": "a second list seems to begin here. Give each list a file of its own.",
    "direction": "the moves are legal only if {text} names its pegs the other way round. "
    "Print the source first, or say 'from' and 'to'.",
    "header-order": "the header puts the target first, but {text} and the moves after it do better "
    "with the source first. Mend the header or the moves.",
    "no-source": "{text} may name a disk and its target, but no source. "
    "Print both pegs, as in 'Move disk 1 from A to C'.",
    "disk-column": "the moves are legal only if nothing in {text} names the disk. "
    "Check the disks, and print 'disk 1' for the smallest, or only the pegs.",
    "disk-order": "the moves are legal only if the disks are renumbered 1, 2, 3 from the smallest. "
    "Number them so.",
}


class ParseError(InputError):
    """`code` is a key of MESSAGES; `text` and `values` fill its placeholders."""

    def __init__(self, code: str, line: int | None = None, text: str = "", **values: object):
        super().__init__(code)
        self.code, self.line, self.values = code, line, values | {"text": quote_text(text)}

    def __str__(self) -> str:
        prefix = f"line {self.line}: " if self.line else ""
        return prefix + MESSAGES[self.code].format_map(self.values)


def quote_text(text: str) -> str:
    quote = repr(text[: 2 * MAX_QUOTE_LENGTH])
    return quote if len(quote) <= MAX_QUOTE_LENGTH else f"{quote[:MAX_QUOTE_LENGTH]}...{quote[0]}"
