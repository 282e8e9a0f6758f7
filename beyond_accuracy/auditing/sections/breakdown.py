"""What the sections on groups and on periods share: the metrics of each slice of the rows, and the weak slices."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from beyond_accuracy.auditing import figures
from beyond_accuracy.auditing.evaluation import Rule
from beyond_accuracy.auditing.findings import (
    Section,
    bonferroni_factor,
    capital,
    negated,
    shortfall,
    with_interval,
    with_lesson,
)
from beyond_accuracy.auditing.model_sentences import about, rules_in_words
from beyond_accuracy.auditing.models import Model, Models
from beyond_accuracy.auditing.options import option
from beyond_accuracy.auditing.page import Block
from beyond_accuracy.auditing.slicing import MAX_PERIODS_DRAWN, Slices
from beyond_accuracy.auditing.tables import Metrics, metrics_by_part
from beyond_accuracy.intervals.cases import Cases
from helpers.confusion import Matrices
from helpers.display import label, number
from helpers.intervals import Interval

MAX_WITH_VALUES = 3


class Weakness(NamedTuple):
    """Slices in which a model does significantly worse than in the others or, if `is_paired`, than the other model.

    Their `names` follow the words in `where`. It `is_general` if the model is behind the other in every slice.
    """

    sentence: str
    where: str
    names: Sequence[str] = ()
    is_paired: bool = False
    is_general: bool = False


def summary_of(weaknesses: Sequence[Weakness]) -> Iterator[str]:
    """Their sentences, if any, as one text. Those that only add a metric for the same slices are left out."""
    kept: list[Weakness] = []
    for each in weaknesses:
        alike = [other for other in kept if (other.where, other.is_paired) == (each.where, each.is_paired)]
        already_named = {name for other in alike for name in other.names}
        if not alike or not set(each.names) <= already_named:
            kept.append(each)
    if kept:
        yield " ".join(weakness.sentence for weakness in kept)


@dataclass(frozen=True, kw_only=True)
class BreakdownSection(Section):
    """Its `caveat` is only for a model whose results are uneven."""

    caveat: str
    weaknesses: Mapping[Model, list[Weakness]]

    def is_uneven(self, model: Model) -> bool:
        return not all(weakness.is_paired for weakness in self.weaknesses[model])


@dataclass(frozen=True, eq=False)
class Partition:
    """The rows in slices of `column`. It uses all of them, since a test set would say little about a small slice."""

    cases: Cases
    column: str
    slices: Slices
    kind: str  # "group" or "period".

    @property
    def where(self) -> str:
        return f"where {self.column!r} {'falls in' if self.slices.unit else 'is'}"

    @cached_property
    def parts(self) -> list[tuple[np.ndarray, Cases]]:
        """Each slice's rows, and their cases."""
        numbers = self.slices.numbers
        order = np.argsort(numbers.astype(np.int16), kind="stable")
        return [(rows, self.cases[rows]) for rows in np.split(order, np.cumsum(np.bincount(numbers))[:-1])]

    def among(self, chosen: np.ndarray) -> tuple[np.ndarray, Cases]:
        """The rows and cases of all the slices for which `chosen` is True."""
        rows = np.flatnonzero(chosen[self.slices.numbers])
        return rows, self.cases[rows]

    @cached_property
    def ends(self) -> list[np.ndarray]:
        """True for the first quarter of the slices, and then for the last quarter."""
        count = len(self.slices.names)
        first = np.arange(count) < count / 4
        return [first, first[::-1]]

    @cached_property
    def at_the_ends(self) -> list[tuple[np.ndarray, Cases]]:
        return [self.among(end) for end in self.ends]


