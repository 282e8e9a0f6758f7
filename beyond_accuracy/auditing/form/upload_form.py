"""The form as a whole: from a chosen file, through the controls, to the displayed audit."""

from typing import Any

import ipywidgets as widgets

from beyond_accuracy.auditing.audit import audit
from beyond_accuracy.auditing.form.controls import AUDITING, LOADING, Controls
from beyond_accuracy.auditing.form.equivalent_code import python_for
from beyond_accuracy.auditing.form.layout import Status, group, styled
from beyond_accuracy.auditing.form.picker import Picker
from beyond_accuracy.auditing.form.saving import SavingPanel
from beyond_accuracy.auditing.form.text_input import locate
from beyond_accuracy.auditing.loading.load import load_predictions
from beyond_accuracy.auditing.loading.raw_table import RawTable
from beyond_accuracy.auditing.loading.sources import read_table
from beyond_accuracy.auditing.needs_choice import NeedsChoice
from beyond_accuracy.auditing.options import in_form
from beyond_accuracy.explorers.lifetime import close_on_rerun, close_widget
from beyond_accuracy.explorers.threshold import threshold
from beyond_accuracy.plots.canvas import WIDTH
from helpers.display import pluralised

# When an option changes, these are reset, since an answer about one column does not hold for the next.
DEPENDENT_OPTIONS = {
    "label": ["positive", "predicted_means"],
    "match_case": ["positive", "predicted_means"],
    "score": ["score_means"],
    "predicted": ["predicted_means"],
    "against": ["against_means"],
}


class Form:
    def __init__(self) -> None:
        self._name = ""
        self._source: Any = None
        self._table: RawTable | None = None
        self._status = Status()
        self._page = widgets.HTML()
        self._explorer = widgets.VBox()
        self._controls = Controls(self._changed)
        self._saving = SavingPanel()
        rest = widgets.VBox([self._status, self._controls.widget, self._page, self._saving.widget, self._explorer])
        parts = [Picker(self._forget_file, self._typed, self._uploaded), styled(rest, "ba-about-the-file")]
        self.widget = styled(widgets.VBox(parts, layout={"max_width": f"{WIDTH + 8}px"}), "ba-form")
        self._forget_file()
        close_on_rerun(lambda: close_widget(self.widget))

    def _forget_file(self) -> None:
        self._source = self._table = None
        self._status.say("No file is open.")
        self._clear_results()
        self._controls.reset()

    def _clear_results(self) -> None:
        self._page.value = ""
        self._saving.clear()
        earlier = self._explorer.children
        self._explorer.children = []
        for widget in earlier:
            close_widget(widget)

    def _typed(self, text: str) -> None:
        path = locate(text)
        self._open(path, path)

    def _uploaded(self, name: str, content: bytes) -> None:
        self._open(name, {"name": name, "content": content})

    def _open(self, name: str, source: Any) -> None:
        self._name, self._source = name, source
        self._saving.name_after(name)
        self._refresh()

    def _changed(self, name: str) -> None:
        if name == "sheet":
            self._table = None
            self._controls.reset([*LOADING.keys() - {"sheet"}, "drop_missing", *AUDITING, "quote"])
        elif name in DEPENDENT_OPTIONS:
            self._controls.reset(DEPENDENT_OPTIONS[name])
        if self._source is not None:
            self._refresh()

    def _refresh(self) -> None:
        self._status.say(f"Reading {self._name} …")
        self._clear_results()
        try:
            with in_form():
                try:
                    outcome = self._show()
                except NeedsChoice as question:
                    outcome = f"? {self._name}: {question.cause}{self._controls.ask(question)}"
        except (ValueError, OSError) as problem:
            outcome = f"✗ {self._name} was not audited. {problem}"
        except (Exception, KeyboardInterrupt) as error:
            cause = f"Python stopped unexpectedly, with {error!r}"
            outcome = f"✗ {self._name} was not audited. {cause}. Change a choice, or open the file again."
        self._status.say(outcome)

    def _show(self) -> str:
        """Nothing is displayed until all that can fail is done."""
        loading = self._controls.for_loading()
        if self._table is None:
            self._table = read_table(self._source, loading.get("sheet"))
            self._controls.offer_table(self._table)
        data = load_predictions(self._table, **loading)
        self._controls.offer_options(data)
        options = self._controls.for_audit(data)
        report = audit(data, **options)
        page = report.html()
        code = python_for(self._name, loading, options)
        # The explorer counts rows, so with weights it would contradict the audit.
        if data.scores is not None and not options.get("weight"):
            explorer = threshold(data)
            explorer.threshold = options.get("threshold", explorer.threshold)
            self._explorer.children = [group("Try other thresholds", "This does not change the audit.", [explorer])]
        self._page.value = f'<div class="jp-RenderedHTMLCommon ba-audit ba-group">{page}</div>'
        self._saving.offer(report, code, uploaded=not isinstance(self._source, str))
        sheet = f", sheet {loading['sheet']}" if "sheet" in loading else ""
        return f"✓ Showing {self._name}{sheet}: {pluralised(len(data), 'row')}."
