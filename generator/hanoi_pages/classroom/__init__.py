"""Questions with their answers, computed from the puzzle. Pure functions."""
