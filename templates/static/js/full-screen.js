// Toggles full screen for a panel, with its full_screen_button() or F. Requires shortcuts.js and
// full-screen.css. Without the Fullscreen API (iPhone), the panel fills the window instead.

globalThis.enableFullScreen = (panel) => {
  const button = panel.querySelector("[data-leave]");
  const [enterLabel, exitLabel] = [button.textContent, button.dataset.leave];

  function updatePanel(isFullScreen) {
    panel.classList.toggle("full-screen", isFullScreen);
    button.textContent = isFullScreen ? exitLabel : enterLabel;
    if (isFullScreen && !panel.contains(document.activeElement)) panel.focus();
  }

  function setFullScreen(isFullScreen) {
    updatePanel(isFullScreen);
    if (isFullScreen) panel.requestFullscreen?.().catch(() => updatePanel(true));
    else if (document.fullscreenElement) document.exitFullscreen();
  }

  const toggleFullScreen = () =>
    setFullScreen(!panel.hidden && !panel.classList.contains("full-screen"));
  button.addEventListener("click", toggleFullScreen);
  panel.addEventListener("fullscreenchange", () =>
    updatePanel(document.fullscreenElement === panel),
  );
  Shortcuts.bind({ f: toggleFullScreen, escape: () => setFullScreen(false) });
  Shortcuts.keepFocusOn(panel);
};
