"""Verified Tower of Hanoi teaching material, and the generator that makes it."""
