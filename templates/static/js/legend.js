// The 64-disk page: the priests' progress at the current time, and a calculator for any move.

(() => {
  const DISK_COUNT = 64;
  const LAST_MOVE = (1n << BigInt(DISK_COUNT)) - 1n;
  const startTime = Date.parse(document.getElementById("legend").dataset.began);

  /** Return a function that renders a move in `section` and returns its data-live values. */
  function createRenderer(section) {
    const svg = section.querySelector(".tall-board");
    const drawMove = svg && createBoardRenderer(svg);
    return (moveCount) => {
      const position = Puzzle.getClassicPosition(DISK_COUNT, moveCount);
      const move = Puzzle.getClassicMove(DISK_COUNT, moveCount);
      drawMove?.(moveCount, move, position);
      const values = formatLiveValues(moveCount, move, position);
      for (const span of section.querySelectorAll("[data-live]"))
        span.textContent = values[span.dataset.live];
      return values;
    };
  }

  function createBoardRenderer(svg) {
    const board = new Board(svg);
    let previousMoveCount = null;
    return (moveCount, move, position) => {
      if (moveCount - 1n === previousMoveCount) board.animateMove(position, move.disk, 700);
      else board.show(position);
      previousMoveCount = moveCount;
      for (const [index, disk] of svg.querySelectorAll(".disk").entries())
        disk.classList.toggle("has-moved", index < countMovedDisks(moveCount));
      board.markDisk(move.disk, "moved");
      if (svg.querySelector(".ways")) drawArrow(svg, move);
    };
  }

  /** Disk k first moves on move 2^(k - 1). */
  function countMovedDisks(moveCount) {
    return moveCount.toString(2).length;
  }

  /** The same shape as in macros/towers.html. */
  function drawArrow(svg, { disk, from, to }) {
    const [source, target] = [from, to].map((peg) =>
      Number(svg.querySelector(`[data-peg=${peg}]`).getAttribute("x")),
    );
    const path = `M${source} 10V0H${target}V10m-4 -5l4 5 4 -5`;
    svg.querySelector(".ways").setAttribute("d", path);
    const label = svg.querySelector(".arrow-label");
    label.setAttribute("x", (source + target) / 2);
    label.textContent = I18n.formatMessage("arrow_label", { disk });
  }

  function formatLiveValues(moveCount, { disk, from, to }, position) {
    const movedCount = countMovedDisks(moveCount);
    const stacks = Object.entries(Puzzle.getStacks(position, "ABC")).map(([peg, stack]) => [
      `stack${peg}`,
      I18n.formatDiskRanges(stack),
    ]);
    return {
      when: I18n.formatMessage("now"),
      moves: I18n.formatInteger(moveCount),
      move: I18n.formatMessage("move", { disk, source: from, target: to }),
      percent: I18n.formatRounded((100 * Number(moveCount)) / Number(LAST_MOVE)),
      time: I18n.formatDuration(moveCount),
      smallestMoves: I18n.formatInteger((moveCount + 1n) / 2n),
      largest: movedCount,
      firstUnmoved: movedCount + 1,
      movedDisks: I18n.formatCount(movedCount, "disk"),
      unmovedDisks: I18n.formatCount(DISK_COUNT - movedCount, "disk"),
      position,
      ...Object.fromEntries(stacks),
    };
  }

  /** Replacing text would clear the selection, so the clock pauses while there is one. */
  function isBeingSelected(section) {
    const selection = getSelection();
    const hasSelection = !selection.isCollapsed && selection.containsNode(section, true);
    return hasSelection || section.querySelector("code:active");
  }

  function startClock(section) {
    const renderMove = createRenderer(section);
    const updateClock = () => {
      if (!isBeingSelected(section))
        renderMove(BigInt(Math.floor((Date.now() - startTime) / 1000)));
      setTimeout(updateClock, 1000 - (Date.now() % 1000));
    };
    updateClock();
  }

  function startCalculator(form) {
    const renderMove = createRenderer(form.closest("section"));
    const [field, status] = ["move-number", "calculator-says"].map((id) =>
      document.getElementById(id),
    );
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      if (event.submitter?.value) field.value = I18n.formatInteger(BigInt(event.submitter.value));
      const moveCount = evaluateExpression(field.value);
      const isValid = moveCount !== null && moveCount >= 1n && moveCount <= LAST_MOVE;
      field.setAttribute("aria-invalid", !isValid);
      form.classList.toggle("unanswered", !isValid);
      status.className = isValid ? "for-listeners" : "refused";
      status.textContent = isValid
        ? I18n.formatMessage("found", renderMove(moveCount))
        : I18n.formatMessage("not_a_move", { last: LAST_MOVE });
    });
  }

  // An overridden 64-disks.md may omit either section.
  const [today, calculator] = ["today", "calculator"].map((id) => document.getElementById(id));
  if (today) startClock(today);
  if (calculator) startCalculator(calculator);
})();
