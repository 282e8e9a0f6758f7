"""Two models in one audit: every section shows both by name, and the verdict says where the winner fails."""

import re
from dataclasses import replace

import numpy as np
import pytest

from audit_support import COSTS, DAYS, LANGUAGES, LOANS, ROWS, finding, hard, simulated, tables
from helpers import audit, load_dataset
from helpers.display import Table
from support import counted, words

IS_SW = LANGUAGES == "sw"


def noisier(data, spread):
    noise = np.random.default_rng(9).normal(0, spread, len(data))
    return replace(data, scores=1 / (1 + np.exp(noise) * (1 / data.scores - 1)))


def as_logits(data):
    return replace(data, scores=np.log(data.scores / (1 - data.scores)))


def pair(old, new, seed=0):
    """Two models of the same cases, each with its own noise, whose classes lie so far apart."""
    first = replace(simulated(old, seed, language=LANGUAGES, day=DAYS), model="old")
    noise = np.random.default_rng(seed + 1000).normal(size=ROWS)
    return first, replace(first, model="new", scores=1 / (1 + np.exp(2 - new * first.actual - noise)))


def headline(report):
    return report.findings[0].partition(". ")[0]


@pytest.mark.parametrize(
    ("first", "second", "options", "verdict"),
    [
        (0, 1.5, {}, "The first model is better by AUC"),
        (1.5, 0, COSTS, "The second model is better by cost. On the test set of 2,999 rows"),
        (0, 1.5, {"min_recall": 0.8}, "The first model is better by precision"),
        (0, 0.02, COSTS, "These rows cannot tell which model is better by cost"),
        (0, 0, {}, "The two models rank the rows alike"),
        (0, 0, {"threshold": 0.4}, "The two models do not differ"),
    ],
)
def test_there_is_a_verdict_between_two_models(first, second, options, verdict):
    data = simulated()
    assert audit(noisier(data, first), against=noisier(data, second), **options).findings[0].startswith(verdict)


def test_the_verdict_on_hard_labels_follows_the_costs():
    data = simulated()
    strict, eager = hard(data), replace(hard(data), predicted=data.scores >= 0.25)
    assert audit(strict, against=eager, fp=1, fn=20).findings[0].startswith("The second model is better by cost")
    assert audit(strict, against=eager, fp=5, fn=1).findings[0].startswith("The first model is better by cost")
    assert re.match("The first .* by F1.* second model has the higher recall", audit(strict, against=eager).findings[0])
    assert "the first model is not good enough" in audit(strict, against=eager, min_recall=0.95).findings[0]


def test_models_with_the_same_curves_need_not_rank_alike():
    data = simulated()
    scores = data.scores.copy()
    scores[data.actual] = scores[data.actual][::-1]
    assert headline(audit(data, against=replace(data, scores=scores))).startswith("These rows cannot tell")


@pytest.mark.parametrize(("threshold", "owner"), [(0.5, "old"), (-1, "new"), (0, "new")])
def test_a_threshold_is_used_only_on_the_scale_that_it_fits(threshold, owner):
    old, _ = pair(3, 3)
    report = audit(old, against=as_logits(replace(old, model="new")), threshold=threshold)
    assert f"your threshold is used only for '{owner}'" in words(report)
    assert finding(report, f"'{owner}': At a threshold of {threshold}, it flags")


def test_a_threshold_may_be_for_the_second_model_alone():
    old, new = pair(2, 3)
    advice = audit(hard(old), against=as_logits(new)).findings[0]
    assert "The scores of 'new' need a threshold. Give one with threshold=" in advice
    assert headline(audit(hard(old), against=as_logits(new), threshold=0)) == "'new' is better by F1"


@pytest.mark.parametrize(
    ("columns", "sources", "names"),
    [
        (("a", "b"), ("x", "x"), ["a", "b"]),
        (("", "b"), ("x", "x"), ["x", "b"]),
        (("a", "a"), ("x", "y"), ["x", "y"]),
        (("a", "a"), ("x", "x"), ["first", "second"]),
        (("<b>$1 {0}", "$2 & ü"), ("x", "x"), ["<b>$1 {0}", "$2 & ü"]),
    ],
)
def test_models_go_by_their_columns_or_else_by_their_data(columns, sources, names):
    first, second = (replace(hard(LOANS), model=a, name=b) for a, b in zip(columns, sources, strict=True))
    assert list(tables(audit(first, against=second), "Errors")[0]) == ["metric", *names]


