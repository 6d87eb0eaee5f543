// Injected into each page by `serve`. Shows build progress and errors, and reloads after an edit.

(() => {
  // A draft lacks what the PDFs will provide, such as their page counts.
  const [buildId, isDraft] = new URL(document.currentScript.src).hash.slice(1).split(",");
  const progressBanner = createBanner(
    "status",
    "inset: auto 0 0 auto; background: #1d4f91; pointer-events: none",
  );
  const errorBanner = createBanner("alert", "inset: auto 0 0; background: #8c1d13");

  function createBanner(role, style) {
    const node = document.createElement("pre");
    node.role = role;
    node.style =
      "position: fixed; z-index: 9; margin: 0; padding: 1em; color: #fff; " +
      `white-space: pre-wrap; ${style}`;
    return node;
  }

  function setBannerText(node, text) {
    if (!text) node.remove();
    else if (!node.isConnected || node.textContent !== text) {
      node.textContent = text;
      document.body.append(node);
    }
  }

  async function showBuildState(state) {
    const isOutdated = state.build_id !== buildId;
    const isComplete = !state.is_building && !state.errors.length;
    // If this page no longer builds, its previous version stays on screen under the error.
    if (isOutdated || (isDraft && isComplete)) {
      const response = await fetch(location.href, { method: "HEAD" });
      if (response.status !== 503) return location.reload();
    }
    const heading = `The build failed${isOutdated ? ", so this page is out of date" : ""}.`;
    setBannerText(errorBanner, state.errors.length && [heading, ...state.errors].join("\n"));
    setBannerText(progressBanner, state.is_building && "Building…");
  }

  async function pollBuildState(signal) {
    let version = "";
    while (!signal.aborted) {
      try {
        const state = await (await fetch(`/.preview/state?${version}`, { signal })).json();
        await showBuildState(state);
        version = state.version;
      } catch {
        // The server is often restarted.
        await new Promise((resolve) => setTimeout(resolve, 300));
      }
    }
  }

  // A browser opens only six connections to a server, so hidden tabs must not hold one each.
  let polling;
  function restartPolling() {
    polling?.abort();
    polling = new AbortController();
    if (!document.hidden) pollBuildState(polling.signal);
  }
  document.addEventListener("visibilitychange", restartPolling);
  restartPolling();
})();
