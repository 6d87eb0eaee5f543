"""The output directory, its manifest and its zip archive."""
