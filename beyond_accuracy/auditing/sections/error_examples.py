"""Some errors to read. An audit gets passed around, so it quotes no other column unless the user names it."""

from collections.abc import Mapping

import numpy as np

from beyond_accuracy.auditing.findings import Section, capital
from beyond_accuracy.auditing.models import Models, named
from beyond_accuracy.auditing.options import option
from beyond_accuracy.auditing.page import Block
from beyond_accuracy.auditing.slicing import written
from beyond_accuracy.auditing.study import Model, Rule
from helpers.checks import plain
from helpers.display import Table, number
from helpers.multiclass import NO_CLASS
from helpers.predictions import Predictions

EXAMPLES, MOST_LETTERS = 5, 300
Columns = Mapping[str, np.ndarray]


def section(models: Models, quoted: Columns) -> Section:
    data, blocks = models[0].study.data, [block for model in models for block in _errors(model, quoted)]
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
    if rule is None or np.array_equal(rule.said, actual):
        blocks = ["There are none." if rule else "Left out: the scores have no threshold."]
    elif model.study.is_binary:
        blocks = [*_of_a_kind(model, rule, False, quoted), *_of_a_kind(model, rule, True, quoted)]
    else:
        blocks = _commonest_confusions(model, rule, quoted)
    return [named(model, block) if isinstance(block, str) else block for block in blocks]


def _of_a_kind(model: Model, rule: Rule, are_positive: bool, quoted: Columns) -> list[Block]:
    data, kind = model.data, f"{'misses' if are_positive else 'false alarms'} {rule.words}"
    rows = np.flatnonzero((data.actual == are_positive) & (rule.said != are_positive))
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
    actual, wrong = model.study.data.classes if are_positive else model.study.data.classes[::-1]
    predicted = [NO_CLASS if rule.invalid is not None and rule.invalid[row] else wrong for row in rows]
    classes = {"actual": [actual] * len(rows), "predicted": predicted}
    return [lead, _table(model.study.data, rows, classes | scores, quoted)]


def _commonest_confusions(model: Model, rule: Rule, quoted: Columns) -> list[Block]:
    cases = model.study.cases
    wrong = np.flatnonzero(rule.said != cases.actual)
    pairs = len(cases.classes) * cases.actual[wrong] + rule.said[wrong]
    _, firsts, counts = np.unique(pairs, return_index=True, return_counts=True)
    order = np.argsort(-counts, kind="stable")[: 2 * EXAMPLES]
    rows = wrong[firsts[order]]
    leading = {
        "actual": [cases.classes[place] for place in cases.actual[rows]],
        "predicted": [cases.classes[place] for place in rule.said[rows]],
        "rows like it": [f"{count:,}" for count in counts[order]],
    }
    return ["The first row of each of the commonest confusions:", _table(model.study.data, rows, leading, quoted)]


def _table(data: Predictions, rows: np.ndarray, leading: dict[str, list[str]], quoted: Columns) -> Table:
    columns = [[f"{place:,}" for place in data.places_of(rows)], *leading.values()]
    columns += [[_cut(written(cell)) for cell in column[rows]] for column in quoted.values()]
    return Table([data.place_name, *leading, *quoted], list(zip(*columns, strict=True)))


def _cut(cell: str) -> str:
    return cell if len(cell) <= MOST_LETTERS else f"{cell[:MOST_LETTERS]}…"
