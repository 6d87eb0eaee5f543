// Handles taps and drags on the buttons that overlay the pegs.

globalThis.enablePointerInput = (game, pegs) => {
  const DRAG_THRESHOLD_PX = 16; // pointer movement up to this does not start a drag
  const SYNTHETIC_CLICK_MS = 500; // a click this soon after pointerup duplicates it
  let press = null;
  let releaseTime = -Infinity;

  const getPegAt = ({ clientX, clientY }) =>
    document.elementFromPoint(clientX, clientY)?.closest("#pegs button")?.value;

  pegs.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || !event.isPrimary || !event.target.value) return;
    press = {
      event,
      peg: event.target.value,
      selectedPeg: game.selectedPeg,
      isDragging: false,
      hasLeftPeg: false,
    };
    event.target.setPointerCapture(event.pointerId);
  });

  // A press counts as a tap until the pointer leaves its peg, whatever the distance.
  pegs.addEventListener("pointermove", (event) => {
    if (event.pointerId !== press?.event.pointerId) return;
    const distance = Math.hypot(event.x - press.event.x, event.y - press.event.y);
    if (distance <= DRAG_THRESHOLD_PX && !press.isDragging) return;
    press.hasLeftPeg ||= getPegAt(event) !== press.peg;
    const isTapOnTarget = press.selectedPeg && press.selectedPeg !== press.peg && !press.hasLeftPeg;
    if (isTapOnTarget) return;
    if (!press.isDragging) game.pickUp(press.peg);
    press.isDragging = true;
    game.dragDisk(event);
  });

  pegs.addEventListener("pointerup", (event) => {
    if (event.pointerId !== press?.event.pointerId) return;
    if (press.hasLeftPeg) game.dropOn(getPegAt(event));
    else if (press.selectedPeg) game.dropOn(press.peg);
    else game.pickUp(press.peg);
    [press, releaseTime] = [null, event.timeStamp];
  });

  pegs.addEventListener("pointercancel", () => {
    press = null;
    game.cancelSelection();
  });

  // Keyboards and screen readers fire click without pointer events.
  pegs.addEventListener("click", ({ target, detail, timeStamp }) => {
    if (target.value && (detail === 0 || timeStamp - releaseTime > SYNTHETIC_CLICK_MS))
      game.selectPeg(target.value);
  });

  // Otherwise a fast drag starts a fling gesture, which consumes the next tap.
  pegs.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
};
