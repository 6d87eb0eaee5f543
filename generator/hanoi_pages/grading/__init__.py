"""Parses and grades the move lists that pupils and their programs write."""
