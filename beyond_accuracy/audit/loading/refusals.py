"""The loader's limits, and the error that asks a question."""

from collections.abc import Iterable

from helpers._support.inputs import listing

MAX_BYTES = 500_000_000
MAX_UNPACKED_BYTES = 500_000_000
MAX_SHEET_CELLS = 50_000_000


class NeedsChoice(ValueError):
    """Loading can go on once `argument` is given as one of `candidates`."""

    def __init__(self, cause: str, argument: str, candidates: Iterable[str]) -> None:
        self.cause, self.argument, self.candidates = cause, argument, list(candidates)
        super().__init__(f"{cause} Pass {argument}= with one of: {listing(self.candidates, 30)}.")


def check_size(size: int, limit: int, what: str) -> None:
    if size > limit:
        raise ValueError(f"{what} is over the limit of {limit:,} bytes. Save fewer columns, or a sample of the rows.")
