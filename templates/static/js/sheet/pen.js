// Lets a pupil draw on an SVG picture, and returns the drawing as a field (see fields.js).
// Its value is the strokes, joined by "-". A point is x and y, each as two base-36 digits.

globalThis.enablePen = (svg, undoButton) => {
  const [RADIX, MAX_COORDINATE] = [36, 36 ** 2 - 1];
  const MIN_STEP_PX = 4; // closer points would only lengthen the URL
  const viewBox = svg.viewBox.baseVal;
  const layer = svg.appendChild(document.createElementNS(svg.namespaceURI, "path"));
  let strokes = [];
  let lastEvent = null;

  function encodePoint({ clientX, clientY }) {
    const box = svg.getBoundingClientRect();
    return [(clientX - box.x) / box.width, (clientY - box.y) / box.height]
      .map((fraction) => Math.round(MAX_COORDINATE * Math.min(Math.max(fraction, 0), 1)))
      .map((coordinate) => coordinate.toString(RADIX).padStart(2, "0"))
      .join("");
  }

  function decodePoint(point) {
    const [x, y] = point.match(/../g).map((digits) => parseInt(digits, RADIX) / MAX_COORDINATE);
    return `${viewBox.x + x * viewBox.width} ${viewBox.y + y * viewBox.height}`;
  }

  function renderStrokes() {
    // "h0" makes a stroke of one point a dot.
    const toPath = (stroke) => `M${stroke.match(/.{4}/g).map(decodePoint).join(" ")}h0`;
    layer.setAttribute("d", strokes.map(toPath).join(""));
    layer.classList.toggle("filled", strokes.length > 0);
    undoButton.ariaDisabled = !strokes.length;
  }

  function setStrokes(newStrokes) {
    strokes = newStrokes;
    renderStrokes();
  }

  const notifyInput = () => svg.dispatchEvent(new Event("input", { bubbles: true }));

  svg.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || !event.isPrimary) return;
    event.preventDefault();
    svg.setPointerCapture(event.pointerId);
    lastEvent = event;
    setStrokes([...strokes, encodePoint(event)]);
  });
  svg.addEventListener("pointermove", (event) => {
    if (event.pointerId !== lastEvent?.pointerId) return;
    if (Math.hypot(event.x - lastEvent.x, event.y - lastEvent.y) < MIN_STEP_PX) return;
    lastEvent = event;
    setStrokes(strokes.with(-1, strokes.at(-1) + encodePoint(event)));
  });
  for (const type of ["pointerup", "pointercancel"]) {
    svg.addEventListener(type, ({ pointerId }) => {
      if (pointerId !== lastEvent?.pointerId) return;
      lastEvent = null;
      // The browser cancels a stroke that turns out to be a pinch.
      if (type === "pointercancel") setStrokes(strokes.slice(0, -1));
      notifyInput();
    });
  }
  // Otherwise a fast stroke starts a fling gesture, which consumes the next tap.
  svg.addEventListener("touchmove", (event) => event.touches.length > 1 || event.preventDefault(), {
    passive: false,
  });
  undoButton.addEventListener("click", () => {
    setStrokes(strokes.slice(0, -1));
    notifyInput();
  });
  svg.classList.add("drawable");
  layer.classList.add("strokes");

  return {
    element: svg,
    getValue: () => strokes.join("-"),
    setValue: (value) => setStrokes(value.match(/(?:[\da-z]{4})+/g) ?? []),
  };
};
