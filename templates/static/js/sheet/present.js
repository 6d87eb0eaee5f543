// Present mode of a key page. The URL fragment selects the slide: #present, #present=2 and so on.

(() => {
  const root = document.documentElement;
  const [panel, frame, backButton, nextButton, slideSelect, status, startButton] = [
    "present",
    "slide-frame",
    "slide-back",
    "slide-on",
    "slide-choice",
    "slide-says",
    "start-presenting",
  ].map(Dom.getElement);
  const MIN_SWIPE_DISTANCE = 60; // pixels
  let slides = [];
  let slideIndex = 0;

  const getAnswers = () => [...frame.querySelectorAll(".answer")];
  const hasHiddenAnswers = () =>
    slides[slideIndex]?.canReveal && !frame.matches(".revealed") && getAnswers().length > 0;

  function setAnswersVisible(areVisible) {
    frame.classList.toggle("revealed", areVisible);
    nextButton.textContent = I18n.formatMessage(hasHiddenAnswers() ? "reveal" : "next");
    nextButton.ariaDisabled = !hasHiddenAnswers() && slideIndex === slides.length - 1;
    backButton.ariaDisabled = !areVisible && slideIndex === 0;
    const heading = getSpokenText(frame.querySelector("h1, h2"));
    status.textContent = areVisible ? describeAnswers() : `${slides[slideIndex].name}. ${heading}`;
  }

  /** A formula gives its alternative text, since its own would run 2ⁿ together as 2n. */
  function getSpokenText(element) {
    if (!element.querySelector("math")) return element.innerText;
    const copy = element.cloneNode(true);
    for (const formula of copy.querySelectorAll("math")) {
      formula.replaceWith(formula.getAttribute("alttext"));
    }
    return copy.textContent;
  }

  /** For screen readers: an image gives its aria-label, and a tick the text of its choice. */
  function describeAnswers() {
    const getAccessibleText = (answer) =>
      answer.querySelector("[role=img]")?.ariaLabel ??
      getSpokenText(answer.closest(".choice") ?? answer);
    return `${I18n.formatMessage("revealed")} ${getAnswers().map(getAccessibleText).join("; ")}`;
  }

  function showSlide(index) {
    if (!slides.length) return; // The fonts are still loading.
    slideIndex = Math.max(0, Math.min(index, slides.length - 1));
    slideSelect.selectedIndex = slideIndex;
    Slides.render(slides[slideIndex]);
    setAnswersVisible(false);
    Slides.fitFontSize();
    if (!panel.contains(document.activeElement)) panel.focus();
    UrlState.replace(slideIndex ? `present=${slideIndex + 1}` : "present");
  }

  function stepForward() {
    if (hasHiddenAnswers()) setAnswersVisible(true);
    else if (slideIndex < slides.length - 1) showSlide(slideIndex + 1);
  }

  const stepBack = () =>
    frame.matches(".revealed") ? setAnswersVisible(false) : showSlide(slideIndex - 1);

  async function startPresentation(index) {
    root.classList.add("presenting");
    AnswerVisibility.setVisible(false);
    panel.hidden = false;
    panel.focus();
    // Slides are measured, so the web fonts must be loaded first.
    await Promise.allSettled([...document.fonts].map((font) => font.load()));
    if (panel.hidden) return;
    slides = Slides.createAll();
    slideSelect.replaceChildren(...slides.map(({ name }) => new Option(name)));
    showSlide(index);
  }

  function stopPresentation() {
    if (panel.hidden) return;
    if (panel.matches(".full-screen")) document.getElementById("full-screen").click();
    panel.hidden = true;
    frame.replaceChildren();
    root.classList.remove("presenting");
    AnswerVisibility.saveState();
    startButton.focus();
  }

  function enableSwipes() {
    let origin;
    frame.addEventListener("pointerdown", (event) => (origin = event.clientX));
    frame.addEventListener("pointerup", ({ clientX, pointerType }) => {
      if (pointerType === "mouse" || Math.abs(clientX - origin) < MIN_SWIPE_DISTANCE) return;
      (clientX < origin ? stepForward : stepBack)();
    });
  }

  /** Some remotes send Up and Down. These scroll an overflowing slide before they call `step`. */
  function scrollOrStep(step, direction) {
    const origin = frame.scrollTop;
    frame.scrollTop += (direction * frame.clientHeight) / 2;
    if (frame.scrollTop === origin) step();
  }

  const keyActions = {
    home: () => showSlide(0),
    end: () => showSlide(slides.length - 1),
    arrowdown: () => scrollOrStep(stepForward, 1),
    arrowup: () => scrollOrStep(stepBack, -1),
    escape: stopPresentation,
  };
  for (const key of ["pagedown", "arrowright", " ", "enter"]) keyActions[key] = stepForward;
  for (const key of ["pageup", "arrowleft", "backspace"]) keyActions[key] = stepBack;
  Shortcuts.bind(keyActions, panel);
  enableFullScreen(panel);
  enableSwipes();
  nextButton.addEventListener("click", stepForward);
  backButton.addEventListener("click", stepBack);
  slideSelect.addEventListener("change", () => showSlide(slideSelect.selectedIndex));
  startButton.addEventListener("click", () => (location.hash = "present"));
  document.getElementById("stop-presenting").addEventListener("click", stopPresentation);
  addEventListener("resize", () => panel.hidden || Slides.fitFontSize());
  UrlState.subscribe((state) => {
    const match = /^present(?:=(\d*).*)?$/.exec(state);
    if (match) startPresentation((match[1] || 1) - 1);
    else stopPresentation();
  });
})();