@pytest.mark.parametrize("kind", ["scores", "hard labels", "one of each", "two scales", "many classes"])
@pytest.mark.parametrize("options", [{}, COSTS])
def test_every_section_and_every_finding_names_its_models(kind, options):
    old, new = pair(2, 3)
    if kind == "many classes":
        actual = np.array([*"abc"])[np.arange(ROWS) // 7 % 3]
        old, new = (
            replace(
                each, classes=(*"abc",), actual=actual, scores=None, predicted=np.where(each.scores < 0.6, actual, "a")
            )
            for each in (old, new)
        )
    old = hard(old) if kind in ("hard labels", "one of each") else old
    new = {"hard labels": hard, "two scales": as_logits}.get(kind, replace)(new)
    old, new = (replace(each, notes=(f"Read column {number}.",)) for number, each in enumerate((old, new)))
    report = audit(old, against=new, by="language", time="day", **options)
    assert [each for each in report.findings if not re.search("'old'|'new'|were not used", each)] == []
    for heading, blocks in report._sections.items():
        text = " ".join(str(block) for block in blocks if isinstance(block, str | Table))
        assert "Left out: give the costs" in text or (re.search(r"\bold\b", text) and re.search(r"\bnew\b", text)), (
            heading
        )
    descriptions = re.findall(r'alt="([^"]*)"', report.html())
    assert descriptions and all(re.search(r"\b(old|new)\b", each) for each in descriptions)


def test_the_verdict_names_a_group_that_the_winner_fails():
    old, new = pair(2, np.where(IS_SW, 0.5, 4))
    report = audit(old, against=new, by="language")
    assert (
        headline(report) == "'new' is better by AUC overall, but it does significantly worse where 'language' is 'sw'"
    )
    recalls = [f"{counted(each.actual[IS_SW], each.scores[IS_SW], 0.5).recall:.3f}" for each in (old, new)]
    shown = [(row["model"], row["recall"][:5]) for row in tables(report, "Group by group") if row["language"] == "sw"]
    assert shown == [("old", recalls[0]), ("new", recalls[1])]
    assert f"than that of 'old' where 'language' is 'sw', at {recalls[1]} against {recalls[0]}" in report.findings[0]
    assert finding(report, "(.*): At a threshold of 0.5, no group of 'language' does significantly worse")[1] == "'old'"
    assert headline(audit(new, against=old, by="language")) == headline(report)


def test_each_model_has_its_own_decision_with_its_own_caveats():
    old, new = pair(2, np.where(IS_SW, 0.5, 4))
    _, first, second, *_ = audit(
        replace(old, columns={"language": LANGUAGES}), against=new, by="language", **COSTS
    ).findings
    assert re.match(r"'old' is good enough at a threshold of [\d.]+\. ", first)
    assert re.match(
        r"'new' looks good enough at a threshold of [\d.]+, but the results are worse for some groups", second
    )


def test_the_verdict_names_a_group_in_which_only_the_other_model_shows_the_winner_up():
    old, new = pair(np.where(IS_SW, 5, 1.5), 3)
    report = audit(old, against=new, by="language")
    assert finding(report, "^'new': .* no group of 'language' does significantly worse than the others")
    assert (
        headline(report) == "'new' is better by AUC overall, but it does significantly worse where 'language' is 'sw'"
    )


def test_failures_are_named_when_there_is_no_winner():
    old, new = pair(np.where(np.arange(ROWS) % 6 == 4, 0, 3), np.where(IS_SW, 0, 3))
    assert re.fullmatch(
        "These rows cannot tell .*, but 'old' does significantly worse where 'language' is 'de', "
        "and 'new' does significantly worse where 'language' is 'sw'",
        headline(audit(old, against=new, by="language")),
    )


def test_the_verdict_names_every_failing_group():
    old, new = pair(1, np.where(np.arange(ROWS) % 20 < 5, 0, 5))
    old = replace(old, columns={"shop": np.array([*"abcdefghijklmnopqrst"])[np.arange(ROWS) % 20]})
    assert sorted(re.findall(r"'(\w)'", headline(audit(old, against=new, by="shop")))) == [*"abcde"]


@pytest.mark.parametrize(
    ("apart", "where"),
    [
        (np.where(DAYS.astype("datetime64[M]") == np.datetime64("2025-06"), 0, 4), "where 'day' falls in '2025-06'"),
        (np.linspace(5, 2.5, ROWS), "in the last periods of 'day'"),
    ],
)
def test_the_verdict_names_a_period_that_the_winner_fails(apart, where):
    old, new = pair(2, apart)
    assert f"'new' is better by AUC overall, but it does significantly worse {where}" in headline(
        audit(old, against=new, time="day")
    )


def test_the_verdict_says_when_the_winner_falls_short_of_the_minimum():
    old, new = pair(2, np.linspace(4.5, 2.5, ROWS))
    verdict = headline(audit(old, against=new, time="day", min_recall=0.8))
    assert verdict.startswith("'new' is better by precision overall, but it does not meet a minimum, and it does")


def test_scores_with_no_threshold_are_compared_by_their_auc_in_each_group():
    old, new = pair(1.5, np.where(IS_SW, 0.5, 4))
    verdict = audit(old, against=as_logits(new), by="language").findings[0]
    assert re.match("'new' is better .* is 'sw'.* the AUC is significantly lower where 'language' is 'sw'", verdict)


def test_a_higher_threshold_is_not_called_a_failure_in_some_groups():
    old, _ = pair(3, 3)
    eager = replace(hard(old), model="new", predicted=old.scores >= 0.2)
    report = audit(hard(old), against=eager, by="language", fp=5, fn=1)
    assert headline(report) == "'old' is better by cost" and "than that of 'new' in every group" in report.findings[0]


def test_models_that_are_alike_in_every_group_seldom_differ_in_one():
    reports = [audit(old, against=new, by="language") for old, new in (pair(2.5, 2.5, seed) for seed in range(40))]
    assert sum("than that of" in " ".join(report.findings[1:]) for report in reports) <= 5


def test_there_is_a_verdict_with_many_classes():
    moods = load_dataset("sentiment")
    better = replace(moods, predicted=np.where(np.arange(len(moods)) % 10, moods.predicted, moods.actual))
    assert audit(moods, against=better).findings[0].startswith("The second model is better by macro F1")


@pytest.mark.parametrize("against", [None, LOANS])
def test_a_meaning_needs_a_column(against):
    with pytest.raises(ValueError, match="Name that column with against="):
        audit(LOANS, against=against, against_means="negative")
