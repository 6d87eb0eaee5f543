// Renders the game state to the DOM.

globalThis.GameView = class GameView {
  board;

  setUp(task) {
    const svg = Task.createBoardSvg(task);
    const { width, height } = svg.viewBox.baseVal;
    this.board = new Board(svg);
    document.getElementById("stage").replaceChildren(svg);
    document.getElementById("game").style.setProperty("--shape", width / height);
    document
      .getElementById("pegs")
      .replaceChildren(...this.board.pegs.map(GameView.#createPegButton));
    this.#updateSelects(task);
    this.#showGoal(task);
  }

  show({ task, position, moves, selectedPeg }, hint) {
    document.getElementById("made").textContent = I18n.formatInteger(moves.length);
    document.getElementById("undo").setAttribute("aria-disabled", !moves.length);
    const stackLabels = this.board.describe(position);
    for (const [index, button] of document.querySelectorAll("#pegs button").entries()) {
      button.setAttribute("aria-label", I18n.formatMessage("peg", { pile: stackLabels[index] }));
      button.setAttribute("aria-pressed", button.value === selectedPeg);
      button.classList.toggle("hint-from", button.value === hint?.from);
      button.classList.toggle("hint-to", button.value === hint?.to);
      const isReachable =
        !selectedPeg ||
        selectedPeg === button.value ||
        task.rules.allowedMoves.includes(selectedPeg + button.value);
      button.classList.toggle("out-of-reach", !isReachable);
    }
  }

  showStatus(message, className = "") {
    Object.assign(document.getElementById("game-says"), {
      textContent: message,
      className: className,
    });
  }

  #updateSelects({ rules, start }) {
    const diskOptions = Array.from(
      { length: Task.getMaxDisks(rules) },
      (_, index) => new Option(index + 1),
    );
    document.getElementById("disks").replaceChildren(...diskOptions);
    document.getElementById("disks").value = start.length;
    document.getElementById("rules").value = rules.name;
    for (const line of document.querySelectorAll(".special-rule"))
      line.hidden = line.dataset.for !== rules.name;
  }

  /** Show a tower goal as text, and any other goal as a board. */
  #showGoal(task) {
    const [goal, peg] = [document.getElementById("goal"), Puzzle.getTowerPeg(task.goal)];
    goal.textContent = I18n.formatMessage(peg ? "goal_tower" : "goal_picture", { peg });
    if (!peg) new Board(goal.appendChild(Task.createBoardSvg(task))).show(task.goal);
  }

  static #createPegButton(peg) {
    return Object.assign(document.createElement("button"), { type: "button", value: peg });
  }
};
