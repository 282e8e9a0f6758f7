"""The loader's limits, and the error that asks a question."""

from collections.abc import Iterable

from beyond_accuracy.audit.options import option
from helpers._support.inputs import listing

MAX_BYTES = MAX_UNPACKED_BYTES = 500_000_000
MAX_SHEET_CELLS = 50_000_000
MAX_COUNTED_CASES = 10_000_000
ENOUGH_ROWS = 20  # In fewer, a pattern may be luck.
LUCK = 3.5  # So may a difference of fewer standard errors than this.


class NeedsChoice(ValueError):
    """Loading can go on once `argument` is given as one of `candidates`."""

    def __init__(self, cause: str, argument: str, candidates: Iterable[str | bool]) -> None:
        self.cause, self.argument, self.candidates = cause, argument, list(candidates)
        super().__init__(f"{cause} Pass {option(argument)} with one of: {listing(self.candidates, 30)}.")


def check_size(size: int, limit: int, what: str, unit: str = "bytes") -> None:
    if size > limit:
        raise ValueError(f"{what} is over the limit of {limit:,} {unit}. Save fewer columns, or a sample of the rows.")
