"""What each release's user docs promised still works. scripts/freeze_release.py made the records in tests/released/."""

import json
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

import helpers
from beyond_accuracy.lessons import NOTEBOOKS
from freeze_release import arguments, examples
from refresh_outputs import run
from support import is_exercise, read

ROOT = NOTEBOOKS.parent
RELEASES = {path.stem: zipfile.ZipFile(path) for path in sorted((ROOT / "tests" / "released").glob("*.zip"))}
WORKED = [(release, Path(name).name) for release, kept in RELEASES.items() for name in kept.namelist()]
WORKED = [(release, name) for release, name in WORKED if name.endswith(".ipynb")]
EXERCISES_IMPORT = re.compile(r"^from (exercises\.\w+ import .*)", re.MULTILINE)
# What a release printed wrongly, and what is printed now.
CORRECTED = {
    "flag from 0.1145 up": "flag from 0.11446 up",
    "(0.935 to 0.975)": "(0.934 to 0.975)",
    # These were plain percentile bootstraps.
    "0.755 to 0.850": "0.747 to 0.849",
    "0.576 to 0.701": "0.574 to 0.702",
    "0.716 to 0.832": "0.713 to 0.832",
    "-0.016 to 0.014": "-0.017 to 0.014",
    "0.089 to 0.177": "0.089 to 0.178",
    "0.804 to 0.828": "0.804 to 0.827",
    "0.315 to 0.380": "0.315 to 0.382",
    "0.663 to 0.710": "0.664 to 0.710",
    "0.700 to 0.727": "0.699 to 0.727",
    "0.028 to 0.190": "0.034 to 0.195",
    "-0.105 to 0.142": "-0.104 to 0.146",
    "-0.142 to 0.147": "-0.133 to 0.145",
    "0.705 to 0.855": "0.706 to 0.850",
    "0.711 to 0.855": "0.712 to 0.851",
    "-0.027 to 0.036": "-0.036 to 0.044",
    # These allowed too little for errors that come together in a few clusters.
    "0.676 to 0.872": "0.674 to 0.872",
    "0.019 to 0.281": "0.018 to 0.290",
    "0.433 to 0.769": "0.432 to 0.769",
    # This reached a recall of 1, although false negatives were seen.
    "0.448 to 1.000": "0.448 to 0.949",
}
# A release's term, and the term that is printed now.
RENAMED = {
    "do-nothing accuracy": "baseline accuracy",
    "share positive": "proportion positive",
    ", validation rows": ", validation set",
    ", test rows": ", test set",
    "plain mean": "arithmetic mean",
    "beats doing nothing, which scores": "is significantly above the majority-class baseline of",
    "of doing nothing at each prevalence": "of the majority-class baseline by prevalence",
    ", doing nothing": ", majority-class baseline",
    " in a test, ": " in a test set, ",
    "two maps": "two charts",
    "the matrix at the cheapest": "the confusion matrix at the one with the lowest cost",
    "Cheapest (the dot)": "Lowest cost (dot)",
    "The formula (the upright line)": "Cost-optimal threshold (vertical line)",
    "at a cost of": "total cost",
    "ROC curves, of recall": "ROC curves, of the true positive rate (recall)",
    "of which the positive wins": "with the ROC curve. The positive scores higher in",
    ", under the ROC curve.": ".",
    "hold the truth": "contain the true value",
    "That miss it": "That do not",
    "only one of the two gets right": "only one model gets right",
    "thresholds, and the cases": "thresholds, and the discordant pairs: the cases",
    "alone is right on": "is the only one right on",
    "a labeller who slips": "an annotator's noisy labels",
    "find no miss": "find no false negative",
    "can rest on": "can be based on",
    "rows decide this": "rows determine this result",
}
# These head a table's columns, so their lengths change its padding.
RENAMED_HEADINGS = re.compile("baseline accuracy|proportion positive")
# The name of an interval's method, in its brackets or under its table, is not compared.
METHOD = re.compile(r"(?<=\d); [^()\d]+(?=\))|\nMethods?: .*")
# An audit's sentences may change. What the words of a worked lesson quote from it must still be there.
LOANS = [
    "accuracy, 0.748, is significantly above the majority-class baseline of 0.700",
    "recall 0.460",
    "AUC 0.788",
    "costs 281",
]
QUOTED = {
    "print(textwrap.fill(report.findings[-1], 80))": [
        "a threshold of 0.11446.",
        "costs 281, against 350 with no model.",
    ],
    "report": LOANS,
    "loans_report": LOANS,
}


def printed(cell):
    texts = (output.get("text") or output.get("data", {}).get("text/plain", "") for output in cell.outputs)
    return "".join(texts)


def in_present_terms(text):
    """For both texts, since a lesson's own code may print an old term too."""
    for old, new in RENAMED.items():
        text = text.replace(old, new)
    return re.sub(" {2,}", "  ", text) if RENAMED_HEADINGS.search(text) else text


def verdict_and_numbers(cell):
    """The first sentence of an audit's decision, and every number in it."""
    text = in_present_terms(" ".join(printed(cell).split()))
    return text.partition(". ")[0], re.findall(r"-?\d+(?:[.,]\d+)*", text)


