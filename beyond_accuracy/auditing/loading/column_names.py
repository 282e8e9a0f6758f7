"""What a column's name says about it, and which row holds the names."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from operator import ne
from statistics import median_low

from beyond_accuracy.auditing.loading.number_formats import is_number

SAMPLE_ROWS = 100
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
    return re.findall(r"(?<![^\W_])-?\d+|\d+|[^\W\d_]+", fold(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)))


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
    ours = words(name)
    return [each for each in others if len(words(each)) == len(ours) > 1 and sum(map(ne, ours, words(each))) == 1]


def says_if_right(name: str) -> bool:
    return bool(set(words(name)) & {"correct", "match", "acc", "accuracy"}) and not set(words(name)) & LABEL_WORDS


def marks_parts(name: str, values: Sequence[str]) -> bool:
    """As 'is_train' and 'model' do, and any column that holds 'train' and 'test'."""
    said = set(words(name)) - {"is", "in", "for", "data", "flag", "set", "name", "id"}
    return sum(bool(set(words(value)) & SET_WORDS) for value in values) > 1 or set() < said <= SET_WORDS | PART_WORDS


def may_be_label(name: str) -> bool:
    """As 'Actual_Churn' may be."""
    return role(name) == "label" or (not role(name) and bool(set(words(name)) & TRUTH_WORDS))


def find_header(rows: Sequence[Sequence[str]], wanted: Sequence[str]) -> tuple[int, int] | None:
    """How many known names the header has, and its position among the first rows of a file."""
    filled = {at: cells for at, row in enumerate(rows) if (cells := [fold(cell) for cell in row if cell.strip()])}
    usual_width = median_low(map(len, filled.values())) if filled else 0
    wide = [at for at, cells in filled.items() if len(cells) >= max(2, usual_width / 2)]
    headers = []
    for at in wide:
        # Numbers mark a row as data, except in a first row such as "label,0,1".
        numeric = any(map(is_number, filled[at]))
        if at == wide[0] or not numeric:
            named = [cell for cell in rows[at] if fold(cell) != "true" and not is_number(cell)]
            known = sum(fold(cell) in map(fold, wanted) or role(cell) is not None for cell in named)
            if known or not numeric:
                headers.append((known, at))
    return max(headers, key=lambda header: header[0], default=None)


def distinct(header: Sequence[str]) -> list[str]:
    """A name of its own for each column."""
    names: dict[str, None] = {}
    for position, cell in enumerate(header, 1):
        name = cell.strip() or f"column {position}"
        while name in names:
            name = f"{name} ({position})"
        names[name] = None
    return list(names)
