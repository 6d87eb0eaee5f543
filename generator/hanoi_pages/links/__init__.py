"""Extracts, validates and rewrites the URLs in pages and style sheets."""
