"""A user's own predictions, from a file, an upload or a DataFrame. pandas is imported only on use."""
