// Adapt mode of a key page. The worksheet is the key with its answers hidden, so the two always
// have the same numbering, text and marks.

(() => {
  const root = document.documentElement;
  const { getElement, selectAll } = Dom;
  const sheets = selectAll("main > .sheet");
  const getQuestions = (sheet) => selectAll(":scope > .question", sheet);
  const excludedIndexes = new Set();
  let hasUnsavedChanges = false;

  function renumberQuestions(sheet) {
    let [number, excludedMarks] = [0, 0];
    getQuestions(sheet).forEach((question, index) => {
      const isExcluded = question.classList.toggle("left-out", excludedIndexes.has(index));
      question.querySelector(".include input").checked = !isExcluded;
      question.querySelector(".question-number").textContent = isExcluded ? "–" : ++number;
      if (isExcluded) excludedMarks += Number(question.dataset.marks ?? 0);
    });
    const total = sheet.querySelector(".total-marks");
    if (!total) return;
    total.dataset.full ??= total.textContent;
    total.textContent = total.dataset.full - excludedMarks;
  }

  /** Flag text such as "see question 3", which the teacher must update after renumbering. */
  function flagReferences() {
    const keywords = I18n.getMessages()
      .question_words.toLowerCase()
      .split(/\s*,\s*/);
    const hasReference = (text) =>
      keywords.some((name) => text.includes(name)) || /\bq ?\d/.test(text);
    for (const span of document.querySelectorAll(".words")) {
      const needsReview = excludedIndexes.size > 0 && hasReference(span.textContent.toLowerCase());
      if (needsReview) span.dataset.doubt = I18n.formatMessage("check_reference");
      else delete span.dataset.doubt;
    }
  }

  function setQuestionIncluded(index, isIncluded) {
    excludedIndexes[isIncluded ? "delete" : "add"](index);
    hasUnsavedChanges = true;
    sheets.forEach(renumberQuestions);
    flagReferences();
    const count = getQuestions(sheets[0]).length;
    const messageKey = excludedIndexes.size ? "renumbered" : "included";
    getElement("adapt-says").textContent = I18n.formatMessage(messageKey, {
      kept: count - excludedIndexes.size,
      count,
    });
  }

  function addIncludeCheckbox(question, index) {
    const label = Dom.cloneTemplate("include-question");
    const checkbox = label.querySelector("input");
    const title = question.querySelector("h2").textContent.replace(/^\d+ /, "");
    checkbox.ariaLabel = I18n.formatMessage("include", { title });
    checkbox.addEventListener("change", () => setQuestionIncluded(index, checkbox.checked));
    question.prepend(label);
  }

  function startAdapting() {
    for (const sheet of sheets) {
      // Move the closing notes out of the last question, so that excluding it keeps them.
      sheet.append(...sheet.querySelectorAll(".question:last-child > :is(.note, .self-check)"));
      getQuestions(sheet).forEach(addIncludeCheckbox);
    }
    enableTextEditing(sheets, () => (hasUnsavedChanges = true));
    root.classList.add("adapting");
    getElement("adapt-panel").hidden = false;
    // If the button remained, the browser would move the focus to it after loading #adapt.
    getElement("adapt").remove();
    getElement("school-name").focus();
    getElement("school-name").select();
  }

  function discardChanges() {
    if (hasUnsavedChanges && !confirm(I18n.formatMessage("discard"))) return;
    hasUnsavedChanges = false;
    AnswerVisibility.saveState();
    UrlState.flush();
    location.reload();
  }

  function printSheet(includeAnswers) {
    AnswerVisibility.setVisible(includeAnswers);
    print();
  }

  getElement("adapt").addEventListener("click", startAdapting);
  getElement("stop-adapting").addEventListener("click", discardChanges);
  getElement("print-worksheet").addEventListener("click", () => printSheet(false));
  getElement("print-key").addEventListener("click", () => printSheet(true));
  getElement("school-name").addEventListener("input", ({ target }) => {
    const header = getElement("page-header");
    header.textContent = [header.dataset.site, target.value.trim()].filter(Boolean).join(" · ");
    hasUnsavedChanges = true;
  });
  addEventListener("beforeunload", (event) => hasUnsavedChanges && event.preventDefault());
  if (location.hash === "#adapt") startAdapting();
})();
