// Keyboard shortcuts that do not override the keys of the browser or of a focused control.

globalThis.Shortcuts = (() => {
  const TEXT_INPUT_SELECTOR = "textarea, [contenteditable], input:not([type=range])";
  const NATIVE_KEYS_BY_SELECTOR = {
    "button, summary, a": [" ", "Enter"],
    select: [" ", "Enter", "Home", "End"],
    "select, input[type=range], pre, .scrolls": ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"],
  };

  function isHandledNatively({ target, key, altKey, ctrlKey, metaKey }) {
    if (altKey || ctrlKey || metaKey || target.matches(TEXT_INPUT_SELECTOR)) return true;
    return Object.entries(NATIVE_KEYS_BY_SELECTOR).some(
      ([selector, keys]) => keys.includes(key) && target.matches(selector),
    );
  }

  /** `actions` maps lowercase key names to handlers. Only arrow keys auto-repeat. */
  function bind(actions, eventTarget = document) {
    eventTarget.addEventListener("keydown", (event) => {
      const key = event.key?.toLowerCase();
      if (!actions[key] || isHandledNatively(event)) return;
      event.preventDefault();
      if (!event.repeat || key.startsWith("arrow")) actions[key]();
    });
  }

  /** After a click on a control, focus `panel`, so that Space does not activate it again. */
  function keepFocusOn(panel) {
    let isUsingPointer = false;
    const focusPanel = () => isUsingPointer && panel.focus({ preventScroll: true });
    panel.tabIndex = -1;
    addEventListener("pointerdown", () => (isUsingPointer = true));
    addEventListener("keydown", () => (isUsingPointer = false));
    panel.addEventListener("click", ({ target }) => target.closest("button") && focusPanel());
    panel.addEventListener("change", ({ target }) => target.matches("select") && focusPanel());
  }

  return { bind, keepFocusOn };
})();
