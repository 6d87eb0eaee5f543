// The player's call stack. `calls` lists each distinct call, outermost first, as
// [arguments, move count, parts]. A part is the index of a nested call, or null for a single move.

globalThis.CallStack = class CallStack {
  #list;
  #calls;

  constructor(list, calls) {
    this.#list = list;
    this.#calls = calls;
  }

  /** Show the calls that are active during move `moveNumber`. */
  show(moveNumber) {
    const activeCalls = moveNumber ? this.#getActiveCalls(moveNumber, 0) : [];
    this.#list.replaceChildren(...activeCalls.map(CallStack.#createListItem));
  }

  /** `moveNumber` is relative to the start of the call at `callIndex`. */
  #getActiveCalls(moveNumber, callIndex) {
    if (callIndex === null) return [];
    const [callArguments, , parts] = this.#calls[callIndex];
    let moveOffset = 0;
    for (const part of parts) {
      const moveCount = part === null ? 1 : this.#calls[part][1];
      if (moveNumber <= moveOffset + moveCount)
        return [callArguments, ...this.#getActiveCalls(moveNumber - moveOffset, part)];
      moveOffset += moveCount;
    }
  }

  static #createListItem(callArguments) {
    const item = document.createElement("li");
    item.textContent = `hanoi(${callArguments.join(", ")})`;
    return item;
  }
};
