"""The rows: their classes, what the audit assumes of how they were collected, and signs that it is wrong."""

from collections.abc import Iterator, Mapping

import numpy as np

from beyond_accuracy.auditing.findings import Section, capital, joined, with_lesson
from beyond_accuracy.auditing.model_sentences import about
from beyond_accuracy.auditing.models import Model, Models
from beyond_accuracy.auditing.options import option
from beyond_accuracy.auditing.page import Block
from beyond_accuracy.auditing.selection_bias import LowerTail
from beyond_accuracy.auditing.study import Study
from beyond_accuracy.auditing.unused_columns import CLUES, NamedColumns, clues
from beyond_accuracy.intervals.design import Design
from helpers.checks import listing
from helpers.display import Table, number
from helpers.intervals import FEW

# For each option: what the audit does with its column, and what it assumes of the rows if there is none.
USED_OR_ASSUMED = {
    "weight": ("weighted by", "are a random sample of the cases that the model will see in real use"),
    "cluster": ("resampled in clusters that share a value of", "are independent of each other"),
    "time": ("put in order by", "do not change over time"),
}


def assumptions(named: NamedColumns) -> str:
    used = []
    assumed = ["were not in the training set"]
    for name, (use, assumption) in USED_OR_ASSUMED.items():
        if isinstance(named[name], str):
            used.append(f"{use} {named[name]!r}")
        else:
            assumed.append(assumption)
    sentence = f"The audit assumes that the rows {joined(assumed)}."
    return f"The rows are {joined(used)}. {sentence}" if used else sentence


def section(models: Models, named: NamedColumns) -> Section:
    """Its caveats are about the rows, and so hold for every model."""
    study, data = models[0].study, models[0].data
    counts = data.class_sizes()
    # As they are in the file, before any scaling.
    weights = None if study.cases.design.weights is None else data.columns[str(named["weight"])]

    blocks: list[Block] = [*about(models, _how_it_was_read)]
    if weights is not None and weights.min() < 1:
        blocks.append("Some sampling weights were below 1, so all were scaled up until the smallest is 1.")
    blocks += _class_sizes(study, counts)

    caveats = []
    column_findings = dict(clues(data, named))
    unused = [CLUES[kind].holds for kind in column_findings if kind != "by"]
    if unused:
        caveats.append(f"this ignores the {' or the '.join(unused)}")

    selection_findings = about(models, _on_cut_off)
    if selection_findings:
        caveats.append("the lowest scores seem to be missing")
    flagging_all = [model for model in models if model.flags_every_row]
    if flagging_all:
        caveats.append("it may be that only flagged cases were labelled")
        # A model with no other rule has this as its decision.
        with_other_rule = [model for model in flagging_all if not model.has_only_precision]
        selection_findings += about(with_other_rule, lambda model: [with_lesson(16, on_flagged_rows(model))])

    if weights is not None and Design(weights).may_be_probabilities:
        column_findings["weight"] = with_lesson(
            16,
            f"No weight in {named['weight']!r} is above 1. A sampling weight is 1 / the probability of being labelled. "
            "If these are probabilities, every result is wrong: use 1 / probability.",
        )
        caveats.append("the sampling weights may be inverted")

    warnings = about(models, _loader_warnings)
    if warnings:
        caveats.append("a column may have been misread")
    findings = [
        *warnings,
        *about(models, _on_invalid),
        *column_findings.values(),
        *selection_findings,
        *_on_balance(study, counts),
    ]
    return Section(blocks, findings, caveats)


def _class_sizes(study: Study, counts: Mapping[str, int]) -> list[Block]:
    """A table of the classes, and the majority-class baseline."""
    columns = {"class": list(counts), "rows": [f"{count:,}" for count in counts.values()]}
    sizes = np.array(list(counts.values()))
    weights = study.cases.design.weights
    if weights is not None:
        indices = ~study.data.actual if study.is_binary else study.cases.actual  # The positive class is first.
        sizes = np.bincount(indices, weights, len(counts))[: len(counts)]
        columns["cases that they stand for"] = [f"{size:,.0f}" for size in sizes]
    proportions = sizes / sizes.sum()
    columns["proportion"] = [number(proportion) for proportion in proportions]
    return [
        Table(list(columns), [list(row) for row in zip(*columns.values(), strict=True)]),
        "The majority-class baseline, which always predicts the most common class, "
        f"has an accuracy of {number(proportions.max())}.",
    ]


