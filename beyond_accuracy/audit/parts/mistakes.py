"""Some errors to read, each with the rest of its row."""

import numpy as np

from beyond_accuracy.audit.findings import Section, capital
from beyond_accuracy.audit.page import Block
from beyond_accuracy.audit.slicing import written
from beyond_accuracy.audit.study import Model
from helpers._support.formats import number
from helpers._support.inputs import plain
from helpers._support.markup import Table
from helpers._support.predictions import Predictions

EXAMPLES, MOST_COLUMNS, MOST_LETTERS = 5, 12, 300


def section(model: Model) -> Section:
    data, rule, actual = model.data, model.rule, model.study.cases.actual
    if rule is None or np.array_equal(rule.said, actual):
        return Section(["There are none." if rule else "Left out: the scores have no threshold."])
    blocks: list[Block] = []
    if model.study.is_binary:
        for kind, rows, sign in [("false alarms", rule.said & ~actual, -1), ("misses", ~rule.said & actual, 1)]:
            blocks += _of_a_kind(data, f"{kind} {rule.words}", np.flatnonzero(rows), sign)
    else:
        blocks += _commonest_confusions(model, np.flatnonzero(rule.said != actual))
    note = "Rows are counted from 1, as they were loaded. Read them: a label may be wrong, or they may share a cause."
    if (spare := len(data.columns) - MOST_COLUMNS) > 0:
        note += f" Only the first {MOST_COLUMNS} of the other columns are shown, and {spare:,} are left out."
    return Section([*blocks, note])


def _of_a_kind(data: Predictions, kind: str, rows: np.ndarray, sign: int) -> list[Block]:
    if not len(rows):
        return [f"There are no {kind}."]
    if data.scores is None:
        return [f"The first {kind}, since there are no scores to rank them by:", _table(data, rows[:EXAMPLES], {})]
    doubt = sign * data.scores[rows]
    surest = np.flatnonzero(doubt <= np.partition(doubt, min(EXAMPLES, len(rows)) - 1)[:EXAMPLES].max())
    rows = rows[surest[np.argsort(doubt[surest], kind="stable")[:EXAMPLES]]]
    table = _table(data, rows, {"score": [number(plain(score)) for score in data.scores[rows]]})
    return [f"{capital(kind)}, with the {'lowest' if sign > 0 else 'highest'} scores:", table]


def _commonest_confusions(model: Model, wrong: np.ndarray) -> list[Block]:
    data, cases = model.data, model.study.cases
    pairs = len(cases.classes) * cases.actual[wrong] + cases.output(data, "accuracy", None)[wrong]
    _, firsts, counts = np.unique(pairs, return_index=True, return_counts=True)
    order = np.argsort(-counts, kind="stable")[: 2 * EXAMPLES]
    rows = wrong[firsts[order]]
    leading = {
        "actual": data.actual[rows].tolist(),
        "predicted": np.asarray(data.predicted)[rows].tolist(),
        "rows like it": [f"{count:,}" for count in counts[order]],
    }
    return ["The first row of each of the commonest confusions:", _table(data, rows, leading)]


def _table(data: Predictions, rows: np.ndarray, leading: dict[str, list[str]]) -> Table:
    others = list(data.columns)[:MOST_COLUMNS]
    columns = [[f"{row + 1:,}" for row in rows], *leading.values()]
    columns += [[_cut(written(cell)) for cell in data.columns[name][rows]] for name in others]
    return Table(["row", *leading, *others], list(zip(*columns, strict=True)))


def _cut(cell: str) -> str:
    return cell if len(cell) <= MOST_LETTERS else f"{cell[:MOST_LETTERS]}…"
