// Shows or hides the answers of a key page. Once hidden, they stay hidden across reloads and history
// navigation, because the page may be on a projector. sheet.html reads the fragment before painting.

globalThis.AnswerVisibility = (() => {
  const HIDDEN_STATE = "no-answers";
  const root = document.documentElement;
  const checkbox = Dom.getElement("show-answers");
  const areAnswersHidden = () => root.matches(".for-pupils");

  const saveState = () => UrlState.replace(areAnswersHidden() ? HIDDEN_STATE : "");

  function setVisible(areVisible) {
    checkbox.checked = areVisible;
    root.classList.toggle("for-pupils", !areVisible);
    if (!root.matches(".presenting")) saveState();
  }

  checkbox.addEventListener("change", () => setVisible(checkbox.checked));
  // On back navigation the browser restores the checkbox, which may then contradict the page.
  addEventListener("pageshow", () => (checkbox.checked = !areAnswersHidden()));
  UrlState.subscribe((state) => {
    const isPresenting = /^present(=|$)/.test(state);
    if (!isPresenting && (state === HIDDEN_STATE || areAnswersHidden())) setVisible(false);
  });

  return { setVisible, saveState };
})();