def _how_it_was_read(model: Model) -> Iterator[str]:
    notes = list(model.data.notes)
    if model.data.name != model.study.data.name:
        notes.insert(0, f"It is from {model.data.name}.")
    if notes:
        yield " ".join(notes)


def _loader_warnings(model: Model) -> list[str]:
    warnings = [note for note in model.data.notes if note.startswith("Warning: ")]
    return [with_lesson(13, warning.removeprefix("Warning: ")) for warning in warnings]


def _on_invalid(model: Model) -> Iterator[str]:
    invalid, weights = model.data.invalid, model.study.cases.design.weights
    if invalid is None or not invalid.any():
        return
    count = np.count_nonzero(invalid)
    proportion = f"a proportion of {number(count / len(invalid))}"
    if weights is not None:
        proportion += f", or {number(np.average(invalid, weights=weights))} with the weights"
    found = f"Of the {len(invalid):,} predictions, {count:,} {'is' if count == 1 else 'are'} blank or invalid"
    consequence = "Such a prediction counts as wrong"
    if model.data.scores is not None:
        consequence += " in every result that uses the predicted classes and not the scores"
    if model.study.is_binary:
        consequence += ", as a false positive or a false negative"
    yield with_lesson(14, f"{found}: {proportion}. {consequence}.")


def on_flagged_rows(model: Model) -> str:
    """For a model whose default rule flags every row."""
    assert model.default_rule is not None
    unflagged = np.count_nonzero(~model.default_rule.predicted)
    if unflagged:
        flagged = f"all but {unflagged} are"
    elif model.has_only_precision:
        flagged = "every one is"
    else:
        flagged = "every row is"
    return (
        f"{capital(model.default_rule.words)}, {flagged} flagged: either the model flags everything, or only flagged "
        "cases were labelled (selective labels). Then its false negatives are not in the data, and its recall is "
        f"unknown. Label a random sample of the rest too, and give its sampling weights with {option('weight')}."
    )


def _on_cut_off(model: Model) -> Iterator[str]:
    """Scores thin out towards their lowest, unless the rows were picked for having high ones."""
    scores = model.data.scores
    if scores is None or len(scores) < 100:
        return
    if model.flags_every_row or model.why_no_ranking or not model.gives_probabilities:
        return
    lowest, highest = model.sweep.thresholds[[-1, 1]]  # The first threshold is infinite.
    if lowest < 0.1:
        return
    crowded = np.mean(scores < lowest + 0.05 * (highest - lowest)) > 0.04
    if crowded or LowerTail.of(model.data.actual, scores, True).stops_abruptly:
        doubt = (
            "If only cases above that were labelled, the false negatives below it are not in the data, "
            "and the recall here is too high."
        )
        yield with_lesson(16, f"The scores stop abruptly at {number(lowest)}. {doubt}")


def _on_balance(study: Study, counts: Mapping[str, int]) -> Iterator[str]:
    few = {name: count for name, count in counts.items() if count < FEW}
    if study.is_binary:
        for kind, (name, count) in zip(("positives", "negatives"), counts.items(), strict=True):
            if name in few:
                yield with_lesson(
                    9, f"Too few {kind} for reliable results: the class {name!r} has {count}. Collect more."
                )
        if not few and len(set(counts.values())) == 1 and study.cases.design.weights is None:
            yield with_lesson(
                8, "The classes are exactly balanced. If they are not in real use, precision will differ."
            )
    elif few:
        yield with_lesson(
            9, f"Too few cases for reliable results on {listing(few)}: each has fewer than {FEW}. Collect more."
        )
