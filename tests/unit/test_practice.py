"""Answers written the way learners write them."""

import math
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

from beyond_accuracy.practice import workbook
from exercises import lesson01, lesson02, lesson03, lesson04, lesson05
from helpers.practice import Choice, Function, Number, Workbook

EXERCISES = {
    name: exercise
    for lesson in (lesson01, lesson02, lesson03, lesson04, lesson05)
    for name, exercise in lesson.workbook.exercises.items()
}


def recall_that_empties_its_lists(actual, scores, threshold):
    positives, caught = sum(actual), 0
    while actual:
        caught += actual.pop() * (scores.pop() >= threshold)
    return caught / positives


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("clinic_baseline", 0.98),
        ("clinic_baseline", 1 - 40 / 2500),
        ("alarm", [0.38, 0.75]),
        ("alarm", np.array([0.375, 0.75])),
        ("my_accuracy", lambda a, b, c, d: Fraction(a + d, a + b + c + d)),
        ("my_accuracy", lambda tp, fp, fn, tn: round(1 - (fp + fn) / sum([tp, fp, fn, tn]), 3)),
        ("my_precision", lambda tp, fp, fn, tn: tp / (tp + fp) if tp + fp else np.nan),
        ("recall_at", recall_that_empties_its_lists),
        ("recall_at", lambda y, s, t: np.mean(np.array(s)[np.array(y) == 1] >= t)),
    ],
)
def test_other_right_answers_pass(name, answer):
    assert EXERCISES[name].judge(answer).kind == "right"


@pytest.mark.parametrize(
    ("name", "answer", "words"),
    [
        ("my_precision", lambda tp, fp, fn, tn: 0 if tp + fn == 0 else tp / (fn + tp), "That is recall"),
        ("my_precision", lambda tp, fp, fn, tn: tp / tp + fp, "brackets"),
        ("my_precision", lambda tp, fp, fn, tn: tp / (tp + fp), "divides by zero. 0/0 is undefined"),
        ("my_precision", lambda tp, fp, fn, tn: tp / max(tp + fp, 1), "returns 0, which looks like"),
        ("my_precision", lambda tp, fp, fn, tn: tp / (tp + fp) if tp + fp else None, 'should return `float("nan")`'),
        ("my_precision", lambda tp, fp: tp / (tp + fp), "Keep the first line"),
        ("my_precision", 0.286, "Pass the function itself"),
        ("my_accuracy", lambda tp, fp, fn, tn: tp - 1, "tn=4)` returned `4`, but should return `0.75`"),
        ("my_accuracy", lambda tp, fp, fn, tn: "0.75", "the text"),
        ("my_accuracy", lambda tp, fp, fn, tn: None, "needs a `return`"),
        ("my_accuracy", lambda tp, fp, fn, tn: eval("TP"), "check the spelling"),
        ("my_accuracy", lambda tp, fp, fn, tn: sys.exit(), "could not finish"),
        ("recall_at", lambda y, s, t: np.mean(np.array(s)[np.array(y) == 1] > t), "`>=`"),
        ("recall_at", lambda y, s, t: sum(s >= t), "`np.array` first"),
        ("my_accuracy", lambda tp, fp, fn, tn: tp(), "round brackets"),
        ("my_f1", lambda tp, fp, fn, tn: 2 * tp / (2 * tp + fp + fn) if tp + fn else math.nan, "a real 0"),
        ("my_counts", (5, 1, 2, 4), "FP and FN are swapped"),
        ("my_counts", (5, 2, 1, 3), "at answer 4,"),
        ("my_counts", (1, 0, 2, 3, 4), "at every comma"),
        ("clinic_baseline", "0.984", "no quotes"),
        ("alarm", (6 / 6 + 10, 6 / 6 + 2), "brackets"),
        ("my_accuracy", lambda tp, fp, fn, tn: eval("float(nan)"), "with the quotes"),
        ("my_accuracy", lambda tp, fp, fn, tn: Ellipsis(tp + tn), "delete the three dots"),
        ("my_counts", 12, "needs 4 numbers"),
        ("one_f1", 0.4, "arithmetic mean"),
        ("clinic_baseline", 98.4, "percentage"),
        ("clinic_baseline", 1, "close"),
        ("clinic_baseline", 98, "percentage"),
        ("my_accuracy", lambda tp, fp, fn, tn: (tp / tn) ^ 2, "written `**`"),
        ("my_accuracy", lambda tp, fp, fn, tn: tp.accuracy, "what is passed in"),
        ("clinic_baseline", math.nan, "undefined"),
        ("clinic_threshold", 0.385, "too high"),
        ("bot_metric", "F1", '`"accuracy"`, `"precision"`, `"recall"`'),
    ],
)
def test_a_wrong_answer_is_diagnosed(name, answer, words):
    feedback = EXERCISES[name].judge(answer)
    assert feedback.kind == "wrong"
    assert words in feedback.message


