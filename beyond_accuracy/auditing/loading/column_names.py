"""What a column's name says about it, and which row holds the names."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from statistics import median_low
from typing import NamedTuple

from beyond_accuracy.auditing.loading.number_formats import is_number

SAMPLE_ROWS = 100  # So many of a file's first rows show its layout.
ENOUGH_ROWS = 20  # In fewer, a pattern means little.
NO_HEADER = "has no row that names two or more columns. Start the table with one, such as: label,score"
LABEL_WORDS = {"label", "actual", "truth", "true", "target", "class", "outcome", "observed", "obs", "gold", "y"}
LABEL_WORDS |= {"reference", "groundtruth", "ytrue", "ytest", "gt", "labels", "actuals", "targets"}
TRUTH_WORDS = {"actual", "true", "truth", "observed", "gold", "label"}
LABEL_FILLERS = {"ground", "test", "val", "valid", "value"}
SCORE_WORDS = {"score", "scores", "prob", "probs", "proba", "probability", "probabilities", "logit", "logits"}
SCORE_WORDS |= {"yscore", "yprob", "phat", "logprob", "logprobs"}
PREDICTION_WORDS = {"pred", "preds", "predict", "predicted", "prediction", "predictions", "ypred", "yhat", "hat"}
SET_WORDS = {"train", "training", "trn", "test", "testing", "val", "valid", "validation", "dev", "holdout", "oot"}
PART_WORDS = {"split", "subset", "partition", "part", "ind", "selected", "model", "run", "epoch", "checkpoint"}
COUNT_WORDS = {"freq", "frequency", "count", "counts", "n", "num", "number", "of", "cases", "rows", "total", "size"}


def fold(text: str) -> str:
    """The same for all spellings that differ only in letter case or spacing."""
    return " ".join(unicodedata.normalize("NFC", text).casefold().split())


def words(name: str) -> list[str]:
    """The words and numbers in a name, in lower case.

    >>> words("predProb_1"), words("P(-1)")
    (['pred', 'prob', '1'], ['p', '-1'])
    """
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)
    return re.findall(r"(?<![^\W_])-?\d+|\d+|[^\W\d_]+", fold(spaced))


def role(name: str) -> str | None:
    """'label', 'score', or 'prediction' for a name that is used for scores and for classes alike."""
    for spelling in (name, name.lower()):
        found = {word for word in words(spelling) if not word[-1].isdigit()}
        if found & {"id", "date", "time", "timestamp"}:
            return None
        if found & SCORE_WORDS or found == {"p"} or re.match(r"p ?\(", spelling):
            return "score"
        if found & PREDICTION_WORDS:
            return "prediction"
        if found & LABEL_WORDS and found <= LABEL_WORDS | LABEL_FILLERS:
            return "label"
    return None


def companions(name: str, others: Iterable[str]) -> list[str]:
    """The names that differ from this one in one word: 'pred_b' for 'score_b', or 'logit_0' for 'logit_1'."""
    own_words = words(name)
    found = []
    for other in others:
        other_words = words(other)
        if len(own_words) > 1 and len(other_words) == len(own_words):
            differences = sum(ours != theirs for ours, theirs in zip(own_words, other_words, strict=True))
            if differences == 1:
                found.append(other)
    return found


def marks_correctness(name: str) -> bool:
    """Whether the column seems to say if each prediction was right, as 'is_correct' does."""
    found = set(words(name))
    return bool(found & {"correct", "match", "acc", "accuracy"}) and not found & LABEL_WORDS


def marks_parts(name: str, values: Sequence[str]) -> bool:
    """Whether the column seems to divide the rows: 'is_train', 'model', or any that holds 'train' and 'test'."""
    set_names = [value for value in values if SET_WORDS.intersection(words(value))]
    if len(set_names) > 1:
        return True
    found = set(words(name)) - {"is", "in", "for", "data", "flag", "set", "name", "id"}
    return bool(found) and found <= SET_WORDS | PART_WORDS


def may_be_label(name: str) -> bool:
    """Whether it is a usual name for the actual classes, or one such as 'Actual_Churn'."""
    return role(name) == "label" or (not role(name) and bool(set(words(name)) & TRUTH_WORDS))


class Header(NamedTuple):
    row: int  # Its position among the first rows of a file.
    known_names: int  # How many of its names are usual ones, or were given by the user.


def find_header(rows: Sequence[Sequence[str]], wanted: Sequence[str]) -> Header | None:
    """The first of the rows that have the most known names."""
    filled = [[cell for cell in row if cell.strip()] for row in rows]
    widths = [len(cells) for cells in filled if cells]
    if not widths:
        return None
    min_width = max(2, median_low(widths) / 2)
    wide_rows = [position for position, cells in enumerate(filled) if len(cells) >= min_width]
    wanted_names = {fold(name) for name in wanted}
    headers = []
    for position in wide_rows:
        # Numbers mark a row as data, except in a first row such as "label,0,1".
        has_numbers = any(is_number(cell) for cell in filled[position])
        if has_numbers and position != wide_rows[0]:
            continue
        names = [cell for cell in rows[position] if fold(cell) != "true" and not is_number(cell)]
        known_names = sum(fold(name) in wanted_names or role(name) is not None for name in names)
        if known_names or not has_numbers:
            headers.append(Header(position, known_names))
    return max(headers, key=lambda header: header.known_names, default=None)


def distinct(header: Sequence[str]) -> list[str]:
    """A unique name for each column."""
    names: dict[str, None] = {}
    for position, cell in enumerate(header, 1):
        name = cell.strip() or f"column {position}"
        while name in names:
            name = f"{name} ({position})"
        names[name] = None
    return list(names)
