"""Columns that the audit was not told to use, and that could change its answer.

A strong sign is a question, and a weaker one is a finding. A column is offered for an option only if it works there.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import Literal, NamedTuple

import numpy as np

from beyond_accuracy.auditing import slicing
from beyond_accuracy.auditing.dates import MONTHS, index_among
from beyond_accuracy.auditing.findings import with_lesson
from beyond_accuracy.auditing.loading.column_names import words
from beyond_accuracy.auditing.needs_choice import NeedsChoice
from beyond_accuracy.auditing.options import option
from beyond_accuracy.extra_columns import gaps_in
from beyond_accuracy.intervals.cases import Cases
from helpers.checks import listing
from helpers.display import pluralised
from helpers.intervals import FEW
from helpers.predictions import Predictions

# For each option, its column. None if the user has not said, and False if they said that there is none.
NamedColumns = Mapping[str, str | Literal[False] | None]
# What a column holds is judged by this many of its rows, drawn at random.
SAMPLE_ROWS = 5000
MAX_NAMED = 5

# These mean a weight wherever they stand in a name, and "wt" does at either end of a word.
WEIGHT = re.compile(
    r"weight(?!ed)|wgh?t|gewicht|poids|pond[eé]ra|\bwt|wts?\b|\bip[tc]?w\b|expansion|raising|grossing|"
    r"(sampling|inclusion|selection) (prob|rate|fraction)"
)
# These have other meanings too, so they count only alone or beside a word about sampling.
SHORT_WEIGHT = {"w", "pw", "sw", "peso", "pesos", "pond"}
SAMPLING = {"sample", "sampling", "survey", "svy", "design", "final", "case", "row", "inverse", "norm", "muestral"}
PHYSICAL = re.compile(
    r"birth|body|geburt|körper|(over|under|heavy|light) ?weight|\bbwt\b|\b(kgs?|kilos?|kilograms?|m?g|grams?|lbs?|"
    r"pounds?|oz|ounces?|tons?|tonnes?|carats?|net|gross|curb|mol|molecular|package|parcel|shipping|gain|change)\b"
)
ID_WORDS = {"id", "ids", "uid", "uuid", "guid", "pid", "qid", "identifier"}
# Whatever may give several rows.
SOURCES = {"customer", "client", "user", "patient", "subject", "account", "session", "cluster", "household", "person"}
SOURCES |= {"participant", "respondent", "speaker", "student", "member", "document", "doc", "row", "case"}
ID_FILLERS = {"no", "nr", "num", "number", "name", "code", "key"}
# These are as often text or groups.
MAYBE_SOURCES = {"review", "author", "device", "hospital", "key"}
CLASS_WORDS = {"label", "class", "target", "pred", "predicted", "prediction"}
TIME_WORDS = {"date", "datetime", "timestamp", "day", "week", "month", "quarter", "year", "period"}
DATE = re.compile(
    r"\d{4}[-/]\d\d?([-/]\d\d?(?!\d)|$)|\d\d?[/.-]\d\d?[/.-]\d{2,4}\b|\d\d?/(19|20)\d\d$|"
    rf"(\d\d?[ -])?({'|'.join(f'{month}|{month[:3]}' for month in MONTHS)})[ -]\d\d(\d\d)?\b",
    re.IGNORECASE,
)


class Clue(NamedTuple):
    holds: str  # What such a column looks like.
    risk: str  # What follows from leaving it unused.
    lesson: int


# By option.
CLUES = {
    "weight": Clue("sampling weights", "It assumes that every row counts once, so every result may be wrong", 16),
    "cluster": Clue("repeated ids", "It assumes that rows are independent, so its intervals may be far too narrow", 14),
    "time": Clue("dates", "It assumes that nothing changes over time, so it may hide a decline", 16),
    "by": Clue("groups", "It pools all the rows, so it may hide a group on which the model does badly", 11),
}
# How the audit reads each option's column.
READERS: dict[str, Callable[[Predictions, str], object]] = {
    "weight": lambda data, name: Cases.read(without_zero_weights(name, data)[0], name, None),
    "cluster": lambda data, name: Cases.read(data, None, name),
    "time": slicing.times,
    "by": slicing.groups,
}


def ask_about_unused(data: Predictions, named: NamedColumns) -> None:
    """Raise NeedsChoice for a column that is probably weights or repeated ids, unless the user has said."""
    questions = [
        ("weight", _are_weights, "If rows stand for different numbers of cases, every result depends on the weights."),
        ("cluster", _are_repeated_ids, "If rows that share an id are not independent, the intervals must be wider."),
    ]
    for kind, looks_like_it, consequence in questions:
        if named[kind] is not None:
            continue
        names = [name for name, column in _unused(data, named) if looks_like_it(name, column)]
        if not names:
            continue
        usable, problems = [], []
        for name in names:
            problem = _why_unreadable(data, kind, name)
            if problem:
                problems.append(problem)
            else:
                usable.append(name)
        cause = " ".join([f"{_look_like(kind, names)}.", consequence, *problems[:MAX_NAMED]])
        question = NeedsChoice(cause, **{kind: [*usable, False]})
        question.args = (f"{question} That is an option of audit, and False means that there are none.",)
        raise question


def without_zero_weights(weight: object, first: Predictions, *others: Predictions) -> list[Predictions]:
    """A survey gives a weight of 0 to rows that stand for no case, so each model loses those rows."""
    column = first.columns.get(weight) if isinstance(weight, str) else None
    if column is None or column.dtype.kind not in "iuf" or column.all() or not column.any():
        return [first, *others]
    kept = [replace(data[column != 0], name=data.name) for data in (first, *others)]
    note = f"Left out {pluralised(len(first) - len(kept[0]), 'row')} with a weight of 0."
    return [replace(kept[0], notes=(*first.notes, note)), *kept[1:]]


def clues(data: Predictions, named: NamedColumns) -> Iterator[tuple[str, str]]:
    """Each option that was left open although a column seems made for it, with a finding that says so."""
    kinds = {name: _likely_option(name, column, named) for name, column in _unused(data, named)}
    for kind, clue in CLUES.items():
        names = [name for name in kinds if kinds[name] == kind]
        if names and named[kind] is None:
            finding = (
                f"{_look_like(kind, names)}, which the audit did not use. {clue.risk}. {_advice(data, kind, names)}"
            )
            yield kind, with_lesson(clue.lesson, finding)


def _advice(data: Predictions, kind: str, names: list[str]) -> str:
    """The first column that works, or else what is wrong with each."""
    problems = []
    for name in names:
        problem = _why_unreadable(data, kind, name)
        if not problem:
            return f"To use {'it' if len(names) == 1 else 'one'}, audit again with {option(kind, name)}."
        problems.append(problem)
    return " ".join(problems[:MAX_NAMED])


def _unused(data: Predictions, named: NamedColumns) -> list[tuple[str, np.ndarray]]:
    return [(name, column) for name, column in data.columns.items() if name not in named.values()]


def _look_like(kind: str, names: list[str]) -> str:
    subject = f"Column {names[0]!r} looks" if len(names) == 1 else f"Columns {listing(names, MAX_NAMED)} look"
    return f"{subject} like {CLUES[kind].holds}"


def _why_unreadable(data: Predictions, kind: str, name: str) -> str:
    """Why the option cannot read this column, or "" if it can."""
    try:
        READERS[kind](data, name)
    except ValueError as problem:
        return str(problem)
    return ""


def _sample(column: np.ndarray) -> np.ndarray:
    sample = column[np.random.default_rng(0).choice(len(column), min(len(column), SAMPLE_ROWS), replace=False)]
    return sample[~gaps_in(sample)]


def _are_weights(name: str, column: np.ndarray) -> bool:
    name_words = [word for word in words(name) if not word[-1].isdigit()]
    spaced = " ".join(name_words)
    is_short = bool(SHORT_WEIGHT.intersection(name_words)) and set(name_words) <= SHORT_WEIGHT | SAMPLING
    if not (is_short or WEIGHT.search(spaced)) or PHYSICAL.search(spaced):
        return False
    if column.dtype.kind in "OU":  # One stray word turns a column of numbers into text.
        sample = _sample(column)
        numbers = [cell for cell in map(str, sample) if re.fullmatch(r"[\d.,]+", cell)]
        return len(set(numbers)) > 1 and 2 * len(numbers) > len(sample)
    if column.dtype.kind not in "iuf":
        return False
    values = column[~gaps_in(column)]
    if len(values) == 0:
        return False
    # A few values below 0 may be codes for "missing". Many show a measurement.
    return bool(values.min() < values.max() and np.mean(values < 0) < 0.1)


def _is_named_as_id(name: str) -> bool:
    name_words = set(words(name))
    if name_words & CLASS_WORDS:
        return False
    if name_words & ID_WORDS or any(_is_joined_id(word) for word in name_words):
        return True
    return bool(name_words & SOURCES) and name_words <= SOURCES | ID_FILLERS


def _is_joined_id(word: str) -> bool:
    """As "userid" and "patid" are, but not "paid"."""
    return word.endswith("id") and len(word) >= 5 and any(source.startswith(word[:-2]) for source in SOURCES)


def _distinct_and_repeats(column: np.ndarray) -> tuple[int, int]:
    """Of the whole column, since a large file's repeats may lie far apart. Measurements have neither."""
    values = column[~gaps_in(column)]
    if values.dtype.kind in "OU":
        distinct = len(set(values.tolist()))
    elif values.dtype.kind in "iu" or (values.dtype.kind == "f" and (values == np.floor(values)).all()):
        ordered = np.sort(values)
        distinct = len(values) - int(np.count_nonzero(ordered[1:] == ordered[:-1]))
    else:
        return 0, 0
    return distinct, len(values) - distinct


