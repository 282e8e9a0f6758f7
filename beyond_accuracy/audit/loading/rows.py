"""Which rows are kept, and how many cases each stands for."""

import numpy as np

from beyond_accuracy.audit.loading.cells import cell_at
from beyond_accuracy.audit.loading.checks import ordered, splits
from beyond_accuracy.audit.loading.columns import Reading
from beyond_accuracy.audit.loading.names import looks_like_weights
from beyond_accuracy.audit.loading.refusals import LUCK, MAX_COUNTED_CASES, MAX_SHEET_CELLS, check_size
from beyond_accuracy.audit.options import option
from helpers._support.formats import counted

CODES = (999, 9999, 99999)


def as_chances(scores: np.ndarray, notes: list[str]) -> np.ndarray:
    """A code such as -999, far from the other scores, becomes nan. What passes 0 or 1 by rounding is set to it."""
    if not (outside := (scores < 0) | (scores > 1)).any():
        return scores
    coded = np.isin(abs(scores), CODES)
    if 0 < coded.sum() < len(scores) / 2 and abs(scores[coded]).min() > 5 * np.nanmax(abs(scores[~coded]), initial=0):
        return as_chances(np.where(coded, np.nan, scores), notes)
    far = (scores < -1e-6) | (scores > 1 + 1e-6)
    codes, chances = np.unique(scores[far]), len(np.unique(scores[(scores > 0.001) & (scores < 1)][:1000]))
    is_code = ((abs(codes) >= 99) & (chances >= 2)) | ((codes == codes.round()) & (chances >= 5))
    if len(codes) > 2 or scores.max() < 0.001 or not is_code.all():
        return scores
    if rounded := int((outside & ~far).sum()):
        notes.append(f"Set {counted(rounded, 'score')} that passed 0 or 1 by a rounding error to 0 or 1.")
    return np.where(far, np.nan, scores.clip(0, 1))


def rows_to_keep(reading: Reading, scores: np.ndarray | None, drop_missing: bool) -> np.ndarray | slice:
    faults = [(each.column, each.among(reading.missing), "stray, as a total or a header is") for each in reading.labels]
    faults += [] if scores is None else [(reading.take("score"), ~np.isfinite(scores), "unlike the other scores")]
    if not (bad := np.logical_or.reduce([rows for _, rows, _ in faults])).any():
        return slice(None)
    cell, why = next((cell_at(column, bad.argmax()), why) for column, rows, why in faults if rows[bad.argmax()])
    fault = cell if cell.endswith("no value") else f"{cell}, which is missing or {why}"
    fault += f" ({int(bad.sum()):,} of {counted(len(bad), 'row')})."
    if bad.all():
        raise ValueError(f"{fault} Check that the right columns are chosen.")
    weights = [np.nan_to_num(each[~bad]) for each in reading.numbers(*filter(looks_like_weights, reading.free))]
    # Weights that add up to about the whole file say that the other rows were left unlabelled by design.
    sampled = any(np.ptp(each) > 0 and 0.5 < each.sum() / len(bad) < 2 for each in weights)
    if unlike := _lost_class(reading, bad, sampled) or (not sampled and _bias(reading, scores, bad)):
        mend = "Fill them in, or fill in a random sample of them and add a column 'weight'."
        raise ValueError(f"{fault} Dropping them would mislead, as {unlike}. {mend}")
    if not drop_missing:
        actual, classless = reading.labels[0], faults[0][1]
        lost = [f"{size:,} of class {actual.name(key)!r}" for key, size in actual.sizes(bad & ~classless).items()]
        lost = lost[:6] + ["others"] * (len(lost) > 6) + [f"{classless.sum():,} with no class"] * bool(classless.any())
        raise ValueError(f"{fault} Mend it, or lose such rows ({', '.join(lost)}) with {option('drop_missing', True)}.")
    reading.notes.append(f"Dropped {counted(int(bad.sum()), 'row')} with a missing or unreadable value.")
    return ~bad


def _lost_class(reading: Reading, bad: np.ndarray, sampled: bool) -> str:
    """An actual or predicted class that would lose all its rows, or clearly more of them than the others."""
    for labels in reading.labels:
        sizes, kept = labels.sizes(~labels.among(reading.missing)), labels.sizes(~bad)
        variance = kept.total() * (sizes.total() - kept.total()) / sizes.total() ** 2
        for key, size in sizes.items():
            others = max(1, sizes.total() - size)
            due, error = size * (kept.total() - kept[key]) / others, size * np.sqrt(variance / size + variance / others)
            too_few = kept[key] < min(0.75 * due, due - 2, due - LUCK * error)
            if (too_few and not sampled) or (not kept[key] and (size > 1 or len(sizes) == 2)):
                return f"{kept[key]:,} of the {size:,} with {labels.name(key)!r} in {labels.column.name!r} would remain"
    return ""


def _bias(reading: Reading, scores: np.ndarray | None, bad: np.ndarray) -> str:
    """How else the rows that would remain are clearly no fair sample."""
    if "count" in reading.chosen:
        counts = np.nan_to_num(reading.numbers(reading.chosen["count"])[0])
        # A row of totals counts the others again.
        if counts[~bad].sum() != counts[bad].sum() > 0.05 * counts.sum():
            return f"they stand for {counts[bad].sum():,.0f} of the {counts.sum():,.0f} cases"
    if bad.sum() < 5:
        return ""
    if len(reading.labels[0].sizes(~bad)) == 1:
        return "only one class would remain"
    actual, *predicted = (np.array(labels.keys)[labels.codes[~bad]] for labels in reading.labels)
    if predicted and (actual != predicted[0]).mean() > 0.9:
        return "little but the model's errors would remain"
    if scores is not None and bad.mean() > 0.25 and len(actual) > 5 and splits(scores[~bad], actual == actual[0]):
        return "only the model's errors, or none of them, would remain"
    if scores is not None and (dropped := bad[known := np.isfinite(scores)]).any():
        lower, higher = ordered(scores[known], dropped)
        standard_error = np.sqrt((1 / dropped.sum() + 1 / (~bad).sum()) / 3)  # Mann and Whitney's.
        if abs(lower - higher) > max(0.3, LUCK * standard_error):
            return f"their scores are {'lower' if lower > higher else 'higher'} than the others"
    return ""


def repeated(reading: Reading, keep: np.ndarray | slice) -> np.ndarray:
    """The position of each kept row, once for each case that it stands for."""
    counts = reading.numbers(reading.chosen["count"])[0][keep]
    if (bad := ~np.isfinite(counts) | (counts < 0) | (counts != counts.round())).any() or not counts.any():
        cell = cell_at(reading.take("count").iloc[keep], bad.argmax())
        raise ValueError(f"{cell}. Counts must be whole numbers from 0 up, and not all 0. Mend it.")
    limit = min(MAX_COUNTED_CASES, MAX_SHEET_CELLS // reading.frame.shape[1])
    check_size(counts.clip(max=limit + 1).sum(), limit, f"The sum of {reading.chosen['count']!r}", "cases")
    reading.notes.append(f"Each row stands for as many cases as {reading.chosen['count']!r} says.")
    return np.arange(len(reading.frame))[keep].repeat(counts.astype(int))
