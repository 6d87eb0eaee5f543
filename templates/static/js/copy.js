// Gives each program a Copy button.

for (const program of document.querySelectorAll("figure.program")) {
  const button = document.getElementById("copy-button").content.firstElementChild.cloneNode(true);
  const [label, code] = [button.textContent, program.querySelector("pre")];
  program.querySelector("figcaption").append(button);
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(code.textContent);
      button.textContent = button.dataset.copied;
    } catch {
      // The Clipboard API is unavailable over plain HTTP.
      getSelection().selectAllChildren(code);
      button.textContent = button.dataset.selected;
    }
    setTimeout(() => (button.textContent = label), 3000);
  });
}
