// Makes the text of a key page editable. Each text run is a separate plain-text span, so no
// keystroke can delete a blank or move an answer into the worksheet.

globalThis.enableTextEditing = (sheets, onChange) => {
  const READ_ONLY_SELECTOR =
    "svg, math, .mat, .include, .name-and-date, .version, .question-number, .worth, .tick";
  const INLINE_STYLE_SELECTOR =
    ":is(b, strong, i, em, sub, sup, code, br):not([class], :has([class]))";
  const isInlineText = (node) => node instanceof Text || node.matches?.(INLINE_STYLE_SELECTOR);

  /** Wrap each text run in `element` in an editable span, and return the spans. */
  function wrapTextRuns(element) {
    if (element.matches(READ_ONLY_SELECTOR)) return [];
    const runs = [[]];
    const nestedSpans = [];
    for (const node of [...element.childNodes]) {
      if (isInlineText(node)) runs.at(-1).push(node);
      else runs.push([]);
      if (node instanceof Element && !isInlineText(node)) nestedSpans.push(...wrapTextRuns(node));
    }
    const nonEmptyRuns = runs.filter((run) => run.some((node) => node.textContent.trim()));
    return [...nonEmptyRuns.map(createEditableSpan), ...nestedSpans];
  }

  function createEditableSpan(run) {
    const span = Dom.createElement("span", { className: "words" });
    Dom.makeEditable(span, I18n.formatMessage("words"));
    run[0].before(span);
    span.append(...run);
    if (span.closest("pre")) return span;
    collapseWhitespace(span);
    moveEdgeSpacesOutside(span);
    return span;
  }

  /** Otherwise replacement text would touch the adjacent blank or number. */
  function moveEdgeSpacesOutside(span) {
    const { firstChild: first, lastChild: last } = span;
    if (first.data?.startsWith(" ")) {
      first.deleteData(0, 1);
      span.before(" ");
    }
    if (last.data?.endsWith(" ")) {
      last.deleteData(last.length - 1, 1);
      span.after(" ");
    }
  }

  /** Editable text preserves whitespace, so remove the line breaks of the HTML source. */
  function collapseWhitespace(span) {
    for (const text of Dom.getTextNodes(span)) {
      const isFirst = text.previousSibling?.nodeName === "BR";
      text.data = text.data.replace(/[ \t\n]+/g, (_, offset) =>
        isFirst && offset === 0 ? "" : " ",
      );
    }
  }

  /**
   * Spans with equal keys are edited together: text that versions share, or a sentence starter,
   * which appears both on the pupil's line and before the answer.
   */
  function getSyncKey(span, spans, part, partHtml) {
    const text = span.textContent;
    if (span.matches(".starter > *, .lines > * > *")) {
      const answerAreas = Dom.selectAll(".overlay", part);
      return ["starter", answerAreas.indexOf(span.closest(".overlay")), text];
    }
    const occurrenceIndex = spans.filter((other) => other.textContent === text).indexOf(span);
    // Equal answers or numbers may be a coincidence, unless the whole question is the same.
    const isSharedSentence =
      !span.closest("td, .blank, .answer:not(.marks > *)") && /\p{L}{2}/u.test(text);
    return [occurrenceIndex, text, isSharedSentence ? "" : partIds.get(partHtml)];
  }

  const syncKeys = new Map();
  const partIds = new Map(); // by the HTML of a question, or of another child of a sheet
  for (const sheet of sheets) {
    [...sheet.children].forEach((part, partIndex) => {
      const partHtml = part.innerHTML;
      if (!partIds.has(partHtml)) partIds.set(partHtml, partIds.size);
      const spans = wrapTextRuns(part);
      for (const span of spans)
        syncKeys.set(span, [partIndex, ...getSyncKey(span, spans, part, partHtml)].join());
    });
    sheet.addEventListener("input", ({ target }) => {
      if (!syncKeys.has(target)) return;
      for (const [otherSpan, syncKey] of syncKeys) {
        if (otherSpan === target || syncKey !== syncKeys.get(target)) continue;
        otherSpan.replaceChildren(...target.cloneNode(true).childNodes);
      }
      onChange();
    });
  }
};
