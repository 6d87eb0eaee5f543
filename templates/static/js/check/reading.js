// Finds the moves in lines of text by one rule: two pegs on a line are a move from the first to the
// second, and other lines are skipped. A line that this may misread gets a `doubt`, which is the key
// of a message. The words below only confirm the rule; the `verify` command reads far more.

globalThis.readLines = (() => {
  const LETTER_PEGS = /(?<![\p{L}/\\])[A-D]{1,2}(?![\p{L}/\\]|:[/\\]| dis[kc] from)/giu;
  const DISK_LABEL = /(?<!\p{L})(?:dis[kc]|disco|disque|scheibe|ring|plate)[^\p{L}\d]*(\d+)/giu;
  // The 7 of "3/7" and the 1 of "Move 1 disk" are neither a disk nor a move number.
  const QUANTITY = /(?<=\d) ?(?:\/|of) ?\d+|\b1(?= dis[kc] from)/gi;
  const TO = /[>→⇒⟶➔➜]|\b(?:to|onto|nach|vers|hacia)\b|^ [aà] /i;
  const FROM = /[<←⇐⟵]|\b(?:from|von|de|desde|depuis)\b/i;

  const getWording = (text) => (text.toLowerCase().match(/\p{L}+/gu) ?? []).join(" ");
  const hasDirection = (text) => TO.test(text) || FROM.test(text);
  /** Reduce `text` to its punctuation, with an x for each word or number. */
  const getLayout = (text) => text.replace(/[\p{L}\d#_]+/gu, "x").replace(/[ "]/g, "");

  /** Lowercase letters do not count beside two capitals, since "a" is also a word. */
  function findLetterPegs(text) {
    const pegs = [...text.matchAll(LETTER_PEGS)].flatMap(({ 0: letters, index }) =>
      Array.from(letters, (name, offset) => ({ name, index: index + offset })),
    );
    const capitals = pegs.filter(({ name }) => name === name.toUpperCase());
    return capitals.length > 1 ? capitals : pegs;
  }

  /** Numbered pegs are the last two numbers on a line, apart from a labelled disk. */
  function findNumberedPegs(text) {
    const numbers = text.replace(DISK_LABEL, (label) => " ".repeat(label.length)).matchAll(/\d+/g);
    const pegs = Array.from(numbers, ({ 0: name, index }) => ({ name, index })).slice(-2);
    return pegs.filter(({ name }) => /^[0-4]$/.test(name));
  }

  /** Return a row whose moves have the text before, between and after their pegs. */
  function createRow(text, line, findPegs) {
    const pegs = findPegs(text);
    const moves = [];
    for (let index = 0; index < pegs.length && pegs.length % 2 === 0; index += 2) {
      const [source, target, next] = pegs.slice(index, index + 3);
      moves.push({
        line,
        from: source.name.toUpperCase(),
        to: target.name.toUpperCase(),
        before: text.slice(index && pegs[index - 1].index + 1, source.index),
        between: text.slice(source.index + 1, target.index),
        after: next ? "" : text.slice(target.index + 1),
      });
    }
    return { text, pegs, moves };
  }

  /** A prompt whose input was piped shares a line with the first move. */
  function removePrompt([first, second]) {
    const promptEnds = first.before.match(/^\D{0,200}/)[0].matchAll(/[:?]/g);
    const remainders = Array.from(promptEnds, ({ index }) => first.before.slice(index + 1));
    const matchesSecond = (text) => second && getWording(text) === getWording(second.before);
    first.before = remainders.find(matchesSecond) ?? first.before;
  }

  function isDirectionClear({ from, before, between, after }) {
    if (FROM.test(between) || /\d|=(?!=*>)/.test(between) || hasDirection(after)) return false;
    // In "from 1 using 2 to 3", the source is not among the last two numbers.
    if (/\d/.test(from) && hasDirection(before.match(/^.*\d/)?.[0] ?? "")) return false;
    const label = getWording(before).split(" ").slice(-3).join(" ");
    if (TO.test(between)) return !TO.test(label);
    return !TO.test(before) && !/[#[(]/.test(between) && (FROM.test(label) || !getWording(between));
  }

  /** Set the move's labelled `disk`, its other `numbers`, and the `format` of the rest. */
  function extractNumbers(move) {
    const { from, before, between, after } = move;
    // In "1AC", the number is as certain as after a label.
    const [label] = `${before}x${after}`.matchAll(between ? DISK_LABEL : /(\d+)x/g);
    const rest = `${before}x${after}`.replace(label?.[0] ?? QUANTITY, between ? "" : "x");
    move.isDiskLabelled = Boolean(label);
    move.disk = label && Number(label[1]);
    move.numbers = (rest.match(/\d+/g) ?? []).map(Number);
    // Lettered moves may share a line, so the punctuation around them varies.
    const layout = /\d/.test(from) && getLayout(before + between);
    move.format = [getWording(rest + between), move.numbers.length, layout].join();
  }

  /** A program prints every move in one format, so a line in another may be a title. */
  function findOddMoves(moves, hasOtherText) {
    // One or two moves show no format. Among other text, they must name their disks.
    const [{ isDiskLabelled, numbers }] = moves;
    if (moves.length < 3 && (isDiskLabelled ? Math.max(...numbers) > 1 : hasOtherText))
      return moves;
    const groups = [...Map.groupBy(moves, ({ format }) => format).values()];
    return groups
      .sort((first, second) => second.length - first.length)
      .slice(1)
      .flat();
  }

  /** Take each move's `number` and unlabelled `disk` from its `numbers`. */
  function assignNumbers(moves) {
    const isAscending = moves.every(({ numbers }, index) =>
      index ? numbers[0] > moves[index - 1].numbers[0] : numbers[0] <= 1,
    );
    // The first disks to move may be 1, 2 and, by mistake, 3.
    const hasCounter = isAscending && moves.length > (/\d\W*[.):\d]/.test(moves[0].before) ? 2 : 3);
    for (const move of moves) {
      if (hasCounter || move.isDiskLabelled) move.number = move.numbers.shift();
      move.disk ??= move.numbers.shift();
    }
  }

  /** Replace numbered pegs by letters. Return false if they may count from either 0 or 1. */
  function renamePegs(moves, pegCount) {
    const usesPeg = (number) => moves.some(({ from, to }) => [from, to].includes(String(number)));
    const [startsAtZero, startsAtOne] = [usesPeg(0), usesPeg(pegCount)];
    if (startsAtZero === startsAtOne) return false;
    for (const move of moves)
      for (const end of ["from", "to"]) move[end] = "ABCDE"[move[end] - Number(startsAtOne)];
    return true;
  }

  function findMoveDoubt(move, oddMoves) {
    if (oddMoves.has(move)) return "unsure_line";
    if (!isDirectionClear(move)) return "unsure_direction";
    return move.disk === 0 || (move.numbers.length && !move.isDiskLabelled) ? "unsure_disk" : null;
  }

  /** Whether a skipped row may be a broken move. Titles and totals often name one peg. */
  function mayBeMove({ text, pegs }, isAmongMoves) {
    if (isAmongMoves) return hasDirection(text) || /^[^\p{L}[]*\d\P{L}*$/u.test(text);
    if (/["'] ?:/.test(text)) return true; // part of a JSON file, which may set the puzzle
    if (pegs.length > 1) return hasDirection(text.slice(pegs[0].index));
    return pegs.length === 1 && FROM.test(text) && TO.test(text);
  }

  /** Return a row for each of `lines`: { text, moves, doubt }. The rules have `pegCount` pegs. */
  return (lines, pegCount) => {
    const [lettered, numbered] = [findLetterPegs, findNumberedPegs].map((findPegs) =>
      lines.map((text, index) => createRow(text, index + 1, findPegs)),
    );
    // A line with lettered pegs may have two numbers as well.
    const countMoveRows = (rows) => rows.filter(({ moves }) => moves.length).length;
    const rows = 2 * countMoveRows(lettered) >= countMoveRows(numbered) ? lettered : numbered;
    const moves = rows.flatMap((row) => row.moves);
    if (!moves.length) return rows;
    removePrompt(moves);
    moves.forEach(extractNumbers);
    const [firstIndex, lastIndex] = [moves[0].line - 1, moves.at(-1).line - 1];
    // A line of words in the layout of bare moves may name their columns in any order.
    const layout = !hasDirection(lines[lastIndex]) && getLayout(lines[lastIndex]);
    const header = rows
      .slice(0, firstIndex)
      .findLast(({ text }) => !/\d/.test(text) && getLayout(text) === layout);
    if (/disk\W+from\W+to\W*$/i.test(header?.text))
      for (const move of moves) [move.disk, move.isDiskLabelled] = [move.numbers.pop(), true];
    const oddMoves = new Set(findOddMoves(moves, lines.filter(Boolean).length > moves.length));
    assignNumbers(moves);
    rows.forEach((row, index) => {
      const isAmongMoves = index > firstIndex && index < lastIndex;
      row.doubt = row.moves.length
        ? row.moves.map((move) => findMoveDoubt(move, oddMoves)).find(Boolean)
        : [row, lettered[index]].some((other) => mayBeMove(other, isAmongMoves)) && "unsure_line";
    });
    if (header) header.doubt = !/from\W+to\W*$/i.test(header.text) && "unsure_direction";
    if (rows === numbered && !renamePegs(moves, pegCount)) rows[firstIndex].doubt = "unsure_pegs";
    return rows;
  };
})();
