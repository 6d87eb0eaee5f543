// A task is { rules, start, goal }. Parses one from the fields of a URL or a form.

globalThis.Task = (() => {
  const DEFAULT_DISK_COUNT = 3;

  /** The page has one SVG template per supported disk count. */
  const getBoardTemplates = (rules) =>
    document.querySelectorAll(`template[data-rules="${rules.name}"]`);

  const getMaxDisks = (rules) => getBoardTemplates(rules).length;

  const createBoardSvg = ({ rules, start }) =>
    getBoardTemplates(rules)[start.length - 1].content.firstElementChild.cloneNode(true);

  function getRules(name) {
    const rules = Puzzle.RULES.find((candidate) => candidate.name === name.toLowerCase());
    const names = Puzzle.RULES.map((candidate) => candidate.name).join(", ");
    return rules ?? I18n.throwInputError("unknown_rules", { name, names });
  }

  function parseDiskCount(text, rules) {
    const maxDisks = getMaxDisks(rules);
    const isInRange = /^\d+$/.test(text) && text >= 1 && text <= maxDisks;
    return isInRange
      ? Number(text)
      : I18n.throwInputError("bad_disk_count", { text, most: maxDisks });
  }

  /** `text` is case-insensitive, and a single letter means a tower on that peg. */
  function parsePosition(text, disks, { pegs }) {
    const letters = text.toUpperCase();
    if ([...letters].some((peg) => !pegs.includes(peg)))
      I18n.throwInputError("bad_position", { text, pegs: [...pegs].join(", ") });
    if (letters.length === 1) return letters.repeat(disks);
    return letters.length === disks
      ? letters
      : I18n.throwInputError("wrong_length", { text, disks });
  }

  /** Missing fields default to a tower that moves from the first peg to the last. */
  function parse({ disks, from, to, rules: name }, defaultDiskCount = DEFAULT_DISK_COUNT) {
    const rules = name ? getRules(name) : Puzzle.RULES[0];
    const [start, goal] = [from || rules.pegs[0], to || rules.pegs.at(-1)];
    const letters = Math.max(start.length, goal.length);
    const count = parseDiskCount(disks || (letters > 1 ? letters : defaultDiskCount), rules);
    return {
      rules,
      start: parsePosition(start, count, rules),
      goal: parsePosition(goal, count, rules),
    };
  }

  function toFields({ rules, start, goal }) {
    const [from, to] = [start, goal].map((letters) => Puzzle.getTowerPeg(letters) ?? letters);
    return { disks: start.length, from, to, rules: rules.name };
  }

  /** The peg on which the whole tower has been built, if that is neither the start nor the goal. */
  const findWrongPeg = ({ start, goal }, position) =>
    position === start || position === goal ? null : Puzzle.getTowerPeg(position);

  return { parse, toFields, getRules, getMaxDisks, createBoardSvg, findWrongPeg };
})();
