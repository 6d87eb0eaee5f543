// A move list, played up to its first illegal move. Implements the `steps` of Player.

globalThis.Replay = class Replay {
  task;
  violation = null; // the violated rule, with the move's number and line
  #moves = [];
  #positions;

  /** Empty `fields` default to the values in `list`, and then to those inferred from its moves. */
  constructor(list, fields) {
    const specifiedFields = Object.entries(fields).filter(([, value]) => value);
    const requested = { ...list, ...Object.fromEntries(specifiedFields) };
    this.task = Task.parse(requested, Replay.#inferDiskCount(list.moves, requested));
    this.#positions = [this.task.start];
    this.#playMoves(list.moves);
  }

  get isSolved() {
    return !this.violation && this.#finalPosition === this.task.goal;
  }

  get count() {
    return this.#moves.length;
  }

  getMove(number) {
    return this.#moves[number - 1];
  }

  getPosition(number) {
    return this.#positions[number];
  }

  /** One of the verdicts of `verify`. */
  get verdict() {
    const { rules, start, goal } = this.task;
    if (this.violation) return "illegal";
    if (this.#finalPosition === goal)
      return this.count > rules.getDistance(start, goal) ? "solved" : "fewest";
    return Task.findWrongPeg(this.task, this.#finalPosition) ? "wrong-peg" : "unfinished";
  }

  get verdictText() {
    const moves = I18n.formatCount(this.count, "move");
    const disks = I18n.formatCount(this.task.start.length, "disk");
    const [peg, goal] = [this.#finalPosition[0], Task.toFields(this.task).to];
    const values = { moves, disks, peg, goal, ...this.violation };
    const verdict = I18n.formatMessage(`verdict_${this.verdict.replace("-", "_")}`, values);
    return this.violation
      ? `${verdict} ${I18n.formatMessage(this.violation.rule, this.violation)}`
      : verdict;
  }

  get endMessage() {
    if (!this.violation) return I18n.formatMessage("last_move");
    return ["stopped", this.violation.rule]
      .map((name) => I18n.formatMessage(name, this.violation))
      .join(" ");
  }

  get #finalPosition() {
    return this.#positions.at(-1);
  }

  #playMoves(moves) {
    for (const move of moves) {
      const violation = Puzzle.findViolation(this.task.rules, this.#finalPosition, move);
      if (violation) {
        this.violation = { ...violation, line: move.line, number: this.count + 1 };
        return;
      }
      this.#moves.push({ ...move, disk: Puzzle.getTopDisk(this.#finalPosition, move.from) });
      this.#positions.push(Puzzle.applyMove(this.#finalPosition, move));
    }
  }

  /** After an illegal move the count may exceed any board. Then only the earlier moves decide. */
  static #inferDiskCount(moves, { from, rules: name }) {
    const [source, rules] = [(from || "A")[0].toUpperCase(), Task.getRules(name)];
    const maxDisks = Task.getMaxDisks(rules);
    const diskCount = Replay.#countDisks(moves, source);
    if (diskCount <= maxDisks) return diskCount;
    let position = source.repeat(maxDisks + 1);
    for (const [index, move] of moves.entries()) {
      if (Puzzle.findViolation(rules, position, move)) {
        const countForLength = Math.min(Math.ceil(Math.log2(moves.length + 1)), maxDisks);
        const playedMoves = [...moves.slice(0, index), { ...move, disk: undefined }];
        return Math.max(Replay.#countDisks(playedMoves, source), countForLength);
      }
      position = Puzzle.applyMove(position, move);
    }
    return diskCount;
  }

  /** The largest disk named or, for moves that name none, the most disks taken off `source`. */
  static #countDisks(moves, source) {
    let [diskCount, removedCount] = [1, 0];
    for (const { disk, from, to } of moves) {
      removedCount += (from === source) - (to === source);
      diskCount = Math.max(diskCount, disk ?? removedCount);
    }
    return diskCount;
  }
};
