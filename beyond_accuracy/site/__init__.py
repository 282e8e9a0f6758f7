"""The web edition and the decks, made from the saved notebooks."""
