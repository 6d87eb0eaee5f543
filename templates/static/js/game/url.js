// Converts between a game and its URL fragment, which has two letters per move:
// disks=4&from=BACA&to=C&rules=classic&moves=BCAB

globalThis.GameUrl = (() => {
  const PARAMETER_NAMES = ["disks", "from", "to", "rules", "moves"];

  function serialize({ task, moves }) {
    const state = new URLSearchParams(Task.toFields(task));
    if (moves.length) state.set("moves", moves.map(({ from, to }) => from + to).join(""));
    return state.toString();
  }

  function parse(state) {
    const fields = {};
    for (const [name, value] of new URLSearchParams(state.toLowerCase())) {
      if (!PARAMETER_NAMES.includes(name))
        I18n.throwInputError("unknown_name", { name, names: PARAMETER_NAMES.join(", ") });
      if (name in fields) I18n.throwInputError("repeated_name", { name });
      fields[name] = value.trim().toUpperCase();
    }
    const task = Task.parse(fields);
    if (task.start === task.goal) I18n.throwInputError("nothing_to_do");
    return { task, moves: parseMoves(task, fields.moves ?? "") };
  }

  function parseMoves({ rules, start }, letters) {
    let position = start;
    return (letters.match(/..?/g) ?? []).map(([from, to], index) => {
      if (Puzzle.findViolation(rules, position, { from, to }))
        I18n.throwInputError("bad_move", { number: index + 1 });
      position = Puzzle.applyMove(position, { from, to });
      return { from, to };
    });
  }

  return { serialize, parse };
})();
