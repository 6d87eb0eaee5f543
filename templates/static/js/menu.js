// The navigation in the header of every page.

// The fragment holds the page's state, so a link to another language takes it along. The events
// before "click" cover opening the link in a new tab, and copying it.
for (const link of document.querySelectorAll(".languages a")) {
  for (const type of ["pointerdown", "focus", "click"]) {
    link.addEventListener(type, () => {
      globalThis.UrlState?.flush();
      link.hash = location.hash;
    });
  }
}

// Close the Read menu on Escape, and when a click or Tab lands outside it.
for (const menu of document.querySelectorAll(".masthead details")) {
  addEventListener("keydown", ({ key }) => {
    if (key !== "Escape" || !menu.open) return;
    menu.open = false;
    menu.querySelector("summary").focus();
  });
  for (const type of ["pointerdown", "keyup"]) {
    addEventListener(type, ({ target, key }) => {
      if ((!key || key === "Tab") && !menu.contains(target)) menu.open = false;
    });
  }
}
