"""Every name can be told from the others in every figure, whatever its script and its length."""

import html
import re
from dataclasses import replace

import matplotlib
import matplotlib.pyplot as plt
import numpy as np
import pytest
from IPython.core.interactiveshell import InteractiveShell
from IPython.display import display
from IPython.utils.capture import capture_output
from matplotlib.figure import Figure
from matplotlib.text import Text

from beyond_accuracy import audit
from beyond_accuracy.plots.canvas import finished
from helpers import MulticlassMatrix, ThresholdSweep, confidence_interval, explorers, load_dataset, plots
from support import cm

pytestmark = pytest.mark.filterwarnings("error:Glyph", "error:Matplotlib currently does not support")

SPAM, LOANS = cm(10, 25, 15, 100), load_dataset("credit")
SWEEP, RECALL = ThresholdSweep(LOANS.actual, LOANS.scores), confidence_interval(SPAM, "recall")
LONG = "a customer who wrote to us about the warranty {} and then asked for the money back at the counter"
PAIRS = [("中文", "日本語"), ("ภาษาไทย 한국어", "हिन्दी <b>🚀"), (LONG.format("once"), LONG.format("twice"))]
FIGURES = {
    "bars": lambda names: plots.bars(dict.fromkeys(names, 0.5), axis="x"),
    "cases": lambda names: plots.cases(SPAM, classes=names),
    "class_matrix": lambda names: plots.class_matrix(MulticlassMatrix.from_labels(names, names)),
    "fraction": lambda names: plots.fraction(SPAM, "recall", classes=names),
    "histogram": lambda names: plots.histogram([1, 2], axis="x", marks=dict(zip(names, (1, 2), strict=True))),
    "intervals": lambda names: plots.intervals(dict.fromkeys(names, RECALL), axis="x"),
    "lines": lambda names: plots.lines([0, 1], dict.fromkeys(names, (2, 3)), x_label="x", y_label="y"),
    "matrices": lambda names: plots.matrices(dict.fromkeys(names, SPAM)),
    "matrix": lambda names: plots.matrix(SPAM, classes=names),
    "pr_curves": lambda names: plots.pr_curves(dict.fromkeys(names, SWEEP)),
    "ranking": lambda names: plots.ranking(SWEEP, 0.5, classes=names),
    "roc_curves": lambda names: plots.roc_curves(dict.fromkeys(names, SWEEP)),
    "explorers.costs": lambda names: explorers.costs(replace(LOANS, classes=names)),
    "explorers.counts": lambda names: explorers.counts(SPAM, classes=names),
    "explorers.disagreement": lambda names: explorers.disagreement(dict.fromkeys(names, LOANS)),
    "explorers.groups": lambda names: explorers.groups(dict.fromkeys(names, SWEEP)),
    "explorers.threshold": lambda names: explorers.threshold(replace(LOANS, classes=names)),
}


@pytest.fixture(scope="module")
def inside_ipython():
    InteractiveShell.instance()
    yield
    InteractiveShell.clear_instance()


@pytest.fixture
def shown(inside_ipython, monkeypatch):
    """Display something. Gives the words in its picture, the HTML that can be seen, and the picture's output."""
    drawn, save = [], Figure.savefig

    def savefig(figure, *arguments, **more):
        save(figure, *arguments, **more)
        drawn.extend(text.get_text() for text in figure.findobj(Text) if text.get_visible())

    def show(thing):
        with capture_output() as captured:
            display(thing)
        markup = [output.data.get("text/html", "") for output in captured.outputs]
        (picture,) = (output for output in captured.outputs if "image/png" in output.data)
        return "\n".join(drawn), "".join(each for each in markup if "picture-in-words" not in each), picture

    monkeypatch.setattr(Figure, "savefig", savefig)
    return show


def number_of(name, key):
    return re.search(rf"(\[\d+\])\s{re.escape(name)}(;|<|$)", key)[1]


@pytest.mark.parametrize("names", PAIRS, ids=["Chinese and Japanese", "other scripts", "long"])
@pytest.mark.parametrize("figure", FIGURES)
def test_a_name_that_cannot_be_drawn_whole_has_a_number_of_its_own_and_a_key(figure, names, shown):
    drawn, seen, picture = shown(FIGURES[figure](names))
    numbers = [number_of(html.escape(name), seen) for name in names]
    assert numbers[0] != numbers[1] and all(number in drawn for number in numbers)
    assert [number_of(name, picture.metadata["image/png"]["alt"]) for name in names] == numbers


def test_a_name_has_one_number_in_the_title_on_an_axis_and_alone(shown):
    drawn, seen, _ = shown(plots.bars({"模型 甲": 1, "Größe": 2}, axis="'模型 甲'", title="Recall of 模型 甲."))
    assert {"Recall of [1].", "'[1]'", "[1]", "Größe"} <= set(drawn.splitlines()) and "[2]" not in seen


def test_names_that_the_font_has_are_drawn_with_no_key(shown):
    drawn, seen, _ = shown(plots.bars({"Русский": 1, "Ελληνικά": 2}, axis="x"))
    assert "Русский" in drawn and seen == ""


def test_a_font_that_the_user_has_chosen_is_used(shown):
    assert "[1]" in shown(plots.bars({"Ⓐ": 1}, axis="x"))[1]
    # This font comes with matplotlib, and has a letter that its default font lacks.
    with matplotlib.rc_context({"font.family": ["DejaVu Sans", "STIXGeneral"]}):
        assert shown(plots.bars({"Ⓐ": 1}, axis="x"))[1] == ""


def test_a_figure_that_pyplot_shows_has_the_key_too(shown):
    figure, (left, right) = plt.subplots(1, 2)
    plots.bars({"中文": 1}, axis="x", ax=left)
    plots.bars({"日本語": 1, "中文": 2}, axis="x", ax=right)
    assert [label.get_text() for label in right.get_yticklabels()] == ["[2]", "[1]"]
    assert number_of("日本語", shown(figure)[1]) == "[2]"


def test_an_audits_page_has_the_key_under_the_picture_and_in_its_text_alternative():
    data = replace(LOANS, columns={"language": np.array(["中文", "<日本語>"] * 500, object)})
    page = audit(data, by="language").html()
    ((alt, key),) = re.findall(r'alt="([^"]*)"[^>]*>\s*<p>(Key[^<]*)</p>', page)
    assert alt.endswith(key) and number_of("中文", key) != number_of("&lt;日本語&gt;", key)


def test_two_models_sliders_never_have_one_label():
    controls = explorers.disagreement(dict.fromkeys(PAIRS[2], LOANS)).get_state()["_table"]["controls"]
    assert controls["first"] != controls["second"]


@pytest.mark.parametrize("figure", ["roc_curves", "pr_curves", "lines"])
def test_the_long_names_of_two_lines_that_run_together_do_not_cover_each_other(figure):
    ax = FIGURES[figure](PAIRS[2])
    finished(ax)
    first, second = (text.get_window_extent() for text in ax.texts[:2])
    assert not first.overlaps(second)
