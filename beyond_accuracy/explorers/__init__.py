"""Figures with controls. helpers/explorers.py lists the public ones.

Python computes a table, and a view in browser/ shows it, so a move never waits for the kernel.
"""
