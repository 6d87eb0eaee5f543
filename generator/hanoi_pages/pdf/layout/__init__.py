"""Checks a laid-out document, and adjusts its HTML until the content fits the pages."""
