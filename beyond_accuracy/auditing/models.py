"""The one or two models of an audit, and how the page says which of them a sentence or a table is about."""

from collections.abc import Callable, Iterable, Mapping, Sequence

import numpy as np

from beyond_accuracy.auditing.findings import capital
from beyond_accuracy.auditing.footnotes import FewFootnotes
from beyond_accuracy.auditing.study import Model, Rule, Study, are_probabilities
from helpers.display import Table, label
from helpers.intervals import Interval
from helpers.predictions import Predictions

Models = Sequence[Model]
Found = Mapping[str, Interval]


def models_of(study: Study, threshold: float | None, second: Predictions | None, is_column: bool) -> list[Model]:
    """`is_column` says that the second model is a column of the first one's data."""
    if second is None:
        return [Model(study, study.data, threshold)]
    both = study.data, second
    options = "score_means", "against_means" if is_column else "score_means"
    return [
        Model(study, data, cut, name, subject, means)
        for data, cut, (name, subject), means in zip(
            both, _thresholds(both, threshold), _names(both), options, strict=True
        )
    ]


def _names(both: Sequence[Predictions]) -> list[tuple[str, str]]:
    """Each model's name, and that name as a sentence has it."""
    for names in [data.model or data.name for data in both], [data.name for data in both]:
        if all(name.strip() for name in names) and names[0] != names[1]:
            return [(name, repr(name)) for name in names]
    return [(name, f"the {name} model") for name in ("first", "second")]


def _thresholds(both: Sequence[Predictions], threshold: float | None) -> list[float | None]:
    """The user's threshold for each model with scores. Of scores on two scales, it goes to those that it fits."""
    scored = [data.scores is not None for data in both]
    fits = [are_probabilities(data.scores) for data in both]
    if threshold is None or not all(scored):
        fits = scored
    elif not (all(fits) or (any(fits) and 0 < threshold < 1)):
        ranges = [(np.min(data.scores), np.max(data.scores)) for data in both]  # type: ignore[arg-type]
        fits = [bool(lowest < threshold <= highest) for lowest, highest in ranges]
    return [threshold if fit or not any(fits) else None for fit in fits]


def about(models: Models, say: Callable[[Model], Iterable[str]]) -> list[str]:
    """What is said of each model, after its name if it has one. What is said of both is said once."""
    subjects: dict[str, list[str]] = {}
    for model in models:
        for text in say(model):
            subjects.setdefault(text, []).append(model.subject)
    return [f"{capital(' and '.join(who))}: {text}" if models[0].name else text for text, who in subjects.items()]


def named(model: Model, text: str) -> str:
    return about([model], lambda _: [text])[0]


def by_their_rules(rules: Mapping[Model, Rule]) -> str:
    """As in "at a threshold of 0.5". Rules that differ each follow their model's name."""
    if len({rule.words for rule in rules.values()}) == 1:
        return next(iter(rules.values())).words
    return "with " + " and ".join(f"{model.subject} {rule.words}" for model, rule in rules.items())


def metrics_by_model(found: Mapping[Model, Found], gaps: Found | None = None) -> Table:
    """A row for each metric and a column for each model, and then one for any `gaps` between two."""
    header, columns = [model.name or "value" for model in found], [*found.values()]
    if gaps:
        header, columns = [*header, " minus ".join(header)], [*columns, gaps]
    notes, metrics = FewFootnotes(), max(columns, key=len)
    rows = [[label(metric), *(_cell(notes, each, metric) for each in columns)] for metric in metrics]
    return Table(["metric", *header], rows, notes.lines())


def metrics_by_part(header: list[str], parts: Iterable[tuple[list[str], Mapping[Model, Found]]]) -> Table:
    """A column for each metric, and a row for each model in each class, group or period, after that part's cells."""
    lines = [(cells, model, each) for cells, found in parts for model, each in found.items()]
    notes, metrics = FewFootnotes(), max((each for _, _, each in lines), key=len)
    rows = [
        [*cells, *filter(None, [model.name]), *(_cell(notes, each, metric) for metric in metrics)]
        for cells, model, each in lines
    ]
    return Table([*header, *(["model"] if lines[0][1].name else []), *map(label, metrics)], rows, notes.lines())


def _cell(notes: FewFootnotes, found: Found, metric: str) -> str:
    return notes.mark(found[metric]) if metric in found else "unknown"