def check_with_new_exercises_too(notebook):
    """Each answer goes to the release's own `check`, and then to the present one, so that one run tests both."""
    for cell in notebook.cells:
        if is_exercise(cell):
            check = cell.source.splitlines()[-1]
            cell.source += f"\nnew_{check}"
        elif cell.cell_type == "code":
            cell.source = EXERCISES_IMPORT.sub(r"from new_\1\nnew_check = check\nfrom \1", cell.source)


@pytest.mark.parametrize(("release", "name"), WORKED)
def test_a_worked_lesson_prints_what_it_did_and_is_right_by_its_own_and_the_new_exercises(release, name, tmp_path):
    RELEASES[release].extractall(tmp_path)
    folder = tmp_path / "course"
    shutil.copytree(NOTEBOOKS / "exercises", folder / "new_exercises")
    saved, fresh = read(folder / name), read(folder / name)
    check_with_new_exercises_too(fresh)
    run(fresh, folder)
    assert (NOTEBOOKS / name).is_file()
    for then, now in zip(saved.cells, fresh.cells, strict=True):
        if is_exercise(then):
            assert [output.data["text/plain"][:8] for output in now.outputs] == ["✓ Right.", "✓ Right."]
        elif quoted := QUOTED.get(then.source.rpartition("\n")[2]):
            before, after = (in_present_terms(" ".join(printed(cell).split())) for cell in (then, now))
            assert [words for words in quoted if words not in before or words not in after] == []
            assert re.findall(r"A confusion matrix: [^.]*", after) == re.findall(r"A confusion matrix: [^.]*", before)
        elif then.cell_type == "code" and ".findings[0]" in then.source:
            assert verdict_and_numbers(now) == verdict_and_numbers(then)
        elif then.cell_type == "code" and "nbval-ignore-output" not in then.metadata.get("tags", []):
            expected = printed(then)
            for wrong, right in CORRECTED.items():
                expected = expected.replace(wrong, right)
            assert in_present_terms(METHOD.sub("", printed(now))) == in_present_terms(METHOD.sub("", expected))


def breaks(then, now):
    """The arguments of `then` that a caller can no longer give in the same way, and new ones that it must give."""
    names = [name for name, _, _ in then]
    moved = [each for place, each in enumerate(then) if "POSITIONAL" in each[1] and now[place : place + 1] != [each]]
    required = [each for each in now if each[0] not in names and each[2] is None and "VAR" not in each[1]]
    return [each[0] for each in [*then, *required] if each in moved or each in required or each not in now]


@pytest.mark.parametrize("release", RELEASES)
def test_every_name_and_argument_in_the_reference_is_still_accepted(release):
    owners, offered = examples(), json.loads(RELEASES[release].read("surface.json"))
    broken = {}
    for path, then in offered.items():
        owner, name = path.split(".")
        assert name in getattr(owners[owner], "__all__", [name])
        if lost := breaks(then, arguments(getattr(owners[owner], name))):
            broken[path] = lost
    assert broken == {}
    called = set(re.findall(r"(?<!dataclasses)[`.](\w+)\(", RELEASES[release].read("reference.md").decode()))
    assert called <= {path.split(".")[1] for path in offered}, "the record lacks something in the reference"


@pytest.mark.parametrize(
    ("now", "lost"),
    [
        (lambda a, b=1, d=2, *, c=0, e=3: 0, []),
        (lambda b=1, a=1, *, c=0: 0, ["a", "b"]),
        (lambda a, b=2, *, c=0: 0, ["b"]),
        (lambda a, b=1: 0, ["c"]),
        (lambda a, b=1, *, c=0, d: 0, ["d"]),
    ],
)
def test_that_check_notices_a_changed_signature(now, lost):
    assert breaks(arguments(lambda a, b=1, *, c=0: 0), arguments(now)) == lost


def test_the_names_that_are_passed_as_text_are_still_accepted():
    for name in "rain", "spam", "thyroid", "credit", "cards_plain", "cards_weighted", "sentiment":
        assert len(helpers.load_dataset(name).split()) == 2
    sweep = helpers.ThresholdSweep([1, 1, 0], [0.9, 0.6, 0.1])
    goals = ["f1", "accuracy", "balanced_accuracy", "mcc", "recall", "precision", "specificity"]
    assert [sweep.best(goal) for goal in goals] == [0.6] * 5 + [0.9, float("inf")]
    assert sweep.best("cost", fp=1, fn=1) == 0.6


def test_a_bare_import_and_a_star_import_reach_what_they_did():
    code = "import helpers; helpers.plots.matrix; helpers.explorers.counts; from helpers import *; print(*dir())"
    found = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {"audit", "load_predictions", "upload_and_audit", "ConfusionMatrix", "metrics_table"} <= set(found)


@pytest.mark.parametrize(
    ("command", "usage"),
    [
        ([sys.executable, ROOT / "start.py"], ["start.py [JupyterLab's options]", "start.py test [pytest's options]"]),
        ([shutil.which("beyond-accuracy", path=Path(sys.executable).parent)], ["[--no-launch] [DIR] [-- Jupyter"]),
        ([sys.executable, ROOT / "scripts" / "refresh_outputs.py"], ["[notebooks ...]"]),
    ],
    ids=["start", "command", "refresh_outputs"],
)
def test_a_documented_command_keeps_its_flags(command, usage):
    text = subprocess.check_output([*command, "--help"], text=True)
    assert [part for part in usage if part not in text] == []
