"""Infers the format of a move list, and parses it. Ambiguous input raises ParseError."""
