"""A form that takes a file of predictions and does the whole audit, with no code to write."""

from beyond_accuracy.audit.form.flow import upload_and_audit

__all__ = ["upload_and_audit"]
