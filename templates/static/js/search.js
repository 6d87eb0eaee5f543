// Searches SEARCH_INDEX for sections that contain every word of the query in the URL's #q=.

(() => {
  const [MAX_RESULTS, WORDS_BEFORE_MATCH, EXCERPT_WORDS] = [100, 8, 30];
  // The characters that Unicode does not decompose.
  const FOLDED = { ß: "ss", œ: "oe", æ: "ae", ø: "o", ł: "l", đ: "d", ı: "i", "’": "'", "−": "-" };
  const [form, input, status, list] = ["search", "query", "search-status", "search-results"].map(
    (id) => document.getElementById(id),
  );

  /** Ignore letter case, accents, and the separators in a number such as 1,023. */
  const normalizeText = (text) =>
    text
      .normalize("NFKD")
      .toLowerCase()
      .replace(/\p{M}|\u00ad/gu, "")
      .replace(/(\d)[.,](?=\d{3})/g, "$1")
      .replace(/[^ -~]/g, (character) => FOLDED[character] ?? character);

  const sections = Object.entries(globalThis.SEARCH_INDEX).flatMap(([path, pageSections]) =>
    pageSections.map(([id, heading, text], index) => ({
      url: id ? `${path}#${encodeURIComponent(id)}` : path,
      label: index ? `${pageSections[0][1]} › ${heading}` : heading,
      text,
      fields: [heading, text, pageSections[0][1]].map(normalizeText),
    })),
  );

  function parseTerms(query) {
    const words = normalizeText(query).split(/\s+/);
    return words.map((word) => word.replace(/^\p{P}+|\p{P}+$/gu, "")).filter(Boolean);
  }

  /** Zero unless each term is in the section or its page's title, and one is in the section. */
  function scoreSection({ fields: [heading, text, title] }, terms) {
    const scoreTerm = (term) =>
      10 * heading.includes(term) + Math.min(text.split(term).length - 1, 5);
    const scores = terms.map((term) => scoreTerm(term) + 3 * title.includes(term));
    return scores.every(Boolean) && terms.some(scoreTerm) ? scores.reduce((a, b) => a + b) : 0;
  }

  function createElement(tag, ...children) {
    const element = document.createElement(tag);
    element.append(...children);
    return element;
  }

  function createResult({ url, label, text }, terms) {
    const isMatch = (word) => terms.some((term) => normalizeText(word).includes(term));
    const words = text.split(" ");
    const start = Math.max(0, words.findIndex(isMatch) - WORDS_BEFORE_MATCH);
    const excerpt = words
      .slice(start, start + EXCERPT_WORDS)
      .flatMap((word) => [isMatch(word) ? createElement("mark", word) : word, " "]);
    const ending = start + EXCERPT_WORDS < words.length ? "…" : "";
    const link = Object.assign(createElement("a", label), { href: url });
    return createElement("li", link, createElement("p", start ? "… " : "", ...excerpt, ending));
  }

  function showResults() {
    const terms = parseTerms(input.value);
    const matches = sections
      .map((section) => ({ section, score: scoreSection(section, terms) }))
      .filter(({ score }) => score)
      .sort((a, b) => b.score - a.score);
    list.replaceChildren(
      ...matches.slice(0, MAX_RESULTS).map(({ section }) => createResult(section, terms)),
    );
    const message = matches.length ? status.dataset.found : status.dataset.none;
    status.textContent = input.value.trim() ? message.replace("{count}", matches.length) : "";
  }

  input.addEventListener("input", () => {
    UrlState.replace(new URLSearchParams({ q: input.value }));
    showResults();
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    list.querySelector("a")?.focus();
  });
  UrlState.subscribe((state) => {
    // The visitor may have typed while the index was loading.
    input.value = new URLSearchParams(state).get("q") ?? (list.firstChild ? "" : input.value);
    showResults();
  });
})();
