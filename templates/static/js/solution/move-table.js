// Reads the solution from the page's table, so the player shows only moves that the build verified.

globalThis.MoveTable = class MoveTable {
  #rows;
  #scrollContainer;
  #pegs;
  #highlightedRow = null;

  constructor(table, pegs) {
    this.#rows = [...table.tBodies[0].rows];
    this.#scrollContainer = table.parentElement;
    this.#pegs = pegs;
    this.count = this.#rows.length;
    this.endMessage = I18n.formatMessage("solved");
  }

  getMove(moveNumber) {
    const [, disk, from, to] = this.#getCellTexts(moveNumber);
    return { disk: Number(disk), from, to };
  }

  getPosition(moveNumber) {
    const letters = [];
    const stacks = this.#getCellTexts(moveNumber || 1).slice(4);
    for (const [index, stack] of stacks.entries())
      for (const disk of stack.match(/\d+/g) ?? []) letters[disk - 1] = this.#pegs[index];
    if (moveNumber === 0) letters[this.getMove(1).disk - 1] = this.getMove(1).from;
    return letters.join("");
  }

  /** Highlight a row and scroll it into view. Only the table's container scrolls, not the page. */
  highlightRow(moveNumber) {
    this.#highlightedRow?.removeAttribute("aria-current");
    this.#highlightedRow = this.#rows[moveNumber - 1];
    this.#highlightedRow?.setAttribute("aria-current", "step");
    const { offsetTop, offsetHeight } = this.#highlightedRow ?? this.#rows[0];
    const { scrollTop, clientHeight } = this.#scrollContainer;
    const [above, below] = [offsetTop - scrollTop, scrollTop + clientHeight - offsetTop];
    if (above < offsetHeight || below < 2 * offsetHeight) {
      this.#scrollContainer.scrollTop = offsetTop - clientHeight / 2;
    }
  }

  #getCellTexts(moveNumber) {
    return [...this.#rows[moveNumber - 1].cells].map((cell) => cell.textContent);
  }
};
