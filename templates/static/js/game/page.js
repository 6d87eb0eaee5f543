// Entry point of play.html: connects the game to its buttons, shortcuts and URL.

(() => {
  const getElement = (id) => document.getElementById(id);
  const view = new GameView();
  const saveState = () => UrlState.replace(GameUrl.serialize(game));
  const game = new Game(view, saveState);

  /** Start `task` in a new history entry, so that Back restores the previous game. */
  function startGame(task) {
    const previousState = GameUrl.serialize(game);
    game.start(task);
    const nextState = GameUrl.serialize(game);
    if (nextState === previousState) UrlState.replace(nextState);
    else UrlState.push(nextState);
  }

  /** Use the selected rules and disk count, clamped to the maximum for those rules. */
  function createTowerTask() {
    const rules = getElement("rules").value;
    const disks = Math.min(getElement("disks").value, Task.getMaxDisks(Task.getRules(rules)));
    return Task.parse({ disks, rules });
  }

  /** Return the current task with a random start that differs from its start and goal. */
  function createRandomTask() {
    const { rules, start, goal } = game.task;
    const pickRandomPeg = () => rules.pegs[Math.floor(Math.random() * rules.pegs.length)];
    const randomStart = Array.from(start, pickRandomPeg).join("");
    return randomStart === start || randomStart === goal
      ? createRandomTask()
      : { rules, start: randomStart, goal };
  }

  function restoreState(state) {
    // A fragment that is an element's id must not reset the game.
    const isAnchor = state && getElement(state);
    if (isAnchor && game.task) return saveState();
    try {
      const { task, moves } = GameUrl.parse(isAnchor ? "" : state);
      game.start(task, moves);
    } catch (error) {
      game.start(Task.parse({}));
      view.showStatus(`${I18n.formatMessage("bad_address")} ${error.message}`, "refused");
    }
  }

  const buttonActions = {
    undo: () => game.undo(),
    hint: () => game.showHint(),
    restart: () => startGame(game.task),
    scramble: () => startGame(createRandomTask()),
    "plain-tower": () => startGame(createTowerTask()),
    fewest: () => game.showMinMoves(),
  };
  for (const [id, action] of Object.entries(buttonActions))
    getElement(id).addEventListener("click", action);
  for (const id of ["disks", "rules"])
    getElement(id).addEventListener("change", () => startGame(createTowerTask()));

  const keyActions = {
    u: buttonActions.undo,
    h: buttonActions.hint,
    escape: () => game.selectedPeg && game.cancelSelection(),
  };
  for (const { pegs } of Puzzle.RULES) {
    for (const [index, peg] of [...pegs].entries()) {
      const selectPeg = () => game.task.rules.pegs.includes(peg) && game.selectPeg(peg);
      keyActions[peg.toLowerCase()] = keyActions[index + 1] = selectPeg;
    }
  }
  Shortcuts.bind(keyActions);
  enablePointerInput(game, getElement("pegs"));
  enableFullScreen(getElement("game"));
  UrlState.subscribe(restoreState);
})();
