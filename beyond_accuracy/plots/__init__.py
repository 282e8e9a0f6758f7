"""The course's figures. helpers/plots.py lists the public ones."""
