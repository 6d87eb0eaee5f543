// The page's translated messages and number format, which macros/scripts.html embeds as JSON.
// Tests compare the results with the Python implementation.

globalThis.I18n = (() => {
  const LANGUAGE = document.documentElement.lang || "en";
  const SECONDS_PER_UNIT = { year: 365.25 * 86400, day: 86400, hour: 3600 };
  const MILLION = 1e6;
  const THREE_FIGURES = { maximumSignificantDigits: 3 };
  const pluralRules = new Intl.PluralRules(LANGUAGE);
  let messages = null;

  function getMessages() {
    messages ??= Object.assign(
      ...Array.from(document.querySelectorAll("script.sentences"), ({ text }) => JSON.parse(text)),
    );
    return messages;
  }

  /** Insert the page's group separator into a string of `digits`. */
  function groupDigits(digits) {
    const { group, primary_group_size, secondary_group_size, min_grouped_digits } =
      getMessages().number_format;
    if (digits.length < min_grouped_digits) return digits;
    const boundary = `\\B(?=(?:\\d{${secondary_group_size}})*\\d{${primary_group_size}}$)`;
    return digits.replace(new RegExp(boundary, "g"), group);
  }

  function formatNumberPart({ type, value }) {
    if (type === "integer") return groupDigits(value);
    return type === "decimal" ? getMessages().number_format.decimal : value;
  }

  /** Intl only rounds and names units. Its digits and separators can differ from the page's. */
  function createFormatter(options) {
    const unlocalized = { numberingSystem: "latn", useGrouping: false };
    const formatter = new Intl.NumberFormat(LANGUAGE, { ...options, ...unlocalized });
    return (value) => formatter.formatToParts(value).map(formatNumberPart).join("");
  }

  const formatInteger = createFormatter({});
  const formatDecimal = createFormatter(THREE_FIGURES);
  const formatCompact = createFormatter({
    ...THREE_FIGURES,
    notation: "compact",
    compactDisplay: "long",
  });
  const roundsToMillions = (value) => Number(value.toPrecision(3)) >= MILLION;

  function formatRounded(value) {
    if (!roundsToMillions(value)) return formatDecimal(value);
    const millions = Number(value.toPrecision(3)) / MILLION;
    // Intl cannot be told which unit to use, so take the unit from a smaller number.
    if (getMessages().has_thousand_millions && millions >= 1000 && millions < MILLION)
      return formatCompact(100 * MILLION).replace("100", formatDecimal(millions));
    return formatCompact(value);
  }

  const formatUnit = (amount, unit) =>
    createFormatter({ ...THREE_FIGURES, style: "unit", unit, unitDisplay: "long" })(amount);

  const formatCount = (count, noun) =>
    interpolate(getMessages().nouns[noun][pluralRules.select(Number(count))], { count });

  function formatDuration(exactSeconds) {
    const seconds = Number(exactSeconds);
    for (const [unit, unitSeconds] of Object.entries(SECONDS_PER_UNIT)) {
      const amount = seconds / unitSeconds;
      if (roundsToMillions(amount))
        return formatMessage("years", { amount: formatRounded(amount) });
      if (amount >= 1) return formatUnit(amount, unit);
    }
    return Object.entries({ minute: Math.floor(seconds / 60), second: seconds % 60 })
      .filter(([, count]) => count)
      .map(([unit, count]) => formatUnit(count, unit))
      .join(" ");
  }

  /** Abbreviate consecutive disks in `stack`: "64 to 34, 30, 29". */
  function formatDiskRanges(stack) {
    const runs = [];
    for (const disk of stack) {
      if (runs.at(-1)?.at(-1) === disk + 1) runs.at(-1).push(disk);
      else runs.push([disk]);
    }
    const ranges = runs.map((run) =>
      run.length > 2 ? formatMessage("run", { first: run[0], last: run.at(-1) }) : run.join(", "),
    );
    return ranges.join(", ") || formatMessage("none");
  }

  /** Make "." the decimal separator: on a German page, 1.024,5 becomes 1,024.5. */
  function normalizeSeparators(text) {
    const { decimal } = getMessages().number_format;
    const replacements = { ".": ",", [decimal]: "." };
    return Array.from(text, (character) => replacements[character] ?? character).join("");
  }

  /** Return normalized `text` as a BigInt, or null. Both 2.5 and 2.500 count as fractions. */
  function parseInteger(text) {
    const digits = text.trim();
    const isInteger = /^(\d+|\d{1,3}([,.'’_\s]\d{2,3})*[,.'’_\s]\d{3})$/.test(digits);
    return isInteger && !/^[^.]*\.\d+$/.test(digits) ? BigInt(digits.replace(/\D/g, "")) : null;
  }

  /** Replace each {placeholder} in `template`. Values are truncated to 60 characters. */
  function interpolate(template, values) {
    const formatValue = (value) => (typeof value === "string" ? value : formatInteger(value));
    return template.replace(/\{(\w+)\}/g, (_, name) =>
      formatValue(values[name]).replace(/(.{60}).+/su, "$1…"),
    );
  }

  const formatMessage = (key, values) => interpolate(getMessages()[key], values);

  /** Reject user input with a translated message. The error's `cause` is `values`. */
  function throwInputError(key, values) {
    throw new Error(formatMessage(key, values), { cause: values });
  }

  return {
    formatCount,
    formatDiskRanges,
    formatDuration,
    formatInteger,
    formatMessage,
    formatRounded,
    getMessages,
    normalizeSeparators,
    parseInteger,
    throwInputError,
  };
})();
