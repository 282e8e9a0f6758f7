"""The web edition and the decks, made from the saved notebooks."""


class BuildError(Exception):
    """A reason to stop that the user can mend, in words meant for them."""
