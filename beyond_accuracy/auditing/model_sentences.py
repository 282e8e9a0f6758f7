"""How the page says which of two models a sentence is about."""

from collections.abc import Callable, Iterable, Mapping

from beyond_accuracy.auditing.evaluation import Rule
from beyond_accuracy.auditing.findings import capital
from beyond_accuracy.auditing.models import Model, Models


def about(models: Models, sentences_on: Callable[[Model], Iterable[str]]) -> list[str]:
    """The sentences on each model, after its name if it has one. A sentence that is true of both is given once."""
    subjects: dict[str, list[str]] = {}
    for model in models:
        for sentence in sentences_on(model):
            subjects.setdefault(sentence, []).append(model.subject)
    if not any(model.name for model in models):
        return list(subjects)
    return [f"{capital(' and '.join(names))}: {sentence}" for sentence, names in subjects.items()]


def named(model: Model, text: str) -> str:
    """The text, after the model's name if it has one."""
    return f"{capital(model.subject)}: {text}" if model.name else text


def rules_in_words(rules: Mapping[Model, Rule]) -> str:
    """As in "at a threshold of 0.5". Rules that differ each follow their model's name."""
    if len({rule.words for rule in rules.values()}) == 1:
        return next(iter(rules.values())).words
    return "with " + " and ".join(f"{model.subject} {rule.words}" for model, rule in rules.items())
