// Positions and animates the disks of a generated SVG board. Requires puzzle.js and i18n.js.

globalThis.Board = class Board {
  static #reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
  static #LIFTED_Y = 1;
  #svg;
  #disks;
  #pegCenters = {}; // x by peg letter
  #diskCoordinates = []; // { x, y } by disk number

  constructor(svg) {
    this.#svg = svg;
    this.#disks = [...svg.querySelectorAll(".disk")];
    for (const pegLabel of svg.querySelectorAll("[data-peg]"))
      this.#pegCenters[pegLabel.dataset.peg] = Number(pegLabel.getAttribute("x"));
    this.pegs = Object.keys(this.#pegCenters);
    this.diskCount = this.#disks.length;
  }

  /** Return one description per peg, such as "A: 3 2". */
  describe(position) {
    const stacks = Object.entries(Puzzle.getStacks(position, this.pegs));
    return stacks.map(
      ([peg, stack]) => `${peg}: ${stack.join(" ") || I18n.formatMessage("empty")}`,
    );
  }

  show(position) {
    const { floor, thickness } = this.#svg.dataset;
    for (const [peg, stack] of Object.entries(Puzzle.getStacks(position, this.pegs))) {
      for (const [level, disk] of stack.entries())
        this.#placeDisk(disk, this.#pegCenters[peg], floor - thickness * (level + 1));
    }
    const label = I18n.getMessages().board.replace("{pegs}", this.describe(position).join(". "));
    this.#svg.setAttribute("aria-label", label);
  }

  /** Show `position`, animating `disk` up, across and down to its new peg. */
  animateMove(position, disk, durationMs) {
    const y = Board.#LIFTED_Y;
    const getWaypoints = (from, to) => [from, { ...from, y }, { ...to, y }, to];
    this.#animateDisk(position, disk, durationMs, getWaypoints);
  }

  /** Like animateMove, for a disk that is already lifted. */
  animateDrop(position, disk, durationMs) {
    const getWaypoints = (from, to) => [from, { ...to, y: Math.min(from.y, to.y) }, to];
    this.#animateDisk(position, disk, durationMs, getWaypoints);
  }

  /** Add `className` to `disk`, and remove it from the other disks. */
  markDisk(disk, className) {
    for (const [index, element] of this.#disks.entries())
      element.classList.toggle(className, index + 1 === disk);
  }

  liftDisk(disk) {
    this.#placeDisk(disk, this.#diskCoordinates[disk].x, Board.#LIFTED_Y);
  }

  dragDisk(disk, { clientX, clientY }) {
    const [box, { width, height }] = [this.#svg.getBoundingClientRect(), this.#svg.viewBox.baseVal];
    const toFraction = (pixels, length) => Math.min(Math.max(pixels / length, 0), 1);
    const x = width * toFraction(clientX - box.x, box.width);
    const y = height * toFraction(clientY - box.y, box.height);
    this.#placeDisk(disk, x, y - this.#svg.dataset.thickness / 2);
  }

  #animateDisk(position, disk, durationMs, getWaypoints) {
    const from = this.#diskCoordinates[disk];
    this.show(position);
    if (Board.#reducedMotion.matches) return;
    const keyframes = getWaypoints(from, this.#diskCoordinates[disk]).map(({ x, y }) => ({
      transform: `translate(${x}px, ${y}px)`,
      easing: "ease-in-out",
    }));
    this.#disks[disk - 1].animate(keyframes, durationMs);
  }

  #placeDisk(disk, x, y) {
    const element = this.#disks[disk - 1];
    for (const animation of element.getAnimations()) animation.cancel();
    element.setAttribute("transform", `translate(${x} ${y})`);
    this.#diskCoordinates[disk] = { x, y };
  }
};