@dataclass(frozen=True, eq=False)
class Breakdown:
    """A model on each slice: the metrics of its `rule`, or with no rule its AUC."""

    partition: Partition
    model: Model
    rule: Rule | None

    @property
    def metrics(self) -> list[str]:
        """The first is the one that is drawn."""
        return self.model.breakdown_metrics if self.rule else ["roc_auc"]

    @property
    def words(self) -> str:
        return self.rule.words if self.rule else "over every threshold"

    def output(self, rows: np.ndarray, cases: Cases) -> Any:
        return self.rule.predicted[rows] if self.rule else cases.sweep(np.asarray(self.model.data.scores)[rows])

    def measure(self, rows: np.ndarray, cases: Cases) -> Metrics:
        return cases.measure([self.output(rows, cases)], self.metrics)

    @cached_property
    def per_slice(self) -> list[Metrics]:
        return [self.measure(*part) for part in self.partition.parts]

    @cached_property
    def _counts_elsewhere(self) -> Matrices:
        """For each slice, those of all the others. With many classes, a right answer counts as a true positive."""
        assert self.rule is not None
        cases, slices = self.partition.cases, self.partition.slices
        # Each row's cell of the matrix: 0 for TP, 1 for FN, 2 for TN and 3 for FP.
        cells = (self.rule.predicted != cases.actual).astype(np.int8)
        if cases.actual.dtype == bool:
            cells += np.int8(2) * ~cases.actual
        counts = np.bincount(4 * slices.numbers + cells, cases.design.weights, 4 * len(slices.names)).reshape(-1, 4)
        tp, fn, tn, fp = (counts.sum(axis=0) - counts).T
        return Matrices(tp=tp, fp=fp, fn=fn, tn=tn)

    def too_few_rows_note(self) -> str:
        """Finding no difference means little if the intervals are too wide to show one."""
        narrow = [found[self.metrics[0]].high - found[self.metrics[0]].low < 0.4 for found in self.per_slice]
        if 2 * sum(narrow) < len(narrow):
            return " Most have too few rows to show a difference."
        return ""

    def is_significantly_worse(self, ours: Interval, theirs: Interval, comparisons: int) -> bool:
        return _worse_by(ours, theirs) > bonferroni_factor(comparisons * len(self.metrics))

    def weak_slices(self, metric: str, reported: Collection[int] = ()) -> Iterator[Weakness]:
        """The slices that do significantly worse than all the others together, except any already `reported`."""
        partition = self.partition
        results = [found[metric] for found in self.per_slice]
        count = len(results)
        # The others' estimate is quick to find, and their interval is needed only if a slice is far enough from it.
        if self.rule:
            estimates = getattr(self._counts_elsewhere, metric)
        else:
            estimates = [self.model.areas[metric].estimate] * count
        points = [
            Interval(estimate=value, low=value, high=value, confidence=0.95, metric=metric) for value in estimates
        ]
        worst_first = sorted(range(count), key=lambda index: -_worse_by(results[index], points[index]))
        weak = {}
        for index in worst_first:
            if index in reported or count == 1:
                continue
            if self.rule and not self.is_significantly_worse(results[index], points[index], count):
                break
            others = self.measure(*partition.among(np.arange(count) != index))[metric]
            if self.is_significantly_worse(results[index], others, count):
                values = f"{with_interval(results[index])} against {number(others.estimate)} elsewhere"
                weak[partition.slices.names[index]] = values
            elif not self.rule:
                break
        if weak:
            lead = f"{capital(self.words)}, the {label(metric)} is significantly {_worse(metric)}"
            yield Weakness(f"{lead} {_listed(partition.where, weak)}.", partition.where, list(weak))


def _worse(metric: str) -> str:
    return "higher" if metric == "false_positive_rate" else "lower"


def _worse_by(ours: Interval, theirs: Interval) -> float:
    if ours.metric == "false_positive_rate":
        return shortfall(negated(ours), negated(theirs))
    return shortfall(ours, theirs)


def _listed(where: str, values_by_name: Mapping[str, str]) -> str:
    """The first few slices with their values, and the rest by name."""
    names = list(values_by_name)
    parts = [f"{where} {name!r}, at {values_by_name[name]}" for name in names[:MAX_WITH_VALUES]]
    rest = names[MAX_WITH_VALUES:]
    if rest:
        parts.append(f"{where} {' or '.join(map(repr, rest))}")
    return "; and ".join(parts)


def _paired_weaknesses(first: Breakdown, second: Breakdown) -> dict[Model, list[Weakness]]:
    """The slices in which either model does significantly worse than the other, on the same rows."""
    metrics = [metric for metric in first.metrics if metric in second.metrics]
    differences = [
        cases.measure([first.output(rows, cases), second.output(rows, cases)], metrics)
        for rows, cases in first.partition.parts
    ]
    comparisons = len(differences) * len(metrics)
    weaknesses: dict[Model, list[Weakness]] = {first.model: [], second.model: []}
    for metric in metrics:
        first_leads = [found[metric] for found in differences]
        second_leads = [negated(lead) for lead in first_leads]
        if _worse(metric) == "higher":
            first_leads, second_leads = second_leads, first_leads
        weaknesses[first.model] += _where_behind(first, second, metric, first_leads, comparisons)
        weaknesses[second.model] += _where_behind(second, first, metric, second_leads, comparisons)
    return weaknesses


