"""Checking answers to exercises, with only the standard library. helpers/practice.py lists the public names."""
