"""Parses Markdown into a typed document. Independent of the puzzle and of Jinja."""
