// Entry point of a worksheet's page: keeps a pupil's work in the URL fragment, as "1.2=seven&…".

(() => {
  // Some browsers and mail programs truncate longer URLs.
  const MAX_LINK_LENGTH = 30_000;
  const { getElement, selectAll } = Dom;
  const sheets = selectAll("main > .sheet");
  const fields = new Map(sheets.flatMap(Fields.upgradeSheet));
  const [status, linkInput] = ["work-says", "work-link"].map(getElement);
  // Keeps the keys that match no field too, since the sheet may have changed since the link was made.
  let work = new URLSearchParams();

  function showStatus(messageKey) {
    status.textContent = messageKey ? I18n.formatMessage(messageKey) : "";
    linkInput.hidden = true;
  }

  function markUsedSheets() {
    for (const sheet of sheets)
      sheet.classList.toggle("has-work", sheet.matches(":has(.filled, :checked:not([checked]))"));
  }

  function saveField({ target }) {
    const [key, field] = [...fields].find(([, { element }]) => element === target) ?? [];
    if (!field) return;
    if (field.getValue()) work.set(key, field.getValue());
    else work.delete(key);
    markUsedSheets();
    showStatus(work.toString().length > MAX_LINK_LENGTH && "too_long");
    UrlState.replace(work.toString());
  }

  /** List the answers that have no field, so that whoever marks the work still sees them. */
  function showUnmatchedAnswers() {
    const items = [...work]
      .filter(([key]) => !fields.has(key))
      .map(([key, value]) => Dom.createElement("li", {}, `${key}: ${value}`));
    getElement("unmatched-answers").hidden = !items.length;
    getElement("unmatched-answers")
      .querySelector("ul")
      .replaceChildren(...items);
  }

  function restoreWork(state) {
    // A link within the page, such as a footnote's, must not discard the work.
    const isAnchor = state && !state.includes("=");
    if (isAnchor && work.size) return UrlState.replace(work.toString());
    work = new URLSearchParams(isAnchor ? "" : state);
    for (const [key, field] of fields) field.setValue(work.get(key) ?? "");
    markUsedSheets();
    showUnmatchedAnswers();
    showStatus();
    if (!sheets[0]?.matches(".has-work")) document.querySelector(".has-work")?.scrollIntoView();
  }

  async function copyLink() {
    UrlState.flush();
    // Apps that detect links in text would drop final punctuation.
    const link = location.href.replace(/[.*_-]$/, (last) => `%${last.charCodeAt(0).toString(16)}`);
    try {
      await navigator.clipboard.writeText(link);
      showStatus(link.length > MAX_LINK_LENGTH ? "too_long" : "copied");
    } catch {
      // The Clipboard API is unavailable over plain HTTP.
      showStatus("copy_by_hand");
      Object.assign(linkInput, { hidden: false, value: link }).select();
    }
  }

  function clearWork() {
    if (!work.size) return;
    UrlState.flush();
    UrlState.push("");
    restoreWork("");
    showStatus("cleared");
  }

  /** Enter moves on from a one-line field. */
  function focusNextField(event) {
    const { key, target, isComposing } = event;
    if (key !== "Enter" || isComposing || target.ariaMultiLine !== "false") return;
    event.preventDefault();
    const entries = selectAll(".entry");
    entries[entries.indexOf(target) + 1]?.focus();
  }

  for (const sheet of sheets) {
    sheet.addEventListener("input", saveField);
    sheet.addEventListener("keydown", focusNextField);
  }
  getElement("copy-work").addEventListener("click", copyLink);
  getElement("print-work").addEventListener("click", () => print());
  getElement("clear-work").addEventListener("click", clearWork);
  UrlState.subscribe(restoreWork);
})();
