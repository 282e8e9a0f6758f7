"""A user's own predictions, from a file, an upload or a DataFrame. pandas is imported only on use."""

from beyond_accuracy.audit.loading.load import load_predictions
from beyond_accuracy.audit.loading.sources import read_table
from beyond_accuracy.audit.loading.table import Table

__all__ = ["Table", "load_predictions", "read_table"]
