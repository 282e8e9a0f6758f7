"""The seed of an exam, a quiz or a homework, and the secret that its numbers are drawn from."""

import hashlib
import secrets
import unicodedata

SHORTEST = 20
RULE = (
    f"A seed needs at least {SHORTEST} characters, not counting those that repeat an earlier part of it or continue "
    "a run such as aaaa, abcd or 1234."
)


def new() -> str:
    return secrets.token_hex(16)


def tidy(text: str) -> str:
    # Keyboards differ in how they type an accent.
    return unicodedata.normalize("NFC", text.strip())


def is_easy_to_guess(seed: str) -> bool:
    """By RULE. Each character after the second counts if it ends a group of three that is new, and is not a run.

    >>> [is_easy_to_guess(seed) for seed in ("midterm-2026", "ab" * 20, "violet anchor tundra spoon")]
    [True, True, False]
    """
    codes = [ord(character) for character in seed.casefold()]
    groups = set(zip(codes, codes[1:], codes[2:], strict=False))
    runs = {(a, b, c) for a, b, c in groups if b - a == c - b and abs(b - a) <= 1}
    return 2 + len(groups - runs) < SHORTEST


def stretched(seed: str) -> str:
    """Key stretching. A student can test a guess against any question that they are given, so make each guess slow."""
    # The salt is fixed, since the same seed must give the same numbers in every folder.
    phrase = seed.encode(errors="surrogateescape")
    return hashlib.scrypt(phrase, salt=b"beyond-accuracy", n=2**16, r=8, p=1, maxmem=2**27).hex()


def secret_for(use: str, seed: str) -> str:
    """What to draw one use's numbers from. It differs from use to use, and the seed cannot be read from it."""
    return hashlib.sha256(f"{use}/{seed}".encode(errors="surrogateescape")).hexdigest()
