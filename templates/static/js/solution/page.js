// Entry point of a solution page: synchronizes the player, table, call stack, map and URL.

(() => {
  const getElement = (id) => document.getElementById(id);
  const board = new Board(getElement("player").querySelector(".board"));
  const table = new MoveTable(getElement("moves"), board.pegs);
  const stack = new CallStack(
    getElement("call-stack"),
    JSON.parse(getElement("calls").textContent),
  );
  let currentMoveNumber = 0;

  const player = new Player((moveNumber) => {
    table.highlightRow(moveNumber);
    stack.show(moveNumber);
    markRoute(moveNumber);
    if (moveNumber !== currentMoveNumber) UrlState.replace(`move-${moveNumber}`);
    currentMoveNumber = moveNumber;
  });

  /** Highlight progress on the map, if there is one. At move 0 the whole route is shown. */
  function markRoute(moveNumber) {
    for (const part of document.querySelectorAll(".graph [data-move]")) {
      part.classList.toggle("reached", Number(part.dataset.move) === moveNumber);
      part.classList.toggle("ahead", moveNumber > 0 && part.dataset.move > moveNumber);
    }
  }

  function restoreState(state) {
    const [, text] = state.match(/^move-(.*)/i) ?? [];
    if (text === undefined) return;
    const moveNumber = I18n.parseInteger(I18n.normalizeSeparators(text));
    if (moveNumber !== null && moveNumber <= table.count) player.goTo(Number(moveNumber));
    else getElement("player-says").textContent = I18n.formatMessage("no_move", { text, ...table });
    player.scrollIntoView();
  }

  getElement("moves").addEventListener("click", (event) => {
    const row = event.target.closest("tbody tr");
    if (!row || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    player.goTo(row.sectionRowIndex + 1);
    player.scrollIntoView();
  });
  player.load(table, board);

  // During loading, Safari keeps scrolling to the linked row. Hide its id to keep the board in view.
  const linkedRow = getElement(location.hash.slice(1))?.closest("#moves tr");
  linkedRow?.removeAttribute("id");
  addEventListener("load", () => {
    UrlState.subscribe(restoreState);
    setTimeout(() => linkedRow?.setAttribute("id", `move-${linkedRow.sectionRowIndex + 1}`));
  });
})();
