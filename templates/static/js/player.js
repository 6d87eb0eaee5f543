// Plays a list of moves on a board, with the controls of player-controls.html.
// `steps` provides count, endMessage, getMove(moveNumber) and getPosition(moveNumber).

globalThis.Player = class Player {
  #steps;
  #board;
  #moveNumber = 0;
  #timer = null;
  #onShow;
  #panel = document.getElementById("player");
  #status = document.getElementById("player-says");
  #scrubber = document.getElementById("scrubber");
  #speed = document.getElementById("speed");

  constructor(onShow) {
    this.#onShow = onShow;
    this.#bindControls();
  }

  get #intervalMs() {
    return 1000 / this.#speed.value;
  }

  load(steps, board) {
    [this.#steps, this.#board, this.#moveNumber] = [steps, board, 0];
    this.#scrubber.max = steps.count;
    this.goTo(0);
  }

  goTo(number) {
    this.#pause();
    this.#showMove(Math.min(Math.max(number, 0), this.#steps.count));
  }

  /** Unlike goTo, describes the move that is undone. */
  #stepBack() {
    this.#pause();
    this.#showMove(Math.max(this.#moveNumber - 1, 0), this.#moveNumber > 0);
  }

  play() {
    if (this.#moveNumber === this.#steps.count) this.#showMove(0);
    this.#startTimer();
  }

  /** Scroll the page, if the board and its caption are not both in view. */
  scrollIntoView() {
    const { top } = this.#panel.getBoundingClientRect();
    if (top < 0 || this.#status.getBoundingClientRect().bottom > innerHeight)
      this.#panel.scrollIntoView();
  }

  #startTimer() {
    clearInterval(this.#timer);
    this.#timer = setInterval(() => this.#advance(), this.#intervalMs);
    document.getElementById("play").textContent = I18n.formatMessage("pause");
    // A screen reader cannot keep up with more than a move a second.
    this.#status.setAttribute("aria-live", this.#intervalMs < 1000 ? "off" : "polite");
  }

  #advance() {
    if (this.#moveNumber + 1 >= this.#steps.count) this.goTo(this.#moveNumber + 1);
    else this.#showMove(this.#moveNumber + 1);
  }

  #pause() {
    clearInterval(this.#timer);
    this.#timer = null;
    document.getElementById("play").textContent = I18n.formatMessage("play");
    this.#status.setAttribute("aria-live", "polite");
  }

  #togglePlayback() {
    if (this.#timer !== null) return this.#pause();
    this.play();
    this.#advance();
  }

  #showMove(number, isUndo = false) {
    const position = this.#steps.getPosition(number);
    const describedMoveNumber = isUndo ? this.#moveNumber : number;
    const move = describedMoveNumber ? this.#steps.getMove(describedMoveNumber) : null;
    if (isUndo || number === this.#moveNumber + 1)
      this.#board.animateMove(position, move.disk, Math.min(0.8 * this.#intervalMs, 900));
    else this.#board.show(position);
    this.#board.markDisk(move?.disk, "moved");
    this.#moveNumber = this.#scrubber.value = number;
    this.#status.textContent = isUndo ? this.#describeUndo(move) : this.#describeMove(move);
    this.#scrubber.setAttribute("aria-valuetext", this.#status.textContent);
    document.getElementById("player-pegs").textContent = this.#board
      .describe(position)
      .join("   ·   ");
    this.#onShow(number);
  }

  #describeMove(move) {
    const [number, { count, endMessage }] = [this.#moveNumber, this.#steps];
    const message = I18n.formatMessage(move ? "move" : "start", { ...move, number, count });
    return number === count ? `${message} ${endMessage}` : message;
  }

  #describeUndo(move) {
    return I18n.formatMessage("taken_back", { ...move, number: this.#moveNumber + 1 });
  }

  #changeSpeed(change) {
    const { selectedIndex, length } = this.#speed;
    this.#speed.selectedIndex = Math.min(Math.max(selectedIndex + change, 0), length - 1);
    if (this.#timer !== null) this.#startTimer();
  }

  #bindControls() {
    const [goToStart, goToEnd] = [() => this.goTo(0), () => this.goTo(Infinity)];
    const [stepBack, stepForward] = [() => this.#stepBack(), () => this.goTo(this.#moveNumber + 1)];
    const [slowDown, speedUp] = [-1, 1].map((step) => () => this.#changeSpeed(step));
    const play = () => this.#togglePlayback();
    const buttonActions = {
      "to-start": goToStart,
      back: stepBack,
      play,
      forward: stepForward,
      "to-end": goToEnd,
    };
    for (const [id, action] of Object.entries(buttonActions))
      document.getElementById(id).addEventListener("click", action);
    this.#scrubber.addEventListener("input", () => this.goTo(this.#scrubber.valueAsNumber));
    this.#speed.addEventListener("change", () => this.#changeSpeed(0));
    Shortcuts.bind({ arrowleft: stepBack, arrowright: stepForward, p: play });
    Shortcuts.bind({ "-": slowDown, "+": speedUp, "=": speedUp });
    // Bound to the panel only: elsewhere these keys scroll the page.
    Shortcuts.bind(
      { " ": play, home: goToStart, end: goToEnd, pageup: stepBack, pagedown: stepForward },
      this.#panel,
    );
    enableFullScreen(this.#panel);
  }
};