def _where_behind(
    ours: Breakdown, theirs: Breakdown, metric: str, leads: list[Interval], comparisons: int
) -> Iterator[Weakness]:
    """`leads` has our advantage in each slice. It is below 0 where we are behind."""
    partition = ours.partition
    zero = Interval(estimate=0, low=0, high=0, confidence=0.95)
    behind = [index for index, lead in enumerate(leads) if shortfall(lead, zero) > bonferroni_factor(comparisons)]
    if not behind:
        return
    weak = {}
    for index in sorted(behind, key=lambda index: leads[index].estimate):
        our_value, their_value = ours.per_slice[index][metric], theirs.per_slice[index][metric]
        weak[partition.slices.names[index]] = f"{number(our_value.estimate)} against {number(their_value.estimate)}"

    sentence = f"{capital(ours.words)}, the {label(metric)} is"
    than = f"{_worse(metric)} than that of {theirs.model.subject}"
    if ours.words != theirs.words:
        than += f" ({theirs.words})"
    is_general = not any(lead.estimate >= 0 for lead in leads)
    if is_general:
        widest = next(iter(weak))
        sentence += f" {than} in every {partition.kind}, and significantly so in {len(behind)} of the {len(leads)}."
        sentence += f" The largest significant difference is {_listed(partition.where, {widest: weak[widest]})}."
    else:
        sentence += f" significantly {than} {_listed(partition.where, weak)}."
    yield Weakness(sentence, partition.where, list(weak), is_paired=True, is_general=is_general)


def _blocks(view: Sequence[Breakdown]) -> list[Block]:
    """A figure of one metric, unless there are too many slices, and a table of all the metrics."""
    partition = view[0].partition
    names = partition.slices.names
    metric = min((breakdown.metrics for breakdown in view), key=len)[0]
    lead: Block
    if len(names) <= MAX_PERIODS_DRAWN:
        series = []
        for breakdown in view:
            values = [found[metric] for found in breakdown.per_slice]
            series.append(figures.Series(breakdown.model, breakdown.words, values))
        lead = figures.intervals(names, series, label(metric))
    else:
        rules = {breakdown.model: breakdown.rule for breakdown in view if breakdown.rule}
        words = rules_in_words(rules) if rules else view[0].words
        lead = f"{capital(label(metric))} {words}, on all the rows:"
    parts = []
    for index, name in enumerate(names):
        rows, _ = partition.parts[index]
        results = {breakdown.model: breakdown.per_slice[index] for breakdown in view}
        parts.append(([name, f"{len(rows):,}"], results))
    return [lead, metrics_by_part([partition.slices.unit or partition.column, "rows"], parts)]


def build_section(
    models: Models,
    partition: Partition,
    lesson: int,
    caveat: str,
    find_weaknesses: Callable[[Breakdown], Iterator[Weakness]],
    if_no_weakness: Callable[[Breakdown], str],
) -> BreakdownSection:
    # A view is one or two models that are shown together: by their rules, or by their AUC if one of two has no rule.
    views = []
    with_rule = [model for model in models if model.rule]
    left_out = [model for model in models if not model.rule]
    if with_rule:
        views.append([Breakdown(partition, model, model.rule) for model in with_rule])
    if left_out and len(models) == 2 and not any(model.why_no_ranking for model in models):
        views.append([Breakdown(partition, model, None) for model in models])
        left_out = []

    blocks: list[Block] = [*about(left_out, lambda model: [f"Left out: {_needs_a_threshold(model)}."])]
    weaknesses: dict[Model, list[Weakness]] = {model: [] for model in models}
    findings: dict[Model, list[str]] = {model: [] for model in models}
    for model in left_out:
        finding = f"The {partition.kind}s were not compared, because {_needs_a_threshold(model)}."
        findings[model].append(with_lesson(5, finding))
    for view in views:
        blocks += _blocks(view)
        paired_by_model = {}
        if len(view) == 2 and len(partition.parts) > 1:
            paired_by_model = _paired_weaknesses(*view)
        for breakdown in view:
            own = list(find_weaknesses(breakdown))
            paired = paired_by_model.get(breakdown.model, [])
            weaknesses[breakdown.model] += own + paired
            sentences = [weakness.sentence for weakness in own] or [if_no_weakness(breakdown)]
            sentences += summary_of(paired)
            findings[breakdown.model] += [with_lesson(lesson, sentence) for sentence in sentences]
    return BreakdownSection(blocks, about(models, lambda model: findings[model]), caveat=caveat, weaknesses=weaknesses)


def _needs_a_threshold(model: Model) -> str:
    advice = f"the scores need a threshold. Give one with {option('threshold')}"
    if not (model.study.has_goal or model.why_no_ranking or model.study.why_no_split):
        advice += ", or give the costs of the two errors"
    return advice
