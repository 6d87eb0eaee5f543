"""The files in templates/ and content/: discovery, the overlay, front matter and media."""
