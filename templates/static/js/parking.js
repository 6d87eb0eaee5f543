// Lets the reader choose how many disks to park on a fourth peg. Move counts are precomputed.

(() => {
  const getElement = (id) => document.getElementById(id);
  const [panel, diskSelect, parkedSlider] = ["parking", "parking-disks", "parked"].map(getElement);
  let [board, choices] = [];

  function loadTower() {
    const template = panel.querySelector(`template[data-disks="${diskSelect.value}"]`);
    const svg = template.content.firstElementChild.cloneNode(true);
    panel.querySelector(".stage").replaceChildren(svg);
    [board, choices] = [new Board(svg), JSON.parse(template.dataset.choices)];
    parkedSlider.max = board.diskCount - 1;
    showChoice();
  }

  function showChoice() {
    const sumPhases = ([there, across, back]) => there + across + back;
    const [count, phases] = [parkedSlider.valueAsNumber, choices[parkedSlider.value]];
    const isBest = sumPhases(phases) === Math.min(...choices.map(sumPhases));
    board.show("B".repeat(count).padEnd(board.diskCount, "A"));
    getElement("parking-sum").textContent = I18n.formatMessage("parking_sum", {
      disks: I18n.formatCount(count, "disk"),
      sum: phases.map(I18n.formatInteger).join(" + "),
      moves: I18n.formatCount(sumPhases(phases), "move"),
    });
    getElement("parking-verdict").textContent = I18n.formatMessage(
      isBest ? "parks_best" : "parks_worse",
    );
    getElement("parking-verdict").classList.toggle("best", isBest);
  }

  diskSelect.addEventListener("change", loadTower);
  parkedSlider.addEventListener("input", showChoice);
  loadTower();
})();
