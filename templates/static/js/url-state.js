// Stores a page's state in the URL fragment.

globalThis.UrlState = (() => {
  // Safari throws after 100 history updates in ten seconds, so those past MAX_UPDATES are debounced.
  const [MAX_UPDATES, WINDOW_MS, DEBOUNCE_MS] = [75, 10_000, 400];
  let recentUpdateCount = 0;
  let debounceTimer = null;
  let pendingState = null;

  function cancelPendingUpdate() {
    clearTimeout(debounceTimer);
    pendingState = null;
  }

  function updateHistory(state, method) {
    cancelPendingUpdate();
    recentUpdateCount++;
    setTimeout(() => recentUpdateCount--, WINDOW_MS);
    history[method](null, "", `#${state}`);
  }

  /** Apply a debounced update now. */
  function flush() {
    if (pendingState !== null) updateHistory(pendingState, "replaceState");
  }

  function replace(state) {
    cancelPendingUpdate();
    pendingState = state;
    if (recentUpdateCount < MAX_UPDATES) flush();
    else debounceTimer = setTimeout(flush, DEBOUNCE_MS);
  }

  /** Add a history entry, so that Back restores the current state. */
  const push = (state) => updateHistory(state, "pushState");

  /** Call `listener` with the state, immediately and on every hashchange event. */
  function subscribe(listener) {
    const notifyListener = () => {
      cancelPendingUpdate();
      listener(location.hash.slice(1));
    };
    addEventListener("hashchange", notifyListener);
    notifyListener();
  }

  // These precede a reload. "beforeunload" is too late, as the browser has already read the URL.
  addEventListener("blur", flush);
  addEventListener("keydown", ({ key }) => ["F5", "Control", "Meta"].includes(key) && flush());

  return { replace, push, flush, subscribe };
})();
