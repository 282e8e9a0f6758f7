"""The error that asks the user a question, and the rule that each answer is tried before it is offered."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

from beyond_accuracy.auditing.options import option

Result = TypeVar("Result")
MOST_TRIALS = 30  # For each option, and again for each of its values, so that a wide table stays quick.


class NeedsChoice(ValueError):
    """`offers` has some values for each of some options. Any one of them answers the question."""

    def __init__(self, cause: str, **offers: Iterable[Any]) -> None:
        self.cause, self.offers = cause, {name: values for name in offers if (values := list(offers[name]))}
        ways = [
            f"{option(name)} with one of: {', '.join(map(repr, values))}" if values[1:] else f"{name}={values[0]!r}"
            for name, values in self.offers.items()
        ]
        super().__init__(f"{cause} Pass {'. Or pass '.join(ways)}." if ways else cause)


def with_tried_offers(read: Callable[[dict[str, Any]], Result]) -> Result:
    """`read` with no answers. If it asks a question, that is asked with only the answers that lead to a result."""
    failures: list[str] = []

    def works(answers: dict[str, Any], trials: Iterator[int]) -> bool:
        try:
            read(answers)
        except ValueError as failure:
            offers = failure.offers if isinstance(failure, NeedsChoice) else {}
            # An answer that must be taken back does not work. A second choice of rows only adds to the first.
            more = [{name: each} for name in offers if name not in answers or name == "rows" for each in offers[name]]
            failures.extend([] if more else [getattr(failure, "cause", str(failure))])
            return any(works(answers | answer, trials) for answer, _ in zip(more, trials, strict=False))
        return True

    try:
        return read({})
    except NeedsChoice as question:
        cause, offers = question.cause, question.offers
    for name, values in offers.items():
        offers[name] = [each for each in values[:MOST_TRIALS] if works({name: each}, iter(range(MOST_TRIALS)))]
    if any(offers.values()):
        raise NeedsChoice(cause, **offers)
    raise ValueError(f"{cause} There is also another problem. {failures[0]}" if failures else cause)
