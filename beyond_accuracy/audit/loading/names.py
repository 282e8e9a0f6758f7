"""What a column's name says about it, and which row holds the names."""

import re
import unicodedata
from collections.abc import Sequence
from statistics import median_low

from beyond_accuracy.audit.loading.cells import is_number

SAMPLE_ROWS = 100
NO_HEADER = "has no row that names two or more columns. Start the table with one, such as: label,score"
LABEL_WORDS = {"label", "actual", "truth", "true", "target", "class", "outcome", "observed", "obs", "gold", "y"}
LABEL_WORDS |= {"reference", "groundtruth", "ytrue", "ytest", "gt", "labels", "actuals", "targets"}
LABEL_FILLERS = {"ground", "test", "val", "valid", "value"}
SCORE_WORDS = {"score", "scores", "prob", "probs", "proba", "probability", "probabilities", "logit", "logits"}
SCORE_WORDS |= {"yscore", "yprob", "phat"}
PREDICTION_WORDS = {"pred", "preds", "predict", "predicted", "prediction", "predictions", "ypred", "yhat", "hat"}
WEIGHT_WORDS = {"weight", "weights", "wt", "wts", "wgt", "w", "ipw", "sampleweight", "pweight"}
WEIGHT_FILLERS = {"sample", "sampling", "case", "row", "instance", "survey", "design", "class", "inverse"}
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


def subject(name: str) -> str:
    """What a score column is about: 'yes' for '.pred_Yes'."""
    return " ".join(word for word in words(name) if word not in SCORE_WORDS | PREDICTION_WORDS | {"p", "y", "class"})


def looks_like_weights(name: str) -> bool:
    found = set(words(name)) - WEIGHT_FILLERS
    return bool(found) and found <= WEIGHT_WORDS


def may_be_label(name: str) -> bool:
    """As 'Actual_Churn' may be."""
    return role(name) == "label" or bool(set(words(name)) & {"actual", "true", "truth", "observed", "gold", "label"})


def may_be_feature(name: str) -> bool:
    """As 'credit_score' may be, though not 'model_score'."""
    found = set(words(name)) - {"y", "class", "label", "model", "confidence", "max", "top"}
    return "score" in found and len(found) > 1 and not found & PREDICTION_WORDS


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
