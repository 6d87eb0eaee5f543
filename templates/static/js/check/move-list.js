// Parses a move list, which is one of this site's JSON files or lines of text (see reading.js).
// Returns its rows, its moves with their line numbers, and any task fields that it specifies.

globalThis.MoveList = (() => {
  const MAX_CHARACTERS = 1_000_000;
  const [FROM, TO] = ["(?<from>[A-D])", "(?<to>[A-D])"];
  const JSON_MOVE = new RegExp(`^(?<number>\\d+),(?<disk>\\d+),${FROM},${TO}$`, "i");

  function parse(text, rules) {
    if (text.length > MAX_CHARACTERS) I18n.throwInputError("too_long", { most: MAX_CHARACTERS });
    const lines = text.split("\n").map((line) => line.trim());
    if (text.trimStart().startsWith("{")) return parseJsonList(lines);
    const rows = readLines(lines.map(createNormalizer()), rules.pegs.length);
    return { rows, moves: rows.flatMap(({ moves }) => moves) };
  }

  /** Return a function that rewrites the page's own sentences, in any language, as "disk 1 A→C". */
  function createNormalizer() {
    const { move, move_sentences, short_move } = I18n.getMessages();
    const patterns = [move, ...move_sentences].map(compileMessagePattern);
    const shortPattern = compileMessagePattern(short_move);
    return (line) =>
      patterns
        .reduce(
          (text, pattern) => text.replace(pattern, "disk $<disk> $<from>→$<to>"),
          line.replace(/\s+/g, " "),
        )
        .replace(shortPattern, "$<from>→$<to>");
  }

  function compileMessagePattern(message) {
    const parts = { disk: "(?<disk>\\d+)", source: FROM, from: FROM, target: TO, to: TO };
    const compilePart = (part, name) => {
      if (name) return parts[name] ?? "\\d[\\d,. ]*";
      return part.trim() ? `\\${part}` : " ";
    };
    const source = message.replace(/\.$/, "").replace(/\{(\w+)\}|\W/g, compilePart);
    return new RegExp(`(?<![a-z])${source}(?![a-z])`, "gi");
  }

  function parseJsonList(lines) {
    const { disks, from, to, rules, count, moves } = parseJson(lines.join("\n"));
    if (!Array.isArray(moves)) I18n.throwInputError("bad_json");
    // The first brace opens the list, and each of the others a move.
    const [firstLine, ...moveLines] = lines.flatMap((lineText, index) =>
      Array.from(lineText.matchAll(/\{/g), () => index + 1),
    );
    const parsed = moves.map((item, index) => parseJsonMove(item, moveLines[index] ?? firstLine));
    const rows = lines.map((text) => ({ text, moves: [] }));
    for (const move of parsed) rows[move.line - 1].moves.push(move);
    const task = Object.entries({ disks, from, to, rules });
    const fields = Object.fromEntries(task.map(([name, value]) => [name, String(value ?? "")]));
    return { ...fields, count, rows, moves: parsed };
  }

  function parseJsonMove(item, line) {
    const match = [item?.move, item?.disk, item?.from, item?.to].join().match(JSON_MOVE);
    if (!match) I18n.throwInputError("bad_json", { line });
    const { number, disk, from, to } = match.groups;
    const pegs = { from: from.toUpperCase(), to: to.toUpperCase() };
    return { number: Number(number), disk: Number(disk), isDiskLabelled: true, ...pegs, line };
  }

  function parseJson(text) {
    try {
      return JSON.parse(text);
    } catch {
      return I18n.throwInputError("bad_json");
    }
  }

  return { parse };
})();
