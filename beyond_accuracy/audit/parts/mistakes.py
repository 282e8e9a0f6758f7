"""Some errors to read. An audit gets passed around, so it quotes no other column unless the user names it."""

from collections.abc import Mapping

import numpy as np

from beyond_accuracy.audit.findings import Section, capital
from beyond_accuracy.audit.options import option
from beyond_accuracy.audit.page import Block
from beyond_accuracy.audit.slicing import written
from beyond_accuracy.audit.study import Model
from helpers._support.formats import number
from helpers._support.inputs import plain
from helpers._support.markup import Table
from helpers._support.predictions import Predictions

EXAMPLES, MOST_LETTERS = 5, 300
Columns = Mapping[str, np.ndarray]


def section(model: Model, quoted: Columns) -> Section:
    data, rule, actual = model.data, model.rule, model.study.cases.actual
    if rule is None or np.array_equal(rule.said, actual):
        return Section(["There are none." if rule else "Left out: the scores have no threshold."])
    blocks: list[Block] = []
    if model.study.is_binary:
        blocks += _of_a_kind(data, f"false alarms {rule.words}", np.flatnonzero(rule.said & ~actual), False, quoted)
        blocks += _of_a_kind(data, f"misses {rule.words}", np.flatnonzero(~rule.said & actual), True, quoted)
    else:
        blocks += _commonest_confusions(model, np.flatnonzero(rule.said != actual), quoted)
    start = "0, as iloc does" if data.place_name == "position" else "1"
    note = (
        f"The first column is the case's {data.place_name} in your data, counting from {start}. "
        "Look these cases up: a label may be wrong, or they may share a cause."
    )
    if data.columns and not quoted:
        note += f" Your other columns are not shown, as they may be private. You can add some with {option('quote')}."
    return Section([*blocks, note])


def _of_a_kind(data: Predictions, kind: str, rows: np.ndarray, are_positive: bool, quoted: Columns) -> list[Block]:
    if not len(rows):
        return [f"There are no {kind}."]
    if data.scores is None:
        lead, rows, scores = f"The first {kind}, since there are no scores to rank them by:", rows[:EXAMPLES], {}
    else:
        doubt = data.scores[rows] if are_positive else -data.scores[rows]
        surest = np.flatnonzero(doubt <= np.partition(doubt, min(EXAMPLES, len(rows)) - 1)[:EXAMPLES].max())
        rows = rows[surest[np.argsort(doubt[surest], kind="stable")[:EXAMPLES]]]
        lead = f"{capital(kind)}, with the {'lowest' if are_positive else 'highest'} scores:"
        scores = {"score": [number(plain(score)) for score in data.scores[rows]]}
    actual, predicted = data.classes if are_positive else data.classes[::-1]
    classes = {"actual": [actual] * len(rows), "predicted": [predicted] * len(rows)}
    return [lead, _table(data, rows, classes | scores, quoted)]


def _commonest_confusions(model: Model, wrong: np.ndarray, quoted: Columns) -> list[Block]:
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
    return ["The first row of each of the commonest confusions:", _table(data, rows, leading, quoted)]


def _table(data: Predictions, rows: np.ndarray, leading: dict[str, list[str]], quoted: Columns) -> Table:
    columns = [[f"{place:,}" for place in data.places_of(rows)], *leading.values()]
    columns += [[_cut(written(cell)) for cell in column[rows]] for column in quoted.values()]
    return Table([data.place_name, *leading, *quoted], list(zip(*columns, strict=True)))


def _cut(cell: str) -> str:
    return cell if len(cell) <= MOST_LETTERS else f"{cell[:MOST_LETTERS]}…"
