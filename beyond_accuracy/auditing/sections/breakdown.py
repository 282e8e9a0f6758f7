"""The errors group by group, and period by period."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from beyond_accuracy.auditing import figures
from beyond_accuracy.auditing.findings import LUCK, Section, allowing_for, capital, negated, see, shortfall, spelt_out
from beyond_accuracy.auditing.models import Found, Models, about, by_their_rules, metrics_by_part
from beyond_accuracy.auditing.options import option
from beyond_accuracy.auditing.page import Block
from beyond_accuracy.auditing.slicing import MOST_PERIODS, Slices
from beyond_accuracy.auditing.study import Model, Rule
from beyond_accuracy.intervals.cases import Cases
from helpers.confusion import Matrices
from helpers.display import label, number
from helpers.intervals import Interval

MOST_SPELT_OUT = 3


class Weakness(NamedTuple):
    """Slices in which a model does clearly worse than in the others or, if `is_paired`, than the other model.

    Their `names` follow the words in `where`. It `is_general` if the model is behind the other in every slice.
    """

    sentence: str
    where: str
    names: Sequence[str] = ()
    is_paired: bool = False
    is_general: bool = False


def briefly(weaknesses: Sequence[Weakness]) -> Iterator[str]:
    """Their sentences, if any, as one text. Those that only add a metric for the same slices are left out."""
    kept: list[Weakness] = []
    for each in weaknesses:
        alike = [other for other in kept if (other.where, other.is_paired) == (each.where, each.is_paired)]
        if not alike or set(each.names).difference(*(other.names for other in alike)):
            kept.append(each)
    if kept:
        yield " ".join(weakness.sentence for weakness in kept)


@dataclass(frozen=True, kw_only=True)
class Sliced(Section):
    """Its `caveat` is only for a model whose results are uneven."""

    caveat: str
    weaknesses: Mapping[Model, list[Weakness]]

    def is_uneven(self, model: Model) -> bool:
        return not all(weakness.is_paired for weakness in self.weaknesses[model])


@dataclass(frozen=True, eq=False)
class Partition:
    """The rows in slices, each a `kind` of `column`. It takes all of them: half would say little of a small slice."""

    cases: Cases
    column: str
    slices: Slices
    kind: str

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
        """The same of the slices for which `chosen` is True, together."""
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
    """A model on each slice: the rates of its `rule`, or with no rule its AUC."""

    partition: Partition
    model: Model
    rule: Rule | None

    @property
    def metrics(self) -> list[str]:
        """The first is the one that is drawn."""
        return self.model.rates if self.rule else ["roc_auc"]

    @property
    def words(self) -> str:
        return self.rule.words if self.rule else "over every threshold"

    def output(self, rows: np.ndarray, cases: Cases) -> Any:
        return self.rule.said[rows] if self.rule else cases.sweep(np.asarray(self.model.data.scores)[rows])

    def on(self, rows: np.ndarray, cases: Cases) -> Found:
        return cases.measure([self.output(rows, cases)], self.metrics)

    @cached_property
    def each(self) -> list[Found]:
        return [self.on(*part) for part in self.partition.parts]

    @cached_property
    def _counts_elsewhere(self) -> Matrices:
        """For each slice, those of all the others. With many classes, a right answer counts as a true positive."""
        assert self.rule is not None
        cases, slices = self.partition.cases, self.partition.slices
        cells = (self.rule.said != cases.actual).astype(np.int8)
        if cases.actual.dtype == bool:
            cells += np.int8(2) * ~cases.actual
        counts = np.bincount(4 * slices.numbers + cells, cases.design.weights, 4 * len(slices.names)).reshape(-1, 4)
        tp, fn, tn, fp = (counts.sum(axis=0) - counts).T
        return Matrices(tp=tp, fp=fp, fn=fn, tn=tn)

    def thinness(self) -> str:
        """To find no difference is no comfort if the intervals are too wide to show one."""
        narrow = [found[self.metrics[0]].high - found[self.metrics[0]].low < 0.4 for found in self.each]
        return " Most have too few rows to tell." * (2 * sum(narrow) < len(narrow))

    def stands_out(self, ours: Interval, theirs: Interval, looks: int) -> bool:
        return _worse_by(ours, theirs) > allowing_for(looks * len(self.metrics))

    def worst(self, metric: str, told: Collection[int] = ()) -> Iterator[Weakness]:
        """The slices that do clearly worse than all the others together, less any `told` of already."""
        partition, places, each = self.partition, np.arange(len(self.each)), [found[metric] for found in self.each]
        # The others' estimate is quick to find, and their interval is needed only if a slice is far enough from it.
        rough = (
            getattr(self._counts_elsewhere, metric) if self.rule else [self.model.areas[metric].estimate] * len(each)
        )
        exact = [Interval(estimate=value, low=value, high=value, confidence=0.95, metric=metric) for value in rough]
        named = {}
        for place in sorted(places, key=lambda place: -_worse_by(each[place], exact[place])):
            if place in told or len(places) == 1:
                continue
            if self.rule and not self.stands_out(each[place], exact[place], len(places)):
                break
            others = self.on(*partition.among(places != place))[metric]
            if self.stands_out(each[place], others, len(places)):
                elsewhere = f"{spelt_out(each[place])} against {number(others.estimate)} elsewhere"
                named[partition.slices.names[place]] = elsewhere
            elif not self.rule:
                break
        if named:
            lead = f"{capital(self.words)}, the {label(metric)} is clearly {_worse(metric)}"
            yield Weakness(f"{lead} {_listed(partition.where, named)}.", partition.where, list(named))


def _worse(metric: str) -> str:
    return "higher" if metric == "false_positive_rate" else "lower"


def _worse_by(ours: Interval, theirs: Interval) -> float:
    if ours.metric == "false_positive_rate":
        return shortfall(negated(ours), negated(theirs))
    return shortfall(ours, theirs)


def _listed(where: str, named: Mapping[str, str]) -> str:
    """The first few slices with their values, and the rest by name."""
    parts = [f"{where} {name!r}, at {values}" for name, values in named.items()][:MOST_SPELT_OUT]
    if rest := list(named)[MOST_SPELT_OUT:]:
        parts.append(f"{where} {' or '.join(map(repr, rest))}")
    return "; and ".join(parts)


def _paired(first: Breakdown, second: Breakdown) -> Iterator[tuple[Model, Weakness]]:
    """The slices in which either model does clearly worse than the other, on the same rows."""
    partition, names = first.partition, first.partition.slices.names
    metrics = [metric for metric in first.metrics if metric in second.metrics]
    gaps = [
        cases.measure([first.output(rows, cases), second.output(rows, cases)], metrics)
        for rows, cases in partition.parts
    ]
    for ours, theirs in (first, second), (second, first):
        for metric in metrics:
            # Signed so that a gap below 0 is to our disadvantage.
            is_flipped = (ours is second) != (_worse(metric) == "higher")
            signed = [negated(found[metric]) if is_flipped else found[metric] for found in gaps]
            zero = Interval(estimate=0, low=0, high=0, confidence=0.95)
            clear = [
                at for at, gap in enumerate(signed) if shortfall(gap, zero) > allowing_for(len(gaps) * len(metrics))
            ]
            if not clear:
                continue
            named = {
                names[at]: " against ".join(number(each.each[at][metric].estimate) for each in (ours, theirs))
                for at in sorted(clear, key=lambda at: signed[at].estimate)
            }
            sentence = f"{capital(ours.words)}, the {label(metric)} is"
            than = f"{_worse(metric)} than that of {theirs.model.subject}"
            than += "" if ours.words == theirs.words else f" ({theirs.words})"
            if is_general := not any(gap.estimate >= 0 for gap in signed):
                widest = _listed(partition.where, dict([next(iter(named.items()))]))
                sentence += f" {than} in every {partition.kind}, and clearly so in {len(clear)} of the {len(gaps)}."
                sentence += f" The widest clear gap is {widest}."
            else:
                sentence += f" clearly {than} {_listed(partition.where, named)}."
            yield ours.model, Weakness(sentence, partition.where, list(named), True, is_general)


def _blocks(shown: Sequence[Breakdown]) -> list[Block]:
    partition, names = shown[0].partition, shown[0].partition.slices.names
    metric = min((parts.metrics for parts in shown), key=len)[0]
    series = [figures.Series(parts.model, parts.words, [found[metric] for found in parts.each]) for parts in shown]
    lines = [
        ([name, f"{len(partition.parts[at][0]):,}"], {parts.model: parts.each[at] for parts in shown})
        for at, name in enumerate(names)
    ]
    picture = figures.intervals(names, series, label(metric))
    if len(names) > MOST_PERIODS:
        rules = {parts.model: parts.rule for parts in shown if parts.rule}
        picture = f"{capital(label(metric))} {by_their_rules(rules) if rules else shown[0].words}, on all the rows:"
    return [picture, metrics_by_part([partition.slices.unit or partition.column, "rows"], lines)]


def _section(
    models: Models,
    partition: Partition,
    lesson: int,
    caveat: str,
    weak: Callable[[Breakdown], Iterator[Weakness]],
    steady: Callable[[Breakdown], str],
) -> Sliced:
    """`weak` finds a model's weaknesses, and `steady` is what is said if there are none."""
    views = [[Breakdown(partition, model, model.rule) for model in models if model.rule]]
    lacking = [model for model in models if not model.rule]
    if lacking and len(models) == 2 and not any(model.why_no_ranking for model in models):
        views, lacking = [*views, [Breakdown(partition, model, None) for model in models]], []
    blocks: list[Block] = [*about(lacking, lambda model: [f"Left out: {_needs_a_threshold(model)}."])]
    weaknesses: dict[Model, list[Weakness]] = {model: [] for model in models}
    said: dict[Model, list[str]] = {model: [] for model in models}
    for model in lacking:
        said[model].append(see(5, f"The {partition.kind}s were not compared, because {_needs_a_threshold(model)}."))
    for view in filter(None, views):
        blocks += _blocks(view)
        pairs = list(_paired(*view)) if len(view) == 2 and len(partition.parts) > 1 else []
        for parts in view:
            own, paired = list(weak(parts)), [weakness for model, weakness in pairs if model is parts.model]
            weaknesses[parts.model] += own + paired
            sentences = [weakness.sentence for weakness in own] or [steady(parts)]
            sentences += briefly(paired)
            said[parts.model] += [see(lesson, sentence) for sentence in sentences]
    return Sliced(blocks, about(models, said.__getitem__), caveat=caveat, weaknesses=weaknesses)


