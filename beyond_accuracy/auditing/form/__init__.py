"""A form that takes a file of predictions and does the whole audit, with no code to write."""

import sys
from typing import Any


def upload_and_audit() -> Any:
    """A widget that takes a file of predictions and every option of `audit`, then shows and saves the audit."""
    # The widget libraries are slow to import, and an audit in code needs none of them.
    from beyond_accuracy.auditing.form.upload_form import Form

    # Colab chooses how to draw an output when it first appears, and by default cannot draw an anywidget.
    if colab := sys.modules.get("google.colab.output"):
        colab.enable_custom_widget_manager()
    return Form().widget
