// Applies Adapt's settings for one pupil's copy. pupil-copy.css does the layout.

(() => {
  const root = document.documentElement;
  const settings = Dom.getElement("pupil-copy");
  // From this size, in points, a row of pictures or cells no longer fits across the page.
  const SINGLE_COLUMN_SIZE = 16;

  function applySettings() {
    const { size, spacing, tint, version } = settings.elements;
    root.style.setProperty("--type-size", size.value && `${size.value}pt`);
    root.style.setProperty("--tint", tint.value);
    root.classList.toggle("resized", Boolean(size.value));
    root.classList.toggle("single-column", size.value >= SINGLE_COLUMN_SIZE);
    root.classList.toggle("widely-spaced", spacing.checked);
    root.classList.toggle("tinted", Boolean(tint.value));
    for (const sheet of Dom.selectAll("main > .sheet")) {
      const isOtherVersion = Boolean(version?.value) && sheet.dataset.version !== version.value;
      sheet.classList.toggle("other-version", isOtherVersion);
    }
  }

  settings.elements.spacing.checked = false; // Firefox restores it after a reload.
  settings.addEventListener("change", applySettings);
})();
