"""The puzzle itself. Pure functions, with no input or output."""
