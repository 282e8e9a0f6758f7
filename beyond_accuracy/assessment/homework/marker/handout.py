"""Your own rows and questions, made from your ID. Keep this file and handout.json beside the notebook, unchanged."""

import json
import unicodedata
from dataclasses import dataclass
from decimal import Decimal
from numbers import Real
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
from IPython.display import HTML

SIZE = 2000


@dataclass(frozen=True, repr=False)
class Rows:
    """Simulated stretches of pipe. `actual` is True for a leak, and `predicted` for a flag."""

    actual: np.ndarray
    scores: np.ndarray
    predicted: np.ndarray

    def __repr__(self) -> str:
        return f"{len(self.actual):,} simulated stretches of pipe"


def rows(student_id: object, which: str = "validation") -> Rows:
    """The same ID gives the same rows on every computer."""
    salt = _read()["salt"]
    district, random = _random(salt, student_id, "district"), _random(salt, student_id, which)
    prevalence = 0.07 + 0.06 * district.random()
    loudness = 1200 + int(300 * district.random())
    boldness = 1.2 + 0.6 * district.random()
    actual, scores = [], []
    for _ in range(SIZE):
        # Only `random()` is promised to stay as it is, and `exp` or a sum of floats can differ in the last digit.
        leaks = random.random() < prevalence
        noise = sum(int(1000 * random.random()) for _ in range(6)) + loudness * leaks
        ratio = noise / (6000 + loudness - noise)
        odds = boldness * ratio * ratio * ratio
        actual.append(leaks)
        scores.append(int(10_000 * odds / (1 + odds)) / 10_000)
    return Rows(np.array(actual), np.array(scores), np.array(scores) >= 0.5)


def question(student_id: object, name: str) -> HTML:
    handout = _read()
    texts = handout["questions"][name]
    text = texts[variant(handout["salt"], student_id, name, len(texts))]
    return HTML(f'<div class="tex2jax_ignore mathjax_ignore">{text}</div>')


def check_form(answer: Any, count: int = 1) -> None:
    """Complain unless the answer is `count` numbers. This does not know whether they are right."""
    if len(numbers_in(answer)) != count:
        wanted = "one number" if count == 1 else f"{count} numbers, separated by commas"
        raise AssertionError(f"Give {wanted}, with no quotes. This got {answer!r:.60}.")


def numbers_in(answer: Any) -> list[Any]:
    """Empty unless the answer is a number, or several."""
    answer = answer.tolist() if isinstance(answer, np.ndarray) else answer
    parts = list(answer) if isinstance(answer, tuple | list) else [answer]
    parts = [part.item() if getattr(part, "shape", None) == () else part for part in parts]
    return parts if all(isinstance(part, Real | Decimal) for part in parts) else []


def tidy(student_id: object) -> str:
    """An ID without its capitals and spaces, or "" if there is none."""
    text = "" if student_id is None or student_id is ... else str(student_id)
    return "".join(unicodedata.normalize("NFKC", text).casefold().split())


def variant(salt: str, student_id: object, name: str, count: int) -> int:
    return int(count * _random(salt, student_id, name).random())


def _random(salt: str, student_id: object, use: str) -> Random:
    if not tidy(student_id):
        raise ValueError("Set `student_id` to your ID, in quotes, in the first cell. Then run that cell again.")
    return Random(f"{salt}/{use}/{tidy(student_id)}")


def _read() -> dict[str, Any]:
    return json.loads(Path(__file__).with_name("handout.json").read_bytes())
