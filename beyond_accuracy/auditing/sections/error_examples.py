"""Some errors to read. An audit gets passed around, so it quotes no other column unless the user names it."""

from collections.abc import Mapping

import numpy as np

from beyond_accuracy.auditing.evaluation import Rule
from beyond_accuracy.auditing.findings import Section, capital
from beyond_accuracy.auditing.model_sentences import named
from beyond_accuracy.auditing.models import Model, Models
from beyond_accuracy.auditing.options import option
from beyond_accuracy.auditing.page import Block
from beyond_accuracy.auditing.slicing import written
from helpers.checks import plain
from helpers.display import Table, number
from helpers.multiclass import NO_CLASS
from helpers.predictions import Predictions

EXAMPLES = 5
MAX_CHARACTERS = 300
Columns = Mapping[str, np.ndarray]


def section(models: Models, quoted: Columns) -> Section:
    data = models[0].study.data
    blocks = [block for model in models for block in _errors(model, quoted)]
    if all(isinstance(block, str) for block in blocks):
        return Section(blocks)
    start = "0, as iloc does" if data.place_name == "position" else "1"
    source = "your data" if models[-1].data.name == data.name else data.name
    note = (
        f"The first column is the case's {data.place_name} in {source}, counting from {start}. "
        "Look these cases up: a label may be wrong, or they may share a cause."
    )
    if data.columns and not quoted:
        note += f" Your other columns are not shown, as they may be private. You can add some with {option('quote')}."
    return Section([*blocks, note])


def _errors(model: Model, quoted: Columns) -> list[Block]:
    rule, actual = model.rule, model.study.cases.actual
    blocks: list[Block]
    if rule is None:
        blocks = ["Left out: the scores have no threshold."]
    elif np.array_equal(rule.predicted, actual):
        blocks = ["There are none."]
    elif model.study.is_binary:
        blocks = _binary_errors(model, rule, quoted, actual_class=False)
        blocks += _binary_errors(model, rule, quoted, actual_class=True)
    else:
        blocks = _most_common_confusions(model, rule, quoted)
    return [named(model, block) if isinstance(block, str) else block for block in blocks]


def _binary_errors(model: Model, rule: Rule, quoted: Columns, actual_class: bool) -> list[Block]:
    """The most confident false negatives if `actual_class` is True, and false positives if it is False."""
    data = model.data
    kind = f"{'false negatives' if actual_class else 'false positives'} {rule.words}"
    rows = np.flatnonzero((data.actual == actual_class) & (rule.predicted != actual_class))
    if len(rows) == 0:
        return [f"There are no {kind}."]
    if data.scores is None:
        lead = f"The first {kind}, since there are no scores to rank them by:"
        rows = rows[:EXAMPLES]
    else:
        lead = f"{capital(kind)}, with the {'lowest' if actual_class else 'highest'} scores:"
        rows = rows[_smallest(data.scores[rows] if actual_class else -data.scores[rows], EXAMPLES)]

    positive, negative = model.study.data.classes
    actual, wrong = (positive, negative) if actual_class else (negative, positive)
    columns = {
        "actual": [actual] * len(rows),
        "predicted": [NO_CLASS if rule.invalid is not None and rule.invalid[row] else wrong for row in rows],
    }
    if data.scores is not None:
        columns["score"] = [number(plain(score)) for score in data.scores[rows]]
    return [lead, _table(model.study.data, rows, columns, quoted)]


def _smallest(values: np.ndarray, count: int) -> np.ndarray:
    """The indices of the smallest values, as a stable sort would give them, without sorting the rest."""
    last = min(count, len(values)) - 1
    candidates = np.flatnonzero(values <= np.partition(values, last)[last])
    return candidates[np.argsort(values[candidates], kind="stable")[:count]]


def _most_common_confusions(model: Model, rule: Rule, quoted: Columns) -> list[Block]:
    cases = model.study.cases
    wrong = np.flatnonzero(rule.predicted != cases.actual)
    pairs = len(cases.classes) * cases.actual[wrong] + rule.predicted[wrong]
    _, firsts, counts = np.unique(pairs, return_index=True, return_counts=True)
    order = np.argsort(-counts, kind="stable")[: 2 * EXAMPLES]
    rows = wrong[firsts[order]]
    leading = {
        "actual": [cases.classes[index] for index in cases.actual[rows]],
        "predicted": [cases.classes[index] for index in rule.predicted[rows]],
        "rows like it": [f"{count:,}" for count in counts[order]],
    }
    return ["The first row of each of the most common confusions:", _table(model.study.data, rows, leading, quoted)]


def _table(data: Predictions, rows: np.ndarray, leading: dict[str, list[str]], quoted: Columns) -> Table:
    columns = [[f"{place:,}" for place in data.places_of(rows)], *leading.values()]
    columns += [[_shortened(written(cell)) for cell in column[rows]] for column in quoted.values()]
    return Table([data.place_name, *leading, *quoted], list(zip(*columns, strict=True)))


def _shortened(cell: str) -> str:
    return cell if len(cell) <= MAX_CHARACTERS else f"{cell[:MAX_CHARACTERS]}…"