def test_feedback_on_a_wrong_number_does_not_reveal_the_answer():
    assert not any(map(str.isdigit, EXERCISES["clinic_baseline"].judge(0.7).message))


def test_a_partly_filled_answer_counts_as_not_tried():
    assert EXERCISES["my_counts"].judge((5, ..., ..., ...)).kind == "untried"


def test_the_workbook_shows_hints_solutions_and_its_own_names(monkeypatch):
    shown = []
    monkeypatch.setattr(workbook, "display", shown.append)
    lesson04.hint("my_f1")
    lesson04.solution("my_f1")
    lesson04.check("f1", 0.3)
    lesson04.check("one_f1", "<b>$1 or $2</b>")
    hint, solution, lost, typed = shown
    assert hint.code == "" and hint.message == EXERCISES["my_f1"].hint
    assert solution.code.startswith("def my_f1(") and EXERCISES["my_f1"].why in solution.message
    assert '"one_f1"' in lost.message
    assert "&lt;b&gt;<span>$</span>1" in typed._repr_html_()


def test_without_ipython_the_feedback_is_printed():
    # `-S` leaves out every installed package.
    code = f"""if True:
        import sys
        sys.path.append({str(Path(workbook.__file__).parents[2])!r})
        from helpers.practice import Number, Workbook
        book = Workbook(Number(name="half", solution="half = 1 / 2", hint="Think.", why="It matters."))
        book.check("half", 0.5), book.hint("half"), book.solution("half")
    """
    printed = subprocess.check_output([sys.executable, "-S", "-X", "utf8", "-c", code], encoding="utf-8")
    assert printed == "✓ Right. It matters.\nHint. Think.\nSolution. Think. It matters.\nhalf = 1 / 2\n"


def test_an_option_is_taken_as_spelt_before_it_is_taken_as_a_synonym():
    words = {"hint": "Think.", "why": "Yes.", "mistakes": {"sensitivity": "That is the medical term."}}
    exercise = Choice(name="word", solution='word = "recall"', **words)
    assert exercise.judge("sensitivity").message == "That is the medical term."


def test_a_percentage_does_not_pass_unless_the_exercise_allows_it():
    exercise = Number(name="rate", solution="rate = 0.25", hint="Think.", why="Yes.", mistakes={"0.75": "The rest."})
    assert exercise.judge(25).kind == "wrong" and "Give it as a fraction of 1" in exercise.judge(25).message
    assert exercise.judge(75).message == "The rest."


def test_a_right_function_that_divides_by_zero_is_given_the_hint_when_no_route_is_listed():
    solution = "def odds(a, b):\n    return a / (a + b)"
    exercise = Function(name="odds", solution=solution, cases=[(1, 2), (3, 1), (0, 4)], hint="Add first.", why="Yes.")
    said = exercise.judge(lambda a, b: 1 / (1 + b / a)).message
    assert said == "`odds(a=0, b=4)` divides by zero, but should return `0`. Add first."


@pytest.fixture
def run_cell(shell, monkeypatch):
    """Runs a cell in IPython beside a small workbook, and returns what the workbook said."""
    shown = []
    monkeypatch.setattr(workbook, "get_ipython", lambda: shell)
    monkeypatch.setattr(workbook, "display", shown.append)
    words = {"hint": "Think.", "why": "It matters."}
    shell.user_ns["check"] = Workbook(
        Number(name="rate", solution="rate = 0.25", **words),
        Choice(name="pick", solution='pick = "recall"', mistakes={"precision": "Look again."}, **words),
    ).check

    def run(source):
        shown.clear()
        shell.run_cell(source)
        return [feedback.message for feedback in shown]

    return run


