// Evaluates an integer expression: 2^63, 2**64-1, 2⁶⁴ − 1, 1.5e6, 3 × 10⁹.

globalThis.evaluateExpression = (() => {
  const MAX_BASE = 2n ** 256n; // bounds the computation time, and exceeds every move number
  const TOKEN = /\d+(?:[.,]\d+)?e\+?\d+|\d(?:[\d,.'’_\s]*\d)?|\S/g;

  function normalizeExpression(text) {
    return I18n.normalizeSeparators(text)
      .replace(/[⁰¹²³⁴-⁹]+/g, "^$&")
      .normalize("NFKC")
      .toLowerCase()
      .replace(/\*\*|ˆ/g, "^")
      .replace(/[×x·]/g, "*")
      .replace(/[−–—]/g, "-")
      .replace(/(\d(?:\.|,(?!\d{3}\b))\d+)\s*\*\s*10\s*\^\s*(\d+)/g, "$1e$2")
      .replace(/,(?=\d{3}e)/g, "");
  }

  function assertValid(isValid) {
    if (!isValid) throw new RangeError("expression is malformed, fractional or too large");
  }

  function computePower(base, exponent) {
    assertValid(base <= MAX_BASE && base >= -MAX_BASE && exponent >= 0n && exponent <= 256n);
    return base ** exponent;
  }

  function parseNumber(token = "") {
    const [, integerDigits, fractionDigits = "", exponent] =
      token.match(/^(\d+)(?:[.,](\d+))?e\+?(\d+)$/) ?? [];
    const value = exponent
      ? BigInt(integerDigits + fractionDigits) *
        computePower(10n, BigInt(exponent - fractionDigits.length))
      : I18n.parseInteger(token);
    assertValid(value !== null);
    return value;
  }

  function evaluateTokens(tokens) {
    const consumeToken = (operator) => tokens[0] === operator && tokens.shift();

    function parseSum() {
      let value = parseProduct();
      while (tokens[0] === "+" || tokens[0] === "-")
        value += tokens.shift() === "+" ? parseProduct() : -parseProduct();
      return value;
    }

    function parseProduct() {
      let value = parsePower();
      while (consumeToken("*")) value *= parsePower();
      return value;
    }

    function parsePower() {
      const base = consumeToken("(") ? parseParenthesized() : parseNumber(tokens.shift());
      return consumeToken("^") ? computePower(base, parsePower()) : base;
    }

    function parseParenthesized() {
      const value = parseSum();
      assertValid(consumeToken(")"));
      return value;
    }

    const value = parseSum();
    assertValid(!tokens.length);
    return value;
  }

  /** Return the value of `text` as a BigInt, or null if it is invalid. */
  return (text) => {
    try {
      return evaluateTokens(normalizeExpression(text).match(TOKEN) ?? []);
    } catch {
      return null;
    }
  };
})();
