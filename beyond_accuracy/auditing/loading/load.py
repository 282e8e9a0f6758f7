"""From a table to Predictions."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from typing import Any, Literal

import numpy as np

from beyond_accuracy.auditing.loading import other_columns, scores
from beyond_accuracy.auditing.loading.actual_classes import Labels, choose_positive, find_classes, settle_case
from beyond_accuracy.auditing.loading.columns import HOLDS, Reading
from beyond_accuracy.auditing.loading.number_formats import MAYBE_GAPS, as_array, cell_at
from beyond_accuracy.auditing.loading.predicted_classes import check_answers, translate
from beyond_accuracy.auditing.loading.raw_table import Table
from beyond_accuracy.auditing.loading.rows import rows_to_keep, select
from beyond_accuracy.auditing.loading.sources import read_table
from beyond_accuracy.auditing.questions import NeedsChoice, with_tried_offers
from helpers.checks import as_numbers, listing
from helpers.multiclass import NO_CLASS
from helpers.predictions import Predictions


def load_predictions(
    source: Any,
    label: str | None = None,
    score: str | Literal[False] | None = None,
    predicted: str | Literal[False] | None = None,
    positive: Any = None,
    *,
    drop_missing: bool = False,
    sheet: str | None = None,
    count: str | Literal[False] | None = None,
    match_case: bool | None = None,
    rows: Mapping[str, Any] | str | None = None,
    score_means: str | None = None,
    predicted_means: Mapping[Any, Any] | str | None = None,
) -> Predictions:
    """Your own predictions, from a CSV, TSV, xlsx, JSON or Parquet file, an upload or a DataFrame.

    Start with no options: if the file can be read in two ways, the error says which to add. `label`, `score`,
    `predicted` and `count` name columns, and False takes no such column. The result's notes say what was taken.
    """
    given: dict[str, Any] = {"label": label, "score": score, "predicted": predicted, "count": count}
    wanted = [name for name in given.values() if isinstance(name, str)]
    given |= {"positive": positive, "drop_missing": drop_missing, "sheet": sheet, "match_case": match_case}
    given |= {"rows": rows, "score_means": score_means, "predicted_means": predicted_means}
    table = cache(lambda sheet: read_table(source, sheet, wanted))
    data, reading = with_tried_offers(lambda answers: _read(table(answers.get("sheet", sheet)), given | answers))
    taken = ", ".join(f"{HOLDS[each]} from {reading.chosen[each]!r}" for each in HOLDS if each in reading.chosen)
    kept = reading.frame.iloc[reading.keep]
    return replace(
        data,
        # Copies, so that changing the result cannot change the source.
        columns={name: as_array(kept[name], reading.table.marks).copy() for name in reading.free},
        notes=(f"Took {taken}.", *reading.notes, *reading.table.notes),
        places=kept.index.to_numpy().copy(),
        place_name=str(kept.index.name),
        model=reading.chosen.get("score") or str(reading.labels[-1].column.name),
    )


def _read(table: Table, given: dict[str, Any]) -> tuple[Predictions, Reading]:
    reading, values = Reading(select(table, given["rows"]), given), None
    classes = _read_classes(reading)
    places = [labels.places([*classes]) for labels in reading.labels]
    if len(classes) > 2:
        _check_many_classes(reading, classes, places[0])
        names = tuple(sorted(classes.values()))
        columns = [np.array([*classes.values(), NO_CLASS], object)[each] for each in places]
    else:
        positive, names = choose_positive(classes, given["positive"])
        reading.notes.append(f"The positive class is {names[0]!r}.")
        columns = [np.where(each < 0, places[0] != positive, each == positive) for each in places]
        values = scores.take(reading, names, *columns)
    keep = reading.keep = rows_to_keep(reading, places, values)
    data = Predictions(name=table.name, classes=names, actual=columns[0][keep])
    if len(places) == 2:
        if not given["predicted_means"]:
            check_answers(reading, classes)
        data = replace(data, predicted=columns[1][keep], invalid=(invalid := places[1][keep] < 0))
        reading.notes += [f"Blank or invalid predictions, counted as wrong: {invalid.sum():,}."] * bool(invalid.any())
    if values is not None:
        data = scores.interpret(reading, data, as_numbers(values[keep], "score").copy())
    other_columns.check_label(reading, data)
    other_columns.check_counts(reading)
    return data, reading


def _read_classes(reading: Reading) -> dict[str, str]:
    """Reads the columns of classes, and gives each class's key and first spelling."""
    given, columns = reading.given, reading.labels
    columns.append(Labels(reading.take("label", reading.found["label"])))
    other_columns.check_parts(reading)
    found = reading.found["predicted"] if given["predicted"] is None else []
    if given["predicted"] is None and len(reading.free) > 1:
        alone = find_classes(columns, given["positive"]).values()
        if (largest := reading.largest(sorted(alone, key=lambda name: (len(name) * name.isdigit(), name)))) is not None:
            columns.append(Labels(largest))
    if len(columns) == 1 and ("predicted" in reading.chosen or given["score"] is False or found):
        columns.append(Labels(reading.take("predicted", found), most=np.inf))
    settle_case(columns, given["match_case"])
    translate(reading, classes := find_classes(columns, given["positive"]))
    pairs = {pair for labels in columns for pair in zip(labels.keys, labels.spellings, strict=True)}
    if merged := sorted(f"{name!r} as {classes[key]!r}" for key, name in pairs if classes.get(key, name) != name):
        reading.notes.append(f"Read {', '.join(merged[:6])}{' and so on' * (len(merged) > 6)}.")
    for key in sorted(classes.keys() & MAYBE_GAPS):
        reading.notes.append(f"Read {classes[key]!r} as a class. If it marks a missing value, empty those cells.")
    return classes


def _check_many_classes(reading: Reading, classes: dict[str, str], actual: np.ndarray) -> None:
    rarest = cell_at(reading.labels[0].column, (actual == np.bincount(actual[actual >= 0]).argmin()).argmax())
    cause = f"Scores and a positive class need two classes, but there are {listing(classes.values())}. {rarest}."
    if len(reading.labels) == 1 and not ("score" in reading.chosen or reading.found["score"]):
        reading.take("predicted")
    if len(reading.labels) == 1:
        raise NeedsChoice(f"{cause} Correct it, or add predicted classes.", predicted=reading.alike(reading.labels[0]))
    if "score" in reading.chosen or reading.given["positive"] is not None:
        raise NeedsChoice(cause, **({"score": [False]} if "score" in reading.chosen else {"positive": [None]}))
    if reading.given["score"] is None and "predicted" in reading.chosen and reading.found["score"]:
        reading.notes.append(f"Scores need two classes, so {listing(reading.found['score'])} went unused.")