@pytest.mark.parametrize(
    ("name", "typed", "words"),
    [
        ("rate", "25%", "per cent sign"),
        ("rate", "25 %, 3", "per cent sign"),
        ("rate", "1 ÷ 4", "a symbol that Python does not know"),
        ("rate", "1 / (1 + 3", "no partner"),
        ("rate", "2tp", "`2 * tp`"),
        ("rate", "1 4", "could not read it"),
        ("rate", "1\n  rate = 2", "too many spaces"),
        ("rate", "1\nif rate:\nrate = 2", "four more spaces"),
        ("rate", "...30", "delete the three dots"),
        ("rate", "30...", "delete the three dots"),
        ("rate", "", "nothing follows"),
        ("rate", "(TP=5, FP=2)", "without labels"),
        ("rate", "1 / ...", "still holds a `...`"),
        ("rate", "1 / 0", "divided by zero"),
        ("rate", "round()", "wrong arguments"),
        ("rate", "model.recall", "run the cells above"),
        ("pick", "“recall”", "plain quotes"),
        ("pick", "recall", 'Put it in quotes: `"recall"`'),
        ("pick", "Precision", 'Put it in quotes: `"Precision"`'),
    ],
)
@pytest.mark.parametrize("keeps_check", [True, False])
def test_an_error_that_keeps_check_from_running_is_explained(run_cell, name, typed, words, keeps_check):
    (said,) = run_cell(f"{name} = {typed}" + f'\n\ncheck("{name}", {name})' * keeps_check)
    assert words in said


@pytest.mark.parametrize("typed", ["rates = 0.3", "rate == 0.3", "0.3"])
def test_an_earlier_answer_is_not_mistaken_for_this_one(run_cell, typed):
    cell = f'{typed}\n\ncheck("rate", rate)'
    assert run_cell(cell) == ["`rate` has no value yet. Start your answer with `rate =`."]
    assert run_cell('rate = 0.25\ncheck("rate", rate)') == ["It matters."]
    assert "verdict is on an earlier value" in run_cell(cell)[-1]


@pytest.mark.parametrize("source", ["rate = 1 / 4", 'def rate():\n    return 1\n    check("rate", rate)'])
def test_an_answer_that_never_reaches_check_is_pointed_to_it(run_cell, source):
    (said,) = run_cell(source)
    assert 'end the cell with `check("rate", rate)`' in said


@pytest.mark.parametrize(
    "source", ['check("rate", rate)', 'print(rate)\ncheck("rate", rate)', 'mine = 0.25\ncheck("rate", mine)']
)
def test_an_answer_may_come_from_another_cell_or_name(run_cell, source):
    run_cell("rate = 0.25")
    assert run_cell(source) == ["It matters."]


@pytest.mark.parametrize("source", ["1 / 0", '1 / 0\ncheck("elsewhere", 1)', '1 / 0\n# check("rate", 1)', "%pwd"])
def test_other_cells_get_no_feedback(run_cell, source):
    assert run_cell(source) == []


def with_tolerance(key, tolerance):
    return Number(name="x", solution=f"x = {key}", hint="", why="", exact=True, allow_percent=True, tolerance=tolerance)


@pytest.mark.parametrize(("start", "scale"), [(0, 1), (0, 100), (50_000, 1)], ids=["rate", "percentage", "large"])
def test_an_answer_exactly_on_its_tolerance_is_right_and_one_past_it_is_not(start, scale):
    for thousandths in range(20, 980):
        exercise = with_tolerance(start + thousandths / 1000, 0.006)
        for off in -6, 6:
            assert exercise.judge(round(scale * (start + (thousandths + off) / 1000), 3)).kind == "right"
    past = [0.493_999, 0.506_001, math.inf]
    assert [with_tolerance(0.5, 0.006).judge(scale * each).kind for each in past] == ["wrong"] * 3


def test_a_part_that_is_on_its_tolerance_is_not_named_as_wrong():
    assert "look again at answer 2," in with_tolerance((0.5, 0.25), 0.006).judge((0.506, 0.4)).message
