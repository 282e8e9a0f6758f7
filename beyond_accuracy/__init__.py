"""The tools built on the course's helpers: the audit, the web edition, marked work and the installed commands."""

# The function `audit` hides the package of that name, so reach its modules with `from beyond_accuracy.audit import`.
from beyond_accuracy.audit.form import upload_and_audit
from beyond_accuracy.audit.loading.load import load_predictions
from beyond_accuracy.audit.sections import audit

__all__ = ["audit", "load_predictions", "upload_and_audit"]
