// The puzzle logic that the browser needs. A test compares it with the Python implementation.
// A position has one peg letter per disk, disk 1 first. A move is { disk, from, to }.

globalThis.Puzzle = (() => {
  /** The disk on top of a peg, or 0 if it is empty. */
  const getTopDisk = (position, peg) => position.indexOf(peg) + 1;

  /** The peg that holds every disk, if one does. */
  const getTowerPeg = (position) => (new Set(position).size === 1 ? position[0] : null);

  /** The disks on each peg, bottom to top. */
  function getStacks(position, pegs) {
    const stacks = Object.fromEntries(Array.from(pegs, (peg) => [peg, []]));
    for (let disk = position.length; disk >= 1; disk--) stacks[position[disk - 1]].push(disk);
    return stacks;
  }

  /** Return the name of the violated rule with its message's values, or null for a legal move. */
  function findViolation(rules, position, { from, to, disk = getTopDisk(position, from) }) {
    const [top, below] = [getTopDisk(position, from), getTopDisk(position, to)];
    const actualPeg = position[disk - 1];
    const createViolation = (rule) => ({ rule, disk, from, to, top, below, place: actualPeg });
    const peg = [from, to].find((letter) => !rules.pegs.includes(letter));
    if (peg) return { ...createViolation("no_such_peg"), peg };
    if (!top) return createViolation("empty_peg");
    if (!actualPeg) return createViolation("no_such_disk");
    if (actualPeg !== from) return createViolation("elsewhere");
    if (disk !== top) return createViolation("covered");
    if (from === to) return createViolation("same_peg");
    if (!rules.allowedMoves.includes(from + to))
      return createViolation(
        rules.allowedMoves.includes(to + from) ? "wrong_way" : "not_neighbours",
      );
    if (below && below < disk) return createViolation("larger_on_smaller");
    return null;
  }

  /** The position after a legal move. */
  const applyMove = (position, { from, to }) => position.replace(from, to);

  /** The first move of a shortest path from `position` to `goal`. */
  function findBestMove(rules, position, goal) {
    const distance = rules.getDistance(position, goal);
    return rules.allowedMoves
      .map(([from, to]) => ({ disk: getTopDisk(position, from), from, to }))
      .filter((move) => !findViolation(rules, position, move))
      .find((move) => rules.getDistance(applyMove(position, move), goal) < distance);
  }

  /** Map each position to its distance, by breadth-first search backwards from `goal`. */
  function computeDistancesTo(goal, allowedMoves) {
    const distances = new Map([[goal, 0]]);
    const reversedMoves = allowedMoves.map(([to, from]) => ({ from, to }));
    for (const [position, distance] of distances) {
      for (const move of reversedMoves) {
        const [top, below] = [getTopDisk(position, move.from), getTopDisk(position, move.to)];
        if (!top || (below && below < top)) continue;
        const predecessor = applyMove(position, move);
        if (!distances.has(predecessor)) distances.set(predecessor, distance + 1);
      }
    }
    return distances;
  }

  /** Rules whose distances require a search. The result is cached for the most recent goal. */
  function createSearchRules(name, pegs, allowedMoves) {
    let distances = new Map();
    function getDistance(start, goal) {
      if (distances.get(goal) !== 0) distances = computeDistancesTo(goal, allowedMoves);
      return distances.get(start);
    }
    return { name, pegs, allowedMoves, getDistance };
  }

  // The remaining functions apply to the classic rules, which need no search.

  const getSparePeg = (firstPeg, secondPeg) => "ABC".replace(firstPeg, "").replace(secondPeg, "");

  /** The distance, in either direction, between `position` and a tower on peg `to`. */
  function getDistanceToTower(position, to) {
    if (!position) return 0;
    const [smaller, from] = [position.slice(0, -1), position.at(-1)];
    if (from === to) return getDistanceToTower(smaller, to);
    return getDistanceToTower(smaller, getSparePeg(from, to)) + 2 ** smaller.length;
  }

  /** The largest misplaced disk moves either once or twice, whichever gives the shorter path. */
  function getDistance(start, goal) {
    if (start === goal) return 0;
    const [before, after] = [start.slice(0, -1), goal.slice(0, -1)];
    const [from, to] = [start.at(-1), goal.at(-1)];
    if (from === to) return getDistance(before, after);
    const spare = getSparePeg(from, to);
    const once = getDistanceToTower(before, spare) + 1 + getDistanceToTower(after, spare);
    const twice =
      getDistanceToTower(before, to) + 2 ** before.length + 1 + getDistanceToTower(after, from);
    return Math.min(once, twice);
  }

  /** The position after `moveCount` (a BigInt) moves. Each bit says whether a disk has moved. */
  function getClassicPosition(diskCount, moveCount) {
    let [from, to, position] = ["A", "C", ""];
    for (let bit = BigInt(diskCount - 1); bit >= 0n; bit--) {
      const hasCrossed = (moveCount >> bit) & 1n;
      position = (hasCrossed ? to : from) + position;
      if (hasCrossed) from = getSparePeg(from, to);
      else to = getSparePeg(from, to);
    }
    return position;
  }

  function getClassicMove(diskCount, moveNumber) {
    const [before, after] = [
      getClassicPosition(diskCount, moveNumber - 1n),
      getClassicPosition(diskCount, moveNumber),
    ];
    const index = [...before].findIndex((peg, diskIndex) => peg !== after[diskIndex]);
    return { disk: index + 1, from: before[index], to: after[index] };
  }

  const listPegPairs = (pegs) =>
    [...pegs].flatMap((from) => Array.from(pegs.replace(from, ""), (to) => from + to));

  /** Each rule set has its pegs, its allowed peg pairs and a distance function. */
  const RULES = [
    { name: "classic", pegs: "ABC", allowedMoves: listPegPairs("ABC"), getDistance },
    createSearchRules("four-pegs", "ABCD", listPegPairs("ABCD")),
    createSearchRules("neighbours", "ABC", ["AB", "BA", "BC", "CB"]),
    createSearchRules("one-way", "ABC", ["AB", "BC", "CA"]),
  ];

  return {
    RULES,
    getTopDisk,
    getTowerPeg,
    getStacks,
    findViolation,
    applyMove,
    findBestMove,
    getClassicPosition,
    getClassicMove,
  };
})();
