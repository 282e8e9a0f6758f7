"""Confidence intervals for any metric, also with weights and clusters. Start with functions.py."""
