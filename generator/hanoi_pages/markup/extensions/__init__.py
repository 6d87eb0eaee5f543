"""markdown-it plugins for the differences from GitHub that docs/markdown.md lists."""
