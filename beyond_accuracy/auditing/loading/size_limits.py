"""The largest input that the loader accepts."""

MAX_BYTES = 500_000_000  # Compressed or not.
MAX_SHEET_CELLS = 50_000_000
MAX_COUNTED_CASES = 10_000_000


def check_size(size: int, limit: int, what: str, unit: str = "bytes") -> None:
    if size > limit:
        raise ValueError(f"{what} is over the limit of {limit:,} {unit}. Save fewer columns, or a sample of the rows.")
