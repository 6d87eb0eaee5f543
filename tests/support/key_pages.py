"""What the tests of Present, Adapt and the browser's print ask of a key's page."""

from tests.support.running import list_planned_paths

SHEETS = [
    path.removesuffix("-key.html") for path in list_planned_paths() if path.endswith("-key.html")
]

SHOWN_ANSWERS = """[...document.querySelectorAll(".answer")]
    .filter((answer) => answer.checkVisibility({ visibilityProperty: true })).length"""

FITS = """[document.documentElement, ...document.querySelectorAll("#present, #slide-frame")]
    .every((box) => box.scrollHeight <= box.clientHeight && box.scrollWidth <= box.clientWidth)"""

BROKEN_NUMBERS = r"""() => {
    const [texts, broken] = [document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), []];
    while (texts.nextNode()) {
        for (const { 0: number, index } of texts.currentNode.data.matchAll(/\d[\d,]*\d/g)) {
            const range = new Range();
            range.setStart(texts.currentNode, index);
            range.setEnd(texts.currentNode, index + number.length);
            if (range.getClientRects().length > 1) broken.push(number);
        }
    }
    return broken;
}"""