def _are_repeated_ids(name: str, column: np.ndarray) -> bool:
    if not _is_named_as_id(name):
        return False
    distinct, repeats = _distinct_and_repeats(column)
    # A few values may be groups, and a few repeats change no interval.
    return distinct >= FEW and repeats >= 0.01 * len(column)


def _likely_option(name: str, column: np.ndarray, named: NamedColumns) -> str | None:
    """The option that a column seems made for."""
    if _are_weights(name, column):
        return "weight"
    sample = _sample(column)
    distinct = len(set(map(str, sample)))
    if distinct < 2:
        return None
    if _are_dates(words(name), sample):
        return "time"
    if _may_be_named_as_id(name):
        if named["cluster"] is not None:
            return None
        _, repeats = _distinct_and_repeats(column)
        return "cluster" if repeats else None
    if sample.dtype.kind not in "OU":
        return None
    if distinct <= FEW:
        return "by" if 2 * distinct <= len(sample) else None
    # A sample of a large file shows few repeats, however many there are.
    max_distinct_share = 0.5 if len(column) <= SAMPLE_ROWS else 0.98
    return "cluster" if distinct <= len(sample) * max_distinct_share else None


def _may_be_named_as_id(name: str) -> bool:
    name_words = words(name)
    sources = SOURCES | MAYBE_SOURCES
    ends_with_source = bool(sources.intersection(name_words[-1:]))
    has_source_and_filler = bool(sources.intersection(name_words) and ID_FILLERS.intersection(name_words))
    return _is_named_as_id(name) or ends_with_source or has_source_and_filler


def _are_dates(name_words: list[str], sample: np.ndarray) -> bool:
    is_named = bool(TIME_WORDS.intersection(name_words)) and "per" not in name_words
    if sample.dtype.kind not in "OU":
        return sample.dtype.kind == "M" or (is_named and sample.dtype != bool)
    cells = [str(cell) for cell in sample[:50]]
    if is_named:  # Words such as "Monday" and "morning" are groups.
        return any(re.search(r"\d", cell) or index_among(MONTHS, cell) is not None for cell in cells)
    return all(map(DATE.match, cells))
