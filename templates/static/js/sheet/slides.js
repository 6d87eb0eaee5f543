// Splits the sheets of a key page into slides, and renders each at the largest font size that fits.

globalThis.Slides = (() => {
  const MIN_PICTURE_SCALE = 0.7;
  const { createElement, selectAll } = Dom;
  const frame = Dom.getElement("slide-frame");
  const selectChildren = (parent, selector) => selectAll(`:scope > ${selector}`, parent);

  /** Font sizes in pixels. A question is split when it would need less than `readable`. */
  function getFontSizes() {
    const unit = Math.min(innerHeight, innerWidth * 0.75) / 100;
    return { max: Math.max(18, 5.5 * unit), readable: 3.2 * unit, min: 14 };
  }

  function tryFontSize(size, pictureScale) {
    frame.style.fontSize = `${size}px`;
    frame.style.setProperty("--picture-scale", pictureScale);
    return frame.scrollHeight <= frame.clientHeight && frame.scrollWidth <= frame.clientWidth;
  }

  /** Pictures shrink before the type becomes smaller than `readable`. */
  function fitFontSize() {
    let [{ max: size, readable, min }, pictureScale] = [getFontSizes(), 1];
    while (!tryFontSize(size, pictureScale) && size > min) {
      if (size > readable) size = Math.max(0.96 * size, readable);
      else if (pictureScale > MIN_PICTURE_SCALE) pictureScale -= 0.05;
      else size *= 0.96;
    }
    // If the slide overflows at the minimum size, as on a phone, make it keyboard-scrollable.
    frame.tabIndex = tryFontSize(size, pictureScale) ? -1 : 0;
  }

  function render({ className, version, heading, listing, blocks }) {
    const nodes = [heading, listing, ...blocks].filter(Boolean).map((node) => node.cloneNode(true));
    const body = createElement("div", { className: "question" }, ...nodes);
    if (listing) nodes[1].classList.add("repeated");
    for (const node of selectAll("[id], [tabindex], [contenteditable]", body)) {
      if (node.matches(".words")) node.replaceWith(...node.childNodes);
      else for (const name of ["id", "tabindex"]) node.removeAttribute(name);
    }
    if (version && !heading.querySelector(".version")) {
      const label = I18n.formatMessage("version_label", { version });
      body.prepend(createElement("b", { className: "version version-label" }, label));
    }
    frame.replaceChildren(createElement("div", { className }, body));
    frame.scrollTo(0, 0);
  }

  const isListing = (block) => block.matches("pre, :not(.overlay, .answer):has(> pre)");

  /**
   * Return the program that `blocks` ask about, unless they have their own. It is the last of
   * `earlierBlocks`, if that opens the sheet, is in the same question, or has a name that they quote.
   */
  function findListing(blocks, earlierBlocks) {
    const listing = earlierBlocks.findLast(isListing);
    if (!listing || !blocks.length || blocks.some(isListing)) return null;
    const getNames = ({ textContent }) => textContent.match(/\p{L}\w+/gu) ?? [];
    const quotedNames = blocks.flatMap((block) => selectAll("code", block)).flatMap(getNames);
    const isAskedAbout =
      listing.parentElement.contains(blocks[0]) ||
      getNames(listing).some((name) => quotedNames.includes(name));
    return isAskedAbout ? listing : null;
  }

  /** Group the `blocks` that must share a slide, such as a prompt and its answer area. */
  function groupBlocks(blocks) {
    const groups = [];
    for (const block of blocks) {
      const last = groups.at(-1)?.at(-1);
      const belongsToPrevious = block.matches(".marks, .overlay, .lines, .answer, .other-ways");
      const followsPrompt = last?.matches("h3, p:not(:has(.answer))") || (last && isListing(last));
      if (last && (belongsToPrevious || followsPrompt)) groups.at(-1).push(block);
      else groups.push([block]);
    }
    return groups;
  }

  /** Split `slide` into parts that fit. `sheetBlocks` are the blocks of every slide, in order. */
  function splitSlide(slide, sheetBlocks) {
    const createPart = (blocks) => {
      const earlierBlocks = sheetBlocks.slice(0, sheetBlocks.indexOf(blocks[0]));
      return { ...slide, blocks, listing: findListing(blocks, earlierBlocks) };
    };
    const [firstGroup = [], ...groups] = groupBlocks(slide.blocks);
    const parts = [firstGroup];
    for (const group of groups) {
      render(createPart([...parts.at(-1), ...group]));
      if (tryFontSize(getFontSizes().readable, 1)) parts.at(-1).push(...group);
      else parts.push(group);
    }
    return parts.map((blocks, index) => {
      const part = I18n.formatMessage("part", { name: slide.name, part: index + 1 });
      return { ...createPart(blocks), name: parts.length > 1 ? part : slide.name };
    });
  }

  /** A quiz first runs through `slides` with no answers, and then again with them. */
  function postponeAnswers(slides, divider) {
    const answerSlides = slides
      .filter(({ blocks }) => blocks.some((block) => block.matches(".answer, :has(.answer)")))
      .map((slide) => ({ ...slide, name: I18n.formatMessage("answer", slide) }));
    return [...slides.map((slide) => ({ ...slide, canReveal: false })), divider, ...answerSlides];
  }

  function createSheetSlides(sheet) {
    const { version } = sheet.dataset;
    const createSlide = (messageKey, values, heading, blocks) => {
      const baseName = I18n.formatMessage(messageKey, values);
      const name = version ? I18n.formatMessage("version", { version, name: baseName }) : baseName;
      return { name, className: sheet.className, version, heading, blocks, canReveal: true };
    };
    const title = sheet.querySelector("h1");
    const rules = [...selectAll(".aim", sheet), ...selectChildren(sheet, ".rules")];
    if (!sheet.querySelector(":scope > .rules .rule-pictures"))
      rules.push(Dom.cloneTemplate("slide-rules"));
    const intro = selectChildren(sheet, ":not(.sheet-head, .rules, .question, .note, .self-check)");
    const slides = selectChildren(sheet, ".question:not(.left-out)").map(
      (question, index, { length }) => {
        const [heading, ...blocks] = selectChildren(question, ":not(.include, .note)");
        return createSlide("question", { number: index + 1, count: length }, heading, blocks);
      },
    );
    if (intro.length) slides.unshift(createSlide("introduction", {}, title, intro));
    const sheetBlocks = slides.flatMap(({ blocks }) => blocks);
    const parts = slides.flatMap((slide) => splitSlide(slide, sheetBlocks));
    const isQuiz = version || sheet.querySelector("[data-marks]");
    const dividerHeading = createElement("h2", {}, I18n.formatMessage("answers"));
    const divider = createSlide("answers", {}, dividerHeading, []);
    return [
      createSlide("rules", {}, title, rules),
      ...(isQuiz ? postponeAnswers(parts, divider) : parts),
    ];
  }

  /** Return the slides of every version, including edits. The frame must be visible. */
  const createAll = () => selectAll("main > .sheet").flatMap(createSheetSlides);

  return { createAll, render, fitFontSize };
})();
