// The game state, with one method per player action.

globalThis.Game = class Game {
  task;
  moves = [];
  selectedPeg = null; // the peg whose top disk is lifted
  #positions; // the start, and the position after each move
  #hint = null;
  #view;
  #onMove;

  constructor(view, onMove) {
    [this.#view, this.#onMove] = [view, onMove];
  }

  get position() {
    return this.#positions.at(-1);
  }

  get isWon() {
    return this.position === this.task.goal;
  }

  get #minMoves() {
    return this.task.rules.getDistance(this.task.start, this.task.goal);
  }

  get #winMessageKey() {
    return this.moves.length === this.#minMoves ? "unbeatable" : "beatable";
  }

  /** Start `task`, and replay `moves`, which must be legal. */
  start(task, moves = []) {
    [this.task, this.moves, this.#positions, this.#hint] = [task, [], [task.start], null];
    for (const move of moves) this.#recordMove(move);
    this.#view.setUp(task);
    this.cancelSelection();
  }

  selectPeg(peg) {
    if (this.selectedPeg) this.dropOn(peg);
    else this.pickUp(peg);
  }

  pickUp(peg) {
    const disk = Puzzle.getTopDisk(this.position, peg);
    if (this.isWon) return this.cancelSelection();
    if (!disk) return this.#rejectMove({ rule: "empty_peg", from: peg });
    this.#view.board.show(this.position);
    this.#view.board.liftDisk(disk);
    this.selectedPeg = peg;
    if (peg !== this.#hint?.from) this.#hint = null;
    this.#showMessage(this.#hint ? "hint" : "picked_up", this.#hint ?? { disk });
  }

  dragDisk(pointer) {
    if (this.selectedPeg)
      this.#view.board.dragDisk(Puzzle.getTopDisk(this.position, this.selectedPeg), pointer);
  }

  dropOn(to) {
    if (!this.selectedPeg) return;
    if (!to || to === this.selectedPeg) return this.cancelSelection();
    const move = {
      disk: Puzzle.getTopDisk(this.position, this.selectedPeg),
      from: this.selectedPeg,
      to,
    };
    const violation = Puzzle.findViolation(this.task.rules, this.position, move);
    if (violation) return this.#rejectMove(violation);
    this.#recordMove(move);
    [this.selectedPeg, this.#hint] = [null, null];
    this.#view.board.animateDrop(this.position, move.disk, 220);
    this.#showProgress("moved", move);
    this.#onMove();
  }

  cancelSelection() {
    this.#resetBoard();
    this.#showProgress(this.#hint ? "hint" : "choose", this.#hint);
  }

  undo() {
    this.#hint = null;
    if (!this.moves.pop()) return this.cancelSelection();
    this.#positions.pop();
    this.#resetBoard();
    this.#showMessage("undone");
    this.#onMove();
  }

  showHint() {
    this.#hint = Puzzle.findBestMove(this.task.rules, this.position, this.task.goal);
    this.#resetBoard();
    if (this.#hint) this.#showMessage("hint", this.#hint);
    else this.#showProgress();
  }

  showMinMoves() {
    this.#resetBoard();
    this.#showMessage("fewest", { moves: I18n.formatCount(this.#minMoves, "move") });
  }

  #recordMove(move) {
    this.moves.push(move);
    this.#positions.push(Puzzle.applyMove(this.position, move));
  }

  #resetBoard() {
    this.selectedPeg = null;
    this.#view.board.show(this.position);
  }

  #rejectMove(violation) {
    this.#resetBoard();
    this.#showMessage(violation.rule, violation, "refused");
  }

  /** A win, or a tower on the wrong peg, takes precedence over `defaultMessageKey`. */
  #showProgress(defaultMessageKey, values) {
    const moves = I18n.formatCount(this.moves.length, "move");
    const [peg, goal] = [
      Task.findWrongPeg(this.task, this.position),
      Puzzle.getTowerPeg(this.task.goal),
    ];
    if (this.isWon) this.#showMessage(this.#winMessageKey, { moves }, "won");
    else if (peg && goal) this.#showMessage("wrong_peg", { peg, goal }, "reminder");
    else this.#showMessage(defaultMessageKey, values);
  }

  #showMessage(messageKey, values, className) {
    this.#view.show(this, this.#hint);
    this.#view.showStatus(I18n.formatMessage(messageKey, values), className);
  }
};
