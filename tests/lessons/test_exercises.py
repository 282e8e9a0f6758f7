"""Every exercise of every lesson, found rather than listed."""

import ast
import importlib
import inspect
import math
import re
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

from freeze_release import solved
from helpers import estimate, load_dataset
from helpers.practice import Choice, Function, Number, Step
from refresh_outputs import run
from support import PROJECT, TAUGHT, every_taught_lesson, is_exercise, read

pytestmark = pytest.mark.usefixtures("beside_the_lessons")


def workbook(path):
    return importlib.import_module(f"exercises.lesson{path.name[:2]}").workbook


# test_project.py has the mistakes of the project's steps.
EXERCISES = [each for path in TAUGHT for each in workbook(path).exercises.values() if not isinstance(each, Step)]


def name_of(exercise):
    return exercise.name


def each(kind=object):
    chosen = [exercise for exercise in EXERCISES if isinstance(exercise, kind)]
    return pytest.mark.parametrize("exercise", chosen, ids=name_of)


def answer_from(exercise, mistake):
    if isinstance(exercise, Function):
        parameters = ", ".join(inspect.signature(exercise.solved[exercise.name]).parameters)
        return eval(f"lambda {parameters}: {mistake}", exercise.solved)
    return mistake if isinstance(exercise, Choice) else eval(mistake, exercise.solved)


def names(cells, context):
    nodes = [node for cell in cells for node in ast.walk(ast.parse(cell.source))]
    defined = {node.name for node in nodes if isinstance(node, ast.FunctionDef) and context is ast.Store}
    return defined | {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, context)}


@every_taught_lesson
def test_with_the_solutions_swapped_in_every_check_says_right(path):
    notebook = solved(path)
    cells = [cell for cell in notebook.cells if is_exercise(cell)]
    assert [cell.source.splitlines()[-1] for cell in cells] == [
        f'check("{name}", {name})' for name in workbook(path).exercises
    ]
    run(notebook)
    for cell in cells:
        assert [output.data["text/plain"][:8] for output in cell.outputs] == ["✓ Right."]


@every_taught_lesson
def test_a_lesson_gives_nothing_away_and_needs_no_answer(path):
    code = [cell for cell in read(path).cells if cell.cell_type == "code"]
    for place, cell in enumerate(code):
        if is_exercise(cell):
            assert [output.data["text/plain"][:16] for output in cell.outputs] == ["○ Not tried yet."]
            assert "raises-exception" in cell.metadata.tags
            assert not names([cell], ast.Store) & set(workbook(path).exercises) & names(code[place + 1 :], ast.Load)
        assert not re.search(r"^(hint|solution)\(", cell.source, re.MULTILINE)


@pytest.mark.parametrize("path", [path for path in TAUGHT[1:] if path != PROJECT], ids=lambda path: path.stem)
def test_a_lesson_has_three_exercises_and_two_guesses_with_one_right_option_each(path):
    guesses = [cell.source for cell in read(path).cells if "**Guess first.**" in cell.source]
    assert len(workbook(path).exercises) >= 3 and len(guesses) >= 2
    for guess in guesses:
        verdicts = re.findall(r"</summary>\n\n\*\*(Right|Not so)\.\*\*", guess)
        assert verdicts.count("Right") == 1 and len(verdicts) == guess.count("<details>") >= 3


@each()
def test_each_usual_mistake_gets_its_own_diagnosis(exercise):
    assert len(exercise.mistakes) >= 2
    for mistake, diagnosis in exercise.mistakes.items():
        feedback = exercise.judge(answer_from(exercise, mistake))
        assert (feedback.kind, feedback.message) == ("wrong", diagnosis), mistake


@pytest.mark.parametrize(
    ("junk", "described"),
    [
        (None, "`None` (no value at all)"),
        ("0.5?", "the text `'0.5?'`"),
        ({}, "a value of type `dict`"),
        ([], "`[]`"),
        ([[1]], "a value of type `list`"),
        (object(), "a value of type `object`"),
        (np.ones((2, 2)), "a value of type `ndarray`"),
    ],
)
def test_junk_is_described_beside_what_was_needed(junk, described):
    needs = {
        Number: ("This needs ", "and got "),
        Function: ("Pass the function itself", "This got "),
        Choice: ("Answer with one of ", "This got "),
    }
    for exercise in EXERCISES:
        feedback, (start, got) = exercise.judge(junk), needs[type(exercise)]
        assert feedback.kind == "wrong" and feedback.message.startswith(start), exercise.name
        assert got + described in feedback.message, exercise.name


