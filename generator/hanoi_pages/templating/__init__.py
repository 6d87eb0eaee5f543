"""Renders templates and Markdown files with Jinja, and defines the names that they can use."""
