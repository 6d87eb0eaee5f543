// Turns the blanks, lines, cells and boxes of a worksheet into controls, so that a sheet's source
// needs no markup for them. A field is { element, getValue, setValue }, and "" is its empty value.
// Controls depend only on what the printed sheet shows, so they reveal no answer.

globalThis.Fields = (() => {
  const { createElement, selectAll } = Dom;
  // A box or a leader that is plain text, such as underscores in a program.
  const TYPED_PLACEHOLDER = /([☐□]|_{3,}|\.{5,}|…{2,})/;
  const isEmpty = (element) => !element.textContent.trim() && !element.querySelector(":not(br)");

  function createTextField(element, label, isMultiline = false) {
    Dom.makeEditable(element, label).classList.add("entry");
    Object.assign(element, { spellcheck: false, ariaMultiLine: isMultiline });
    const getValue = () => element.innerText.trimEnd();
    const updateClass = () => element.classList.toggle("filled", getValue() !== "");
    element.addEventListener("input", updateClass);
    function setValue(text) {
      element.textContent = text;
      updateClass();
    }
    return { element, getValue, setValue };
  }

  /** Append a text field to `parent`, which passes its clicks on. */
  function appendTextField(parent, label, isMultiline) {
    const element = parent.appendChild(createElement("span"));
    parent.addEventListener("click", ({ target }) => target.closest(".entry") || element.focus());
    return createTextField(element, label, isMultiline);
  }

  function upgradeBlank(blank, label) {
    blank.style.setProperty("--width", blank.style.width || "4em");
    blank.autocapitalize = "off";
    return createTextField(blank, label);
  }

  function upgradeLines(lines, label) {
    lines.style.setProperty("--line-count", lines.children.length);
    return appendTextField(lines, label, true);
  }

  function upgradeCell(cell, label) {
    const { rows } = cell.closest("table");
    const headings = [rows[0].cells[cell.cellIndex], cell.parentElement.cells[0]];
    const context = headings.map((heading) => heading?.textContent.trim()).filter(Boolean);
    cell.replaceChildren();
    return appendTextField(cell, [label, ...context].join(", "));
  }

  function upgradeCheckbox(checkbox) {
    checkbox.disabled = false;
    return {
      element: checkbox,
      getValue: () => (checkbox.checked === checkbox.defaultChecked ? "" : "x"),
      setValue: (value) => (checkbox.checked = Boolean(value) !== checkbox.defaultChecked),
    };
  }

  function upgradeTickBox(box, label) {
    const choice = box.closest(".choice");
    const ariaLabel = choice ? `${label}, ${choice.textContent}` : label;
    const checkbox = box.appendChild(createElement("input", { type: "checkbox", ariaLabel }));
    choice?.addEventListener("click", ({ target }) => target === checkbox || checkbox.click());
    return upgradeCheckbox(checkbox);
  }

  /** Wrap each TYPED_PLACEHOLDER in an element that looks the same. */
  function wrapPlaceholders(sheet) {
    for (const node of Dom.getTextNodes(sheet)) {
      const parts = node.data.split(TYPED_PLACEHOLDER);
      if (parts.length === 1 || node.parentElement.closest("svg, math, script, style")) continue;
      const wrapPlaceholder = (text) => {
        const span = createElement("span", { className: text.length > 1 ? "leader" : "text-box" });
        span.dataset.text = text;
        return span;
      };
      node.replaceWith(...parts.map((text, index) => (index % 2 ? wrapPlaceholder(text) : text)));
    }
  }

  /** Cover `picture`, which is an image or an empty box, with an SVG to draw on. Return the SVG. */
  function addDrawingLayer(picture) {
    const layer = Dom.cloneTemplate("drawing-layer");
    const width = picture.style.width || picture.getAttribute("width");
    if (width?.endsWith("%")) [layer.style.width, picture.style.width] = [width, "100%"];
    picture.replaceWith(layer);
    layer.prepend(picture);
    return layer.lastElementChild;
  }

  function upgradeDrawing(picture, label) {
    const svg = picture.matches("svg[role=img][viewBox]") ? picture : addDrawingLayer(picture);
    const tools = Dom.cloneTemplate("drawing-tools");
    (svg.closest(".drawing-layer") ?? svg.closest("figure")?.lastElementChild ?? svg).after(tools);
    const textLabel = I18n.formatMessage("typed_drawing", { label });
    return [
      enablePen(svg, tools.querySelector("button")),
      createTextField(tools.querySelector("span"), textLabel, true),
    ];
  }

  const upgradeNameField = (line) => appendTextField(line, line.firstChild.textContent.trim());
  const ifEmpty = (upgrade) => (element, label) =>
    isEmpty(element) ? upgrade(element, label) : [];
  const UPGRADES = Object.entries({
    ".name-and-date .field": upgradeNameField,
    ".blank, .leader": ifEmpty(upgradeBlank),
    ".lines": upgradeLines,
    td: ifEmpty(upgradeCell),
    ".tick, .text-box": ifEmpty(upgradeTickBox),
    "input[type=checkbox]": upgradeCheckbox,
    "svg.board:not(:has(.disk)), :is(.to-draw, .to-plot) svg[role=img]": upgradeDrawing,
    // A school's image may be a grid or a diagram to complete, unless it stands within text.
    ".question img:not(a *, td *), .question div[style*=height]:empty": (picture, label) =>
      picture.matches("p > *") && picture.parentElement.textContent.trim()
        ? []
        : upgradeDrawing(picture, label),
  });
  // A question with no other field is answered on its pictures. Captioned ones are illustrations.
  const PICTURE_UPGRADES = [
    ["svg:not([aria-hidden], svg *, figure:has(figcaption) *)", upgradeDrawing],
  ];

  /** Return the fields within `elements`, in document order. Question 0 is the top of the sheet. */
  function upgradeQuestion(elements, question, upgrades = UPGRADES) {
    const fields = [];
    let number = 1;
    for (const element of elements.flatMap((parent) => [parent, ...selectAll("*", parent)])) {
      const [, upgrade] = upgrades.find(([selector]) => element.matches(selector)) ?? [];
      if (!upgrade) continue;
      const label = I18n.formatMessage(question ? "answer" : "opening_answer", {
        question,
        number,
      });
      const newFields = [upgrade(element, label)].flat();
      fields.push(...newFields);
      if (newFields.length) number++;
    }
    const hasNoAnswerSpace = question && !fields.length && upgrades === UPGRADES;
    return hasNoAnswerSpace ? upgradeQuestion(elements, question, PICTURE_UPGRADES) : fields;
  }

  /** Return [key, field] pairs. The key "B-2.3" is the third field of question 2 in version B. */
  function upgradeSheet(sheet) {
    wrapPlaceholders(sheet);
    const prefix = sheet.dataset.version ? `${sheet.dataset.version}-` : "";
    const questions = selectAll(":scope > .question", sheet).map((question) => [question]);
    return [selectAll(":scope > :not(.question)", sheet), ...questions].flatMap(
      (elements, question) =>
        upgradeQuestion(elements, question).map((field, index) => [
          `${prefix}${question}.${index + 1}`,
          field,
        ]),
    );
  }

  return { upgradeSheet };
})();
