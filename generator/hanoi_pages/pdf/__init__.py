"""Renders HTML to PDF, in worker processes."""