@pytest.mark.parametrize(
    ("name", "junk", "words"),
    [
        ("frauds", math.nan, "`nan`, which means undefined"),
        ("frauds", math.inf, "too high"),
        ("small_auc", math.inf, "cannot be above 1"),
        ("alarm", (math.inf, 0.75), "look again at answer 1,"),
        ("frauds", print, "a function that has not been called"),
        ("advice", print, "a function that has not been called"),
        ("advice", math.nan, 'This got `float("nan")`'),
        ("my_ap", lambda labels: math.inf, "returned `inf`, but should return `0.833333`"),
        ("my_ap", lambda labels: {}, "returned a value of type `dict`"),
        ("my_ap", len, "returned `5`, but should return"),
    ],
)
def test_an_odd_value_is_named(name, junk, words):
    (feedback,) = [exercise.judge(junk) for exercise in EXERCISES if exercise.name == name]
    assert feedback.kind == "wrong" and words in feedback.message


@each(Number)
@pytest.mark.parametrize("kind", [np.float64, np.float32, Fraction, Decimal, np.array])
def test_a_right_number_of_any_type_passes(exercise, kind):
    right = np.asarray(exercise.solved[exercise.name], dtype=float).tolist()
    answer = [kind(part) for part in right] if isinstance(right, list) else kind(right)
    assert exercise.judge(answer).kind == "right"


@each(Function)
def test_a_function_may_return_numpy_numbers_but_not_a_constant(exercise):
    right = exercise.solved[exercise.name]
    assert exercise.judge(lambda *case: np.float32(right(*case))).kind == "right"
    for case in exercise.cases:
        assert exercise.judge(lambda *_, case=case: right(*case)).kind == "wrong"


@each(Function)
def test_print_for_return_is_named(exercise):
    right = exercise.solved[exercise.name]
    assert "instead of `print`" in exercise.judge(lambda *case: print(right(*case))).message


def times_100(exercise, answer):
    if isinstance(exercise, Function):
        return lambda *case: 100 * answer(*case)
    return 100 * np.array(answer)


@each(Number | Function)
def test_only_a_share_with_no_stated_unit_passes_as_a_percentage(exercise):
    fractions_only = "clinic_baseline clinic_threshold break_even three_days my_brier my_kappa"
    fractions_only += " baseline_log_loss judge_kappa corrected_score reciprocal_rank"
    amounts = "frauds my_counts at_point_six total_cost cases_needed unhappy_counts no_model_cost only_first_right"
    amounts += " card_cost"
    feedback = exercise.judge(times_100(exercise, exercise.solved[exercise.name]))
    if exercise.name in fractions_only.split():
        assert feedback.kind == "wrong" and "percentage" in feedback.message
    elif exercise.name in amounts.split():
        assert feedback.kind == "wrong" and "right value" not in feedback.message
    else:
        assert feedback.kind == "right" and "You gave it as a percentage" in feedback.message


@pytest.mark.parametrize("exercise", [one for one in EXERCISES if getattr(one, "allow_percent", False)], ids=name_of)
def test_each_usual_mistake_gets_the_same_diagnosis_as_a_percentage(exercise):
    for mistake, diagnosis in exercise.mistakes.items():
        feedback = exercise.judge(times_100(exercise, answer_from(exercise, mistake)))
        assert (feedback.kind, feedback.message) == ("wrong", diagnosis), mistake


@each(Function)
@pytest.mark.parametrize("decimals", [0, 1, 2])
def test_a_right_function_that_rounds_is_told_so(exercise, decimals):
    right = exercise.solved[exercise.name]
    said = exercise.judge(lambda *case: round(right(*case), decimals)).message
    unharmed = all(round(right(*case), decimals) == right(*case) for case in exercise.cases)
    assert said == exercise.why if unharmed else "Your function rounds" in said


@each(Choice)
def test_a_choice_ignores_case_and_spaces(exercise):
    assert exercise.judge(f" {exercise.solved[exercise.name].swapcase()} ").kind == "right"


@pytest.mark.parametrize(("name", "part"), [("neutral_alarms", "`.estimate`"), ("recall_interval", "`.low`")])
def test_a_whole_interval_is_told_which_of_its_parts_to_give(name, part):
    (exercise,) = [each for each in EXERCISES if each.name == name]
    assert part in exercise.judge(estimate(load_dataset("credit"), "recall")).message
