// Keeps the chosen paper in the URL (?paper=letter), and in every link to another page of the site.

(() => {
  const LETTER_REGIONS = "BZ CA CL CO CR DO GT MX NI PA PH PR SV US VE".split(" ");
  const RELATIVE_PAGE_URL = /^(?!\/\/)[^:#?]+\.html($|[?#])/;
  const pageLinks = [...document.querySelectorAll("a[href]")].filter((link) =>
    RELATIVE_PAGE_URL.test(link.getAttribute("href")),
  );

  function addPaperParameter(href, paper) {
    const url = new URL(href);
    url.searchParams.set("paper", paper);
    return url;
  }

  function updatePageLinks(paper) {
    for (const link of pageLinks) link.href = addPaperParameter(link.href, paper);
  }

  const chosenPaper = new URLSearchParams(location.search).get("paper");
  const region = navigator.language.split("-").find((subtag) => /^[A-Z]{2}$/.test(subtag));
  const regionalPaper = region && (LETTER_REGIONS.includes(region) ? "letter" : "a4");
  if (chosenPaper) updatePageLinks(chosenPaper);
  for (const radio of document.querySelectorAll('input[name="paper"]')) {
    if (radio.value === (chosenPaper ?? regionalPaper)) radio.checked = true;
    radio.addEventListener("change", () => {
      history.replaceState(null, "", addPaperParameter(location.href, radio.value));
      updatePageLinks(radio.value);
    });
  }
})();
