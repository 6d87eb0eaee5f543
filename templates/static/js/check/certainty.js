// Returns the Replay of a list, or throws an input error if its verdict may rest on a misreading.

globalThis.replayIfCertain = (() => {
  const MAX_CLAIMED_DISKS = 64;

  /** Return the total that follows the moves, as in "Total: 7", or else their count. */
  function findStatedCount({ rows, moves }) {
    const totals = rows
      .slice(moves.at(-1).line)
      .filter(({ text }) => /^\D*\d+\D*$/.test(text) && /^\d+$|total|moves|steps/i.test(text));
    return totals.length ? Number(totals[0].text.match(/\d+/)) : moves.length;
  }

  /** Reject a list whose move numbers or stated count contradict its moves. */
  function validateNumbering(list) {
    const { moves, count = findStatedCount(list) } = list;
    for (const [index, { number, line }] of moves.entries()) {
      const last = moves[index - 1]?.number;
      if (number && last && number !== last + 1)
        I18n.throwInputError("misnumbered", { line, number, last });
    }
    if (count !== moves.length)
      I18n.throwInputError("miscounted", { count: String(count), made: moves.length });
  }

  /** Reject a list that opens with a number, which may be a larger disk count than `task` has. */
  function validateDiskCount({ rows, moves }, task) {
    const mayBeDiskCount = (number) =>
      number > task.start.length && number <= MAX_CLAIMED_DISKS && Number(number) !== moves.length;
    for (const [index, { text }] of rows.slice(0, moves[0].line - 1).entries()) {
      // Dates, times, versions and the many numbers of an interpreter's banner are no claims.
      const numbers = text.replace(/\d+(?:[-./:]\d+)+/g, "").match(/\b\d+/g) ?? [];
      if ((numbers.length <= 2 || /dis[kc]|ring|\bn\b/i.test(text)) && numbers.some(mayBeDiskCount))
        I18n.throwInputError("unsure_disk_count", { line: index + 1 });
    }
  }

  /** Reject a list that does better if it is read in another way that its text allows. */
  function validateViolation(list, fields, { count, violation, task }) {
    const replayAs = (reread) =>
      new Replay(
        { ...list, moves: list.moves.map((move) => ({ ...move, ...reread(move) })) },
        fields,
      );
    const dropDisk = ({ isDiskLabelled }) => !isDiskLabelled && { disk: undefined };
    const reverseDisk = ({ disk }) => ({ disk: disk && task.start.length + 1 - disk });
    if (replayAs(dropDisk).count > count || !replayAs(reverseDisk).violation)
      I18n.throwInputError("unsure_disk", violation);
    // With no word or arrow between the pegs, only legal moves confirm the order of the columns.
    const [{ between, disk, isDiskLabelled }] = list.moves;
    if (!/^[^\p{L}>→]+$/u.test(between)) return;
    const swapped = replayAs(({ from, to }) => ({ from: to, to: from }));
    if (swapped.count > count || (disk && !isDiskLabelled && count < 4))
      I18n.throwInputError("unsure_direction", violation);
  }

  return (list, fields) => {
    if (!list.moves.length) I18n.throwInputError("no_moves");
    const index = list.rows.findIndex(({ doubt }) => doubt);
    if (index >= 0) I18n.throwInputError(list.rows[index].doubt, { line: index + 1 });
    const replay = new Replay(list, fields);
    const isDiskCountGiven = fields.disks || list.disks || fields.from[1] || fields.to[1];
    if (replay.violation) validateViolation(list, fields, replay);
    else if (!isDiskCountGiven) validateDiskCount(list, replay.task);
    if (replay.isSolved) validateNumbering(list);
    return replay;
  };
})();
