"""The form's menus and boxes, in groups that appear once they apply."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import ipywidgets as widgets

from beyond_accuracy.auditing.form.layout import group, show, styled
from beyond_accuracy.auditing.form.text_input import COSTS, EXAMPLES, MINIMUMS, read_numbers
from beyond_accuracy.auditing.loading.predicted_classes import AS_WRITTEN
from beyond_accuracy.auditing.loading.raw_table import RawTable
from beyond_accuracy.auditing.loading.score_meanings import MEANINGS
from beyond_accuracy.auditing.needs_choice import NeedsChoice
from beyond_accuracy.auditing.options import CONTROLS, NOT_USED, option
from helpers.predictions import Predictions

AUTOMATIC = {"(automatic)": None}
OPTIONAL = AUTOMATIC | {NOT_USED: False}
SCORE_MEANS = {f"{name}: {words}": name for name, words in MEANINGS.items()}
# Each menu's own entries, which come before any from the file. None leaves the option out.
LOADING: dict[str, Mapping[str, Any]] = {
    "sheet": AUTOMATIC,
    "rows": AUTOMATIC | {"all": "all"},
    "label": AUTOMATIC,
    "score": OPTIONAL,
    "score_means": AUTOMATIC | SCORE_MEANS,
    "predicted": OPTIONAL,
    "predicted_means": AUTOMATIC | {AS_WRITTEN: AS_WRITTEN},
    "positive": AUTOMATIC,
    "count": OPTIONAL,
    "match_case": AUTOMATIC | {"Different classes": True, "The same class": False},
}
AUDITING: dict[str, Mapping[str, Any]] = {
    "against": {NOT_USED: None},
    "against_means": AUTOMATIC | SCORE_MEANS | {AS_WRITTEN: AS_WRITTEN},
    "by": {NOT_USED: None},
    "time": {NOT_USED: None},
    "cluster": OPTIONAL,
    "weight": OPTIONAL,
}
COLUMNS = ("label", "score", "predicted", "count")
EXTRA_COLUMNS = ("against", "by", "time", "cluster", "weight")
GROUPS = {
    "Columns": (
        "What the file holds. Change a menu only if asked, or if the audit took the wrong column.",
        [*LOADING, "drop_missing"],
    ),
    "Decision": (
        "Optional. Give both costs, or a minimum precision or recall, and the audit chooses a threshold. Or set "
        "your own. Press Enter to apply.",
        [*COSTS, *MINIMUMS, "threshold"],
    ),
    "Other columns": (
        "Optional. Compare with a second model, look at groups, or say how the rows were collected.",
        [*AUDITING],
    ),
    "Error analysis": (
        "Optional. The audit ends with some errors. Columns that you choose are shown beside them, to everyone who "
        "gets the saved page. Hold Ctrl (⌘ on a Mac) to choose several, or to undo a choice.",
        ["quote"],
    ),
}


class OptionMenu(widgets.Dropdown):
    """It maps each entry to its value itself, since to a Dropdown the value None means that nothing is chosen."""

    value: str

    def __init__(self, description: str, own: Mapping[str, Any]) -> None:
        super().__init__(description=description, options=list(own))
        self._own = own
        self._meanings = dict(own)

    @property
    def choice(self) -> Any:
        return self._meanings[self.value]

    def entry(self, value: Any) -> str:
        """How the menu shows a name from the file, or a mapping of such names."""
        text = ", ".join(f"{key} is {each}" for key, each in value.items()) if isinstance(value, Mapping) else value
        return f"“{text}”" if text in self._own else text

    def own_entry(self, value: Any) -> str | None:
        """The entry that the menu has for this value whatever the file, if it has one."""
        return next((text for text, meaning in self._own.items() if meaning == value), None)

    def offer(self, values: Iterable[Any]) -> None:
        """List these values. One that is chosen stays chosen, even if it is not among them."""
        chosen = self.value
        meanings = {**self._own, **{self.entry(value): value for value in values}}
        meanings.setdefault(chosen, self.choice)
        if list(meanings) != list(self._meanings):
            self._meanings = meanings
            with self.hold_sync():
                self.options = list(meanings)
                self.value = chosen


class Controls:
    def __init__(self, changed: Callable[[str], None]) -> None:
        """`changed` is told the name of each option that the user changes."""
        self._changed = changed
        self._is_adjusting = False
        entries = LOADING | AUDITING
        self._menus = {name: styled(OptionMenu(CONTROLS[name], own), "ba-field") for name, own in entries.items()}
        self._boxes = {
            name: styled(
                widgets.Text(description=CONTROLS[name], placeholder=f"such as {example}", continuous_update=False),
                "ba-field",
            )
            for name, example in EXAMPLES.items()
        }
        self._drop = widgets.Checkbox(description=CONTROLS["drop_missing"], indent=False)
        self._quote = styled(widgets.SelectMultiple(description=CONTROLS["quote"], rows=3), "ba-field")
        self._all = self._menus | self._boxes | {"drop_missing": self._drop, "quote": self._quote}
        for name, control in self._all.items():
            control.observe(lambda _, name=name: self._on_change(name), "value")
        # Any change to a text box's own model, even of a class, redraws it and wipes what is typed but not yet entered.
        # So a mark goes on a wrapper. `show` is safe, since a layout is a separate model.
        self._wrappers = {name: styled(widgets.Box([control]), "ba-wrapper") for name, control in self._all.items()}
        self._groups = {
            title: group(title, purpose, [styled(widgets.Box([self._wrappers[name] for name in names]), "ba-grid")])
            for title, (purpose, names) in GROUPS.items()
        }
        self.widget = widgets.VBox(list(self._groups.values()))
        self.reset()

    def _on_change(self, name: str) -> None:
        if not self._is_adjusting:
            self._changed(name)

    def reset(self, names: Iterable[str] = CONTROLS) -> None:
        """Empty and hide controls whose choices were made for other data."""
        with self._adjusting():
            for name in names:
                control = self._all[name]
                if name in self._menus:
                    control.index = 0
                    control.offer([])
                elif control is self._quote:
                    self._offer_to_quote([])
                elif control is self._drop:
                    control.value = False
                else:
                    control.value = ""
                show(control, False)

    def offer_table(self, table: RawTable) -> None:
        with self._adjusting():
            if len(table.sheets) > 1:
                self._offer("sheet", table.sheets)
            for name in COLUMNS:
                self._offer(name, table.frame)
            show(self._drop, True)

    def offer_options(self, data: Predictions) -> None:
        """Show what applies to these predictions. A control that is set is never hidden."""
        binary = data.actual.dtype == bool
        with self._adjusting():
            if binary:
                self._offer("positive", sorted(data.classes))
            for name, box in self._boxes.items():
                applies = data.scores is not None if name == "threshold" else binary
                show(box, applies or bool(box.value))
            for name in EXTRA_COLUMNS:
                self._offer(name, data.columns)
                show(self._menus[name], bool(data.columns or self._menus[name].choice))
            show(self._menus["score_means"], data.scores is not None or bool(self._menus["score_means"].choice))
            show(self._menus["against_means"], bool(self._menus["against"].choice))
            self._offer_to_quote(list(data.columns))

    def ask(self, question: NeedsChoice) -> str:
        """Show and mark the controls that answer a question, and say how to use them."""
        ways = []
        with self._adjusting():
            for name, values in question.offers.items():
                self._wrappers[name].add_class("ba-asked")
                show(self._all[name], True)
                if name in self._menus:
                    ways.append(f"set {option(name)} to {self._entries(name, values)}")
                elif name == "drop_missing":
                    ways.append(f"tick {option(name)}")
        return f" To continue, {'; or '.join(ways)}." if ways else ""

    def _entries(self, name: str, values: list[Any]) -> str:
        """Put these values into a menu, and give the words for them."""
        menu = self._menus[name]
        if name not in (*COLUMNS, *EXTRA_COLUMNS):  # A menu of columns lists them all already.
            menu.offer(value for value in values if not menu.own_entry(value))
        if len(values) > 6:
            return "one of its entries"
        words = []
        for value in values:
            own = menu.own_entry(value)
            words.append(own.partition(":")[0] if own else menu.entry(value))
        return " or ".join(f"“{word}”" for word in words)

    def for_loading(self) -> dict[str, Any]:
        """The arguments of `load_predictions` that are set."""
        options = self._chosen(LOADING)
        if self._drop.value:
            options["drop_missing"] = True
        return options

    def for_audit(self, data: Predictions) -> dict[str, Any]:
        """The arguments of `audit` that are set."""
        numbers = read_numbers({name: box.value for name, box in self._boxes.items()})
        if "threshold" in numbers and data.scores is None:
            raise ValueError(
                f"{option('threshold')} needs scores. Empty it, or choose a column with {option('score')}."
            )
        for name, column in self._chosen(EXTRA_COLUMNS).items():
            if column and column not in data.columns:
                raise ValueError(f"Column {column!r} is in use under “Columns”. Choose another for {option(name)}.")
        options: dict[str, Any] = numbers | self._chosen(AUDITING)
        if self._quote.value:
            options["quote"] = list(self._quote.value)
        return options

    def _chosen(self, names: Iterable[str]) -> dict[str, Any]:
        return {name: self._menus[name].choice for name in names if self._menus[name].choice is not None}

    def _offer(self, name: str, values: Iterable[Any]) -> None:
        self._menus[name].offer(values)
        show(self._menus[name], True)

    def _offer_to_quote(self, names: list[str]) -> None:
        if names != list(self._quote.options):
            chosen = [name for name in self._quote.value if name in names]
            with self._quote.hold_sync():
                self._quote.options = names
                self._quote.value = chosen
        show(self._quote, bool(names))

    @contextmanager
    def _adjusting(self) -> Iterator[None]:
        """Changes made meanwhile are not the user's. Afterwards, a group shows if any of its controls does."""
        self._is_adjusting = True
        for wrapper in self._wrappers.values():
            wrapper.remove_class("ba-asked")
        try:
            yield
        finally:
            self._is_adjusting = False
        for title, (_, names) in GROUPS.items():
            show(self._groups[title], any(self._all[name].layout.display != "none" for name in names))
