// Entry point of check.html, which checks a list of moves.

(() => {
  const MAX_REPLAY_SECONDS = 20;
  const MAX_LISTED_ROWS = 2500;
  const { getElement, createElement } = Dom;
  const [form, textarea, verdict, panel] = ["check", "list", "verdict", "player"].map(getElement);
  let [player, replay, board, errorLine, chosenRules] = [];

  function checkMoves() {
    clearResult();
    const { disks, from, to, rules } = form.elements;
    const fields = { disks: disks.value, from: from.value.trim(), to: to.value.trim() };
    let list;
    try {
      list = MoveList.parse(textarea.value, Task.getRules(rules.value));
      replay = replayIfCertain({ ...list, rules: list.rules || rules.value }, fields);
      chosenRules = rules.value;
      showRules(replay.task.rules.name);
      showVerdict(replay.verdictText, replay.verdict, replay.violation?.line);
      startReplay();
    } catch (error) {
      showVerdict(error.message, "unreadable", error.cause?.line);
    }
    showReading(list?.rows ?? []);
  }

  /** A result applies only to the list that was checked, as do the rules that a JSON file names. */
  function clearResult() {
    if (!panel.hidden) player.goTo(0);
    panel.hidden = true;
    showVerdict("", "");
    showReading([]);
    showRules(chosenRules ?? form.elements.rules.value);
    chosenRules = null;
  }

  function describeRow({ moves, doubt }) {
    if (doubt) return I18n.formatMessage("unsure");
    const describeMove = (move) => I18n.formatMessage(move.disk ? "read_disk" : "read_top", move);
    return moves.map(describeMove).join(" ") || I18n.formatMessage("skipped");
  }

  /** List each line of the text beside its reading. */
  function showReading(rows) {
    const lines = textarea.value.split("\n");
    const tableRows = rows.slice(0, MAX_LISTED_ROWS).flatMap((row, index) => {
      if (!row.text) return [];
      const cells = [index + 1, lines[index], describeRow(row)];
      const tableRow = createElement(
        "tr",
        {},
        ...cells.map((text) => createElement("td", {}, text)),
      );
      tableRow.classList.toggle("skipped", !row.moves.length);
      tableRow.classList.toggle("flagged", Boolean(row.doubt) || index + 1 === errorLine);
      return tableRow;
    });
    const reading = getElement("reading");
    reading.hidden = !tableRows.length;
    reading.querySelector("tbody").replaceChildren(...tableRows);
    reading.scrollTop =
      (reading.querySelector(".flagged")?.offsetTop ?? 0) - reading.clientHeight / 2;
  }

  function showRules(name) {
    form.elements.rules.value = name;
    form.elements.to.placeholder = Task.getRules(name).pegs.at(-1);
  }

  function showVerdict(message, kind, line) {
    verdict.textContent = message;
    verdict.dataset.verdict = kind;
    errorLine = line;
    getElement("find-line").hidden = !line;
  }

  function startReplay() {
    const svg = Task.createBoardSvg(replay.task);
    panel.querySelector(".stage").replaceChildren(svg);
    panel.hidden = false;
    board = new Board(svg);
    const speeds = [...getElement("speed").options].map((option) => option.value).slice(1);
    getElement("speed").value =
      speeds.find((speed) => replay.count / speed <= MAX_REPLAY_SECONDS) ?? speeds.at(-1);
    player ??= new Player(markIllegalDisk);
    player.load(replay, board);
    player.play();
  }

  /** At the end of the replay, highlight the disk whose move broke a rule. */
  function markIllegalDisk(moveNumber) {
    board.markDisk(moveNumber === replay.count && replay.violation?.disk, "at-fault");
  }

  function selectErrorLine() {
    const lines = textarea.value.split("\n");
    const end = lines.slice(0, errorLine).join("\n").length;
    textarea.focus();
    textarea.setSelectionRange(end - (lines[errorLine - 1] ?? "").length, end);
    textarea.scrollTop =
      (textarea.scrollHeight * (errorLine - 0.5)) / lines.length - textarea.clientHeight / 2;
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    checkMoves();
    getElement("result").scrollIntoView({ block: "nearest" });
  });
  form.addEventListener("input", ({ target }) => {
    if (target === form.elements.rules) chosenRules = target.value;
    clearResult();
  });
  getElement("find-line").addEventListener("click", selectErrorLine);
})();
