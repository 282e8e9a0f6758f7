"""The rows: their classes, what the audit assumes of how they were collected, and signs that it is wrong."""

from collections.abc import Iterator, Mapping

import numpy as np

from beyond_accuracy.auditing.findings import Section, capital, joined, see
from beyond_accuracy.auditing.models import Models, about
from beyond_accuracy.auditing.options import option
from beyond_accuracy.auditing.page import Block
from beyond_accuracy.auditing.selection_bias import LowerTail
from beyond_accuracy.auditing.study import Model, Study
from beyond_accuracy.auditing.unused_columns import CLUES, Named, clues
from beyond_accuracy.intervals.design import Design
from helpers.checks import listing
from helpers.display import Table, number
from helpers.intervals import FEW


def assumptions(named: Named) -> str:
    assumed = {
        "weight": "are a random sample of the cases that the model will meet",
        "cluster": "are independent of each other",
        "time": "do not change over time",
    }
    used = {
        "weight": "weighted by",
        "cluster": "resampled in clusters that share a value of",
        "time": "put in order by",
    }
    given = [f"{how} {named[name]!r}" for name, how in used.items() if isinstance(named[name], str)]
    rest = ["played no part in training", *(what for name, what in assumed.items() if not isinstance(named[name], str))]
    return f"The rows are {joined(given)}. " * bool(given) + f"The audit assumes that the rows {joined(rest)}."


def section(models: Models, named: Named) -> Section:
    """Its caveats are about the rows, and so hold for every model."""
    study, data = models[0].study, models[0].data
    counts, weights = data.class_sizes(), study.cases.design.weights
    header, rows = ["class", "rows"], [[name, f"{count:,}"] for name, count in counts.items()]
    sizes = np.array(list(counts.values()))
    blocks: list[Block] = [*about(models, _how_it_was_read)]
    if weights is not None:
        sizes = np.bincount(~data.actual if study.is_binary else study.cases.actual, weights, len(counts))[
            : len(counts)
        ]
        header.append("cases that they stand for")
        rows = [[*row, f"{size:,.0f}"] for row, size in zip(rows, sizes, strict=True)]
        if data.columns[str(named["weight"])].min() < 1:
            blocks.append("Some weights were below 1, so all were scaled up until the smallest is 1.")
    shares = sizes / sizes.sum()
    blocks += [
        Table([*header, "share"], [[*row, number(share)] for row, share in zip(rows, shares, strict=True)]),
        f"Doing nothing, by always predicting the commonest class, scores {number(shares.max())}.",
    ]
    found, cut_off = dict(clues(data, named)), about(models, _on_cut_off)
    unused = [CLUES[kind][0] for kind in found if kind != "by"]
    caveats = [f"this takes no account of the {' or the '.join(unused)}"] * bool(unused)
    caveats += ["the lowest scores seem to be missing"] * bool(cut_off)
    if flagging := [model for model in models if model.flags_every_row]:
        caveats.append("it may be that only flagged cases were labelled")
        # A model with no other rule has this as its decision.
        decided = [model for model in flagging if not model.has_only_precision]
        cut_off += about(decided, lambda model: [see(16, on_flagged_rows(model))])
    if weights is not None and Design(data.columns[str(named["weight"])]).may_be_chances:
        doubt = "A weight is 1 / the probability of being labelled. If these are probabilities, every figure is wrong"
        found["weight"] = see(16, f"No weight in {named['weight']!r} is above 1. {doubt}: use one over each.")
        caveats.append("the weights may be upside down")
    doubts = about(models, _doubts)
    caveats += ["a column may have been misread"] * bool(doubts)
    findings = [*doubts, *about(models, _on_invalid), *found.values(), *cut_off, *_on_balance(study, counts)]
    return Section(blocks, findings, caveats)


def _how_it_was_read(model: Model) -> Iterator[str]:
    notes = list(model.data.notes)
    if model.data.name != model.study.data.name:
        notes.insert(0, f"It is from {model.data.name}.")
    if notes:
        yield " ".join(notes)


def _doubts(model: Model) -> list[str]:
    return [see(13, note.removeprefix("Warning: ")) for note in model.data.notes if note.startswith("Warning: ")]


def _on_invalid(model: Model) -> Iterator[str]:
    invalid, weights = model.data.invalid, model.study.cases.design.weights
    if invalid is None or not (count := np.count_nonzero(invalid)):
        return
    share = f"a share of {number(count / len(invalid))}"
    if weights is not None:
        share += f", or {number(np.average(invalid, weights=weights))} with the weights"
    found = f"Of the {len(invalid):,} predictions, {count:,} {'is' if count == 1 else 'are'} blank or no actual class"
    where = "" if model.data.scores is None else " wherever the predicted classes are judged, and not the scores"
    kind = ", as a false positive or a false negative" * model.study.is_binary
    yield see(14, f"{found}: {share}. Such a prediction counts as wrong{where}{kind}.")


def on_flagged_rows(model: Model) -> str:
    """For a model whose usual rule flags every row."""
    assert model.usual is not None
    strays = np.count_nonzero(~model.usual.said)
    flagged = f"all but {strays} are" if strays else f"every {'one' if model.has_only_precision else 'row'} is"
    return (
        f"{capital(model.usual.words)}, {flagged} flagged: either the model flags everything, or only flagged "
        "cases were labelled. Then its misses are unseen, and its recall is unknown. Label a random sample of "
        f"the rest too, and weight it with {option('weight')}."
    )


def _on_cut_off(model: Model) -> Iterator[str]:
    """Scores thin out towards their lowest, unless the rows were picked for having high ones."""
    scores = model.data.scores
    if scores is None or len(scores) < 100 or model.flags_every_row or model.why_no_ranking or not model.gives_chances:
        return
    lowest, highest = model.sweep.thresholds[[-1, 1]]
    if lowest < 0.1:
        return
    crowded = np.mean(scores < lowest + 0.05 * (highest - lowest)) > 0.04
    if crowded or LowerTail.of(model.data.actual, scores, True).stops_abruptly:
        doubt = "If only cases above that were labelled, the misses below it are unseen, and recall is too high here."
        yield see(16, f"The scores stop abruptly at {number(lowest)}. {doubt}")


def _on_balance(study: Study, counts: Mapping[str, int]) -> Iterator[str]:
    few = {name: count for name, count in counts.items() if count < FEW}
    if study.is_binary:
        for kind, (name, count) in zip(("positives", "negatives"), counts.items(), strict=True):
            if name in few:
                yield see(9, f"Too few {kind} to tell much: the class {name!r} has {count}. Collect more.")
        if not few and len(set(counts.values())) == 1 and study.cases.design.weights is None:
            yield see(8, "The classes are exactly even. If they are not so in real use, precision will differ.")
    elif few:
        yield see(9, f"Too few cases to tell much about {listing(few)}: each has under {FEW}. Collect more.")
