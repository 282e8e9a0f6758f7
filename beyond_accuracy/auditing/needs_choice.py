"""The error that asks the user a question, and the rule that each answer is tried before it is offered."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from beyond_accuracy.auditing.options import option

Result = TypeVar("Result")
# The most values tried for an option, and the most follow-up answers tried for a value. A wide table stays quick.
MAX_TRIES = 30


class NeedsChoice(ValueError):
    """`offers` has some values for each of some options. Any one of them answers the question."""

    def __init__(self, cause: str, **offers: Iterable[Any]) -> None:
        self.cause = cause
        self.offers: dict[str, list[Any]] = {}
        ways = []
        for name, offered in offers.items():
            values = list(offered)
            if not values:
                continue
            self.offers[name] = values
            if len(values) == 1:
                ways.append(f"{name}={values[0]!r}")
            else:
                ways.append(f"{option(name)} with one of: {', '.join(map(repr, values))}")
        super().__init__(f"{cause} Pass {'. Or pass '.join(ways)}." if ways else cause)


def with_tried_offers(read: Callable[[dict[str, Any]], Result]) -> Result:
    """Call `read` with no answers. If it asks a question, ask it with only the answers that lead to a result."""
    try:
        return read({})
    except NeedsChoice as question:
        cause, offers = question.cause, question.offers
    dead_ends: list[str] = []
    working = {}
    for name, values in offers.items():
        working[name] = [value for value in values[:MAX_TRIES] if _leads_to_result(read, {name: value}, dead_ends)]
    if any(working.values()):
        raise NeedsChoice(cause, **working)
    if dead_ends:
        raise ValueError(f"{cause} There is also another problem. {dead_ends[0]}")
    raise ValueError(cause)


def _leads_to_result(read: Callable[[dict[str, Any]], object], first: dict[str, Any], dead_ends: list[str]) -> bool:
    """A depth-first search through any further questions. Errors that have no answer are added to `dead_ends`."""
    stack = [first]
    for _ in range(1 + MAX_TRIES):
        if not stack:
            break
        answers = stack.pop()
        try:
            read(answers)
        except NeedsChoice as question:
            follow_ups = []
            for name, values in question.offers.items():
                # An answer that must be changed again does not work. A second choice of rows only adds to the first.
                if name not in answers or name == "rows":
                    follow_ups += [answers | {name: value} for value in values]
            if not follow_ups:
                dead_ends.append(question.cause)
            stack += reversed(follow_ups)
        except ValueError as error:
            dead_ends.append(str(error))
        else:
            return True
    return False