def _needs_a_threshold(model: Model) -> str:
    prices = "" if model.study.has_goal or model.why_no_ranking or model.study.why_no_split else ", or give prices"
    return f"the scores need a threshold. Give one with {option('threshold')}{prices}"


def by_group(models: Models, column: str, slices: Slices) -> Sliced:
    partition = Partition(models[0].study.cases, column, slices, "group")
    return _section(models, partition, 11, "some groups are served worse than others", _weak_groups, _groups_alike)


def _weak_groups(parts: Breakdown) -> Iterator[Weakness]:
    for metric in parts.metrics:
        yield from parts.worst(metric)


def _groups_alike(parts: Breakdown) -> str:
    column, names, first = parts.partition.column, parts.partition.slices.names, parts.metrics[0]
    if len(names) == 1:
        return f"Every row has the same {column!r}, so there is one group."
    sentence = f"{capital(parts.words)}, no group of {column!r} does clearly worse than the others.{parts.thinness()}"
    values = np.array([each[first].estimate for each in parts.each])
    if not np.isnan(values).all() and np.nanmin(values) < np.nanmax(values):
        place = np.nanargmin(values)
        sentence += (
            f" The {label(first)} is lowest for {names[place]!r}, at {spelt_out(parts.each[place][first])}{LUCK}."
        )
    return sentence


