"""Two ways to keep an audit: as a saved page, and as the code that makes it again."""

import os
from pathlib import PurePath

import ipywidgets as widgets

from beyond_accuracy.auditing.form.layout import Status, group, show, styled
from beyond_accuracy.auditing.form.text_input import unquoted
from beyond_accuracy.auditing.options import in_form
from beyond_accuracy.auditing.page import Report, page_name
from helpers.display import NO_MATHS, escape

NAME = "Save as"


class SavingPanel:
    def __init__(self) -> None:
        self._report: Report | None = None
        self._saved_as = ""
        self._name = styled(widgets.Text(description=NAME, continuous_update=False), "ba-field")
        self._status = Status()
        self._code = widgets.HTML()
        button = widgets.Button(description="Save")
        button.on_click(lambda _: self._status.say(self._save()))
        row = styled(widgets.Box([self._name, button]), "ba-row")
        self.widget = group(
            "Keep this audit", "It saves as one page, for any browser.", [row, self._status, self._code]
        )
        self.clear()

    def name_after(self, file: str) -> None:
        self._name.value = f"{PurePath(file.removesuffix('.gz')).stem}-audit.html"

    def clear(self) -> None:
        self._report = None
        self._saved_as = self._status.value = self._code.value = ""
        show(self.widget, False)

    def offer(self, report: Report, code: str, uploaded: bool) -> None:
        self._report = report
        words = "This code repeats your choices."
        if uploaded:
            words += " An upload is not stored, so first drag the file into the list of files, beside this notebook."
        self._code.value = f'{words}<pre class="{NO_MATHS}">{escape(code)}</pre>'
        show(self.widget, True)

    def _save(self) -> str:
        # A click can arrive after the audit has been cleared.
        if self._report is None:
            return ""
        name = unquoted(self._name.value)
        if not name:
            return f"✗ Not saved. Type a name in “{NAME}”, such as audit.html."
        try:
            name = page_name(name)
            self._status.say(f"Saving {name} …")
            # The second half of a double click must not report that the page exists already.
            if name != self._saved_as or not os.path.isfile(os.path.expanduser(name)):
                with in_form():
                    self._report.save(name)
        except FileExistsError:
            return f"✗ Not saved. {name} exists already, and was left as it is. Type another name in “{NAME}”."
        except ValueError as problem:
            return f"✗ Not saved. {problem}"
        except OSError as problem:
            cause = f"{name}: {problem.strerror}. Try another name or folder." if problem.strerror else problem
            return f"✗ Not saved. {cause}"
        except (Exception, KeyboardInterrupt) as error:
            return f"✗ Not saved. Python stopped unexpectedly, with {error!r}."
        self._saved_as = name
        return (
            f"✓ Saved as {os.path.abspath(os.path.expanduser(name))}. To download it, find it in the list of files "
            "to the left of this notebook, right-click it and choose Download."
        )
