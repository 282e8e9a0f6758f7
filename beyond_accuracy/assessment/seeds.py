"""The seed of an exam, a quiz or a homework, and the secret that its numbers are drawn from."""

import hashlib
import re
import secrets
import unicodedata

SHORTEST = 20
RULE = (
    f"A seed needs at least {SHORTEST} characters, not counting repeats, runs such as 1234 or qwerty, years, and "
    "obvious words such as secret or midterm."
)
RUNS = "abcdefghijklmnopqrstuvwxyz 01234567890 qwertyuiopasdfghjklzxcvbnm"
# What a student would try first: words for a seed, for the work, for the course and for the term, and the year.
OBVIOUS = re.compile(
    "secret|phrase|password|seed|exam|quiz|homework|assignment|test|midterm|final|resit|week|course|class(ifi[a-z]+)?|"
    "beyond|accuracy|machine|learning|data|science|statistics|intro(duction)?|spring|summer|autumn|fall|winter|"
    r"semester|(?<!\w)20\d\d(?!\w)"
)


def new() -> str:
    return secrets.token_hex(24)


def tidy(text: str) -> str:
    # Keyboards differ in how they type an accent.
    return unicodedata.normalize("NFC", text.strip())


def is_easy_to_guess(seed: str) -> bool:
    """By RULE. Each character after the second counts if it ends a group of three that is new, and is not a run.

    >>> [is_easy_to_guess(seed) for seed in ("Machine Learning, midterm 2026", "ab" * 20, new())]
    [True, True, False]
    """
    rest = OBVIOUS.sub("", seed.casefold())
    groups = {rest[start : start + 3] for start in range(len(rest) - 2)}
    runs = {group for group in groups if len(set(group)) == 1 or group in RUNS or group[::-1] in RUNS}
    return 2 + len(groups - runs) < SHORTEST


def stretched(seed: str) -> str:
    """Key stretching. A student can test a guess against any question that they are given, so make each guess slow."""
    # The salt is fixed, since the same seed must give the same numbers in every folder.
    phrase = seed.encode(errors="surrogateescape")
    return hashlib.scrypt(phrase, salt=b"beyond-accuracy", n=2**16, r=8, p=1, maxmem=2**27).hex()


def secret_for(use: str, seed: str) -> str:
    """What to draw one use's numbers from. It differs from use to use, and the seed cannot be read from it."""
    return hashlib.sha256(f"{use}/{seed}".encode(errors="surrogateescape")).hexdigest()
