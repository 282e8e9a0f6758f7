"""An audit of one model's predictions: reading the file, the report, and the upload form."""
