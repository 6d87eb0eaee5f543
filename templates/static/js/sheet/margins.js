// Sets the header and footer of a browser printout to match the PDF. See sheet-printed.css.

const toCssString = (text) => `"${CSS.escape(text)}"`;
const versionPageStyle = document.createElement("style");

/** Give each version a named page, whose footer has its label. */
function labelVersionPages() {
  const sheets = [...document.querySelectorAll("main > .sheet[data-footer]")];
  const rules = sheets.map((sheet, index) => {
    sheet.style.page = `version-${index}`;
    const label = toCssString(` · ${sheet.dataset.footer}`);
    return `@page version-${index} { @bottom-left { content: var(--title) ${label} } }`;
  });
  versionPageStyle.textContent = rules.join("");
  // Chromium ranks margin rules by order alone, and sheet-printed.css is linked in the body.
  document.body.append(versionPageStyle);
}

function fillMargins() {
  const root = document.documentElement;
  const header = document.getElementById("page-header");
  const heading = document.querySelector("main > .sheet h1").cloneNode(true);
  heading.querySelector(".version")?.remove();
  const name = heading.textContent.trim();
  const isKey = !root.matches(".for-pupils") && document.querySelector(".key-mark");
  const title = isKey ? header.dataset.key.replace("{title}", () => name) : name;

  root.style.setProperty("--header", toCssString(header.textContent));
  root.style.setProperty("--title", toCssString(title));
  // Margins cannot tell where a later version starts, and it has a name line of its own there.
  const heads = document.querySelectorAll("main > .sheet > .sheet-head");
  const emptyLine = (!isKey && heads.length === 1 && heads[0].dataset.nameLine) || "";
  const pupilName = heads[0]?.querySelector(".field:first-child > .filled")?.textContent;
  const nameLine = emptyLine.replace(/_+/, (line) => pupilName?.slice(0, line.length) ?? line);
  root.style.setProperty("--name-line", toCssString(nameLine));
  root.style.setProperty("--header-width", nameLine ? "60%" : "100%");
  labelVersionPages();
  root.classList.toggle("has-margins", "CSSMarginRule" in globalThis);
  return title;
}

// Browsers use document.title as the file name, and a worksheet must not be named as a key.
{
  const title = document.title;
  addEventListener("beforeprint", () => (document.title = fillMargins()));
  addEventListener("afterprint", () => (document.title = title));
}
