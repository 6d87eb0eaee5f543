"""Message translation, and locale-specific formatting of numbers, lists and dates."""