def over_time(models: Models, column: str, slices: Slices) -> Sliced:
    partition = Partition(models[0].study.cases, column, slices, "period")
    return _section(models, partition, 16, "the results change over time", _weak_periods, _periods_alike)


def _weak_periods(parts: Breakdown) -> Iterator[Weakness]:
    partition = parts.partition
    before, after = (parts.on(*end) for end in partition.at_the_ends)
    for metric in parts.metrics:
        then, now, told = before[metric], after[metric], []
        worsens = parts.stands_out(now, then, 1)
        if (worsens or parts.stands_out(then, now, 1)) and _is_steady(parts, then, now):
            told = np.flatnonzero(partition.ends[worsens]).tolist()
            where = f"in the {'last' if worsens else 'first'} period{'s' * (len(told) > 1)} of {partition.column!r}"
            yield Weakness(_trend(parts, then, now, len(told)), where)
        yield from parts.worst(metric, told)


def _periods_alike(parts: Breakdown) -> str:
    column = parts.partition.column
    return f"{capital(parts.words)}, no period of {column!r} clearly differs from the others.{parts.thinness()}"


def _is_steady(parts: Breakdown, then: Interval, now: Interval) -> bool:
    """Whether the first period and the last bear out a change between the ends, which one bad spell could also make."""
    first, last = parts.each[0][now.metric], parts.each[-1][now.metric]
    if now.estimate > then.estimate:
        return not (first.low > then.estimate or last.high < now.estimate)
    return not (first.high < then.estimate or last.low > now.estimate)


def _trend(parts: Breakdown, then: Interval, now: Interval, span: int) -> str:
    name, last = parts.partition.slices.names[-1], parts.each[-1][now.metric]
    way = "falls" if now.estimate < then.estimate else "rises"
    lead = f"{capital(parts.words)}, the {label(now.metric)} {way} over time, from {number(then.estimate)}"
    if span == 1:
        return f"{lead} in the first period to {spelt_out(now)} in the last, {name}."
    latest = f" In the very last, {name}, it is {spelt_out(last)}." * (last.low >= 0)
    return f"{lead} in the first {span} periods to {spelt_out(now)} in the last {span}.{latest}"
