"""`estimate`, `compare` and subsets, with weights and clusters."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics

from helpers import (
    MulticlassMatrix,
    ThresholdSweep,
    audit,
    compare,
    confidence_interval,
    estimate,
    load_dataset,
    load_predictions,
    metrics_table,
    paired_difference,
)
from helpers.display import METRICS
from helpers.multiclass import NO_CLASS
from helpers.predictions import Predictions
from helpers.thresholds import AREAS
from measure_coverage import QUESTIONS, WORLDS, applies, coverage
from support import cm, near

LOANS, MOODS = load_dataset("credit"), load_dataset("sentiment")
WEIGHTS = np.random.default_rng(0).uniform(1, 9, 4200)


def having(data, **columns):
    return replace(data, columns={name: np.asarray(values)[: len(data)] for name, values in columns.items()})


def width(interval):
    return interval.high - interval.low


TWO_CLASS = [name for name in METRICS if not name.endswith("_f1")]


def numbers(interval):
    """As text, so that nan equals nan."""
    return repr((interval.estimate, interval.low, interval.high, interval.method))


def two_models(seed):
    """From a handful of rows to enough for pooled bands, with scores that may tie."""
    random = np.random.default_rng(seed)
    actual = random.random([6, 40, 300, 3000][seed % 4]) < random.uniform(0.05, 0.7)
    scores = random.normal(random.uniform(0, 3) * actual, size=(2, len(actual))).round(random.choice([0, 6]))
    return [Predictions(name="simulated", classes=("yes", "no"), actual=actual, scores=each) for each in scores]


@pytest.mark.parametrize("seed", range(12))
def test_every_function_gives_the_same_interval_for_the_same_data(seed):
    models, options = two_models(seed), {"seed": seed, "resamples": 200, "confidence": 0.9}
    sweeps = [ThresholdSweep(model.actual, model.scores) for model in models]
    for metric in TWO_CLASS:
        cut, cuts = (None, None) if metric in AREAS else (0.5, (0.5, 1))
        result = sweeps[0] if cut is None else sweeps[0].at(cut)
        alone = estimate(models[0], metric, threshold=cut, **options)
        assert numbers(alone) == numbers(confidence_interval(result, metric, **options))
        paired = compare(*models, metric, thresholds=cuts, **options)
        assert numbers(paired) == numbers(paired_difference(*sweeps, metric, thresholds=cuts, **options))
        if metric != "baseline_accuracy":
            cell = metrics_table({"model": result}, metric, intervals=True).rows[0][1]
            assert cell.startswith(estimate(models[0], metric, threshold=cut).brief())


@pytest.mark.parametrize("seed", range(12))
def test_with_many_classes_it_is_the_same_whatever_their_order(seed):
    random = np.random.default_rng(seed)
    actual = random.integers(12, size=[15, 200, 2000][seed % 3])
    predicted = np.where(random.random(len(actual)) < 0.7, actual, random.integers(12, size=len(actual))).astype(object)
    predicted[: seed % 2] = NO_CLASS
    classes = tuple(random.permutation(13).astype(str).tolist())
    data = Predictions(name="simulated", classes=classes, actual=actual.astype(str), predicted=predicted.astype(str))
    matrix = MulticlassMatrix.from_labels(actual, predicted)
    for metric in "accuracy", "baseline_accuracy", "macro_f1", "weighted_f1", "micro_f1", "kappa":
        assert estimate(data, metric, seed=seed) == confidence_interval(matrix, metric, seed=seed)


def test_the_audit_shows_those_same_intervals():
    sweep = ThresholdSweep(LOANS.actual, LOANS.scores)
    loans, moods = audit(LOANS, threshold=0.3).html(), audit(MOODS).html()
    for metric in "accuracy", "precision", "recall", "f1", "balanced_accuracy", "mcc", *AREAS:
        assert confidence_interval(sweep if metric in AREAS else sweep.at(0.3), metric).brief() in loans
    for metric in "accuracy", "macro_f1", "weighted_f1":
        assert confidence_interval(MulticlassMatrix.from_labels(MOODS.actual, MOODS.predicted), metric).brief() in moods


@pytest.mark.parametrize("options", [{}, {"weight": "w"}, {"cluster": "id"}])
@pytest.mark.parametrize("metric", [name for name in TWO_CLASS if name not in ("prevalence", "baseline_accuracy")])
def test_two_models_that_agree_on_forty_rows_may_still_differ(metric, options):
    data = having(LOANS[:40], w=WEIGHTS, id=np.arange(40) // 2)
    gap = compare(data, data, metric, **options)
    assert gap.low < -0.01 and gap.estimate == 0 and gap.high > 0.01
    assert "agree on all these rows" in repr(gap)


@pytest.mark.parametrize(
    ("data", "metric", "theirs"),
    [
        (LOANS, "recall", metrics.recall_score),
        (LOANS, "precision", metrics.precision_score),
        (LOANS, "f1", metrics.f1_score),
        (LOANS, "mcc", metrics.matthews_corrcoef),
        (LOANS, "kappa", metrics.cohen_kappa_score),
        (LOANS, "balanced_accuracy", metrics.balanced_accuracy_score),
        (LOANS, "roc_auc", metrics.roc_auc_score),
        (LOANS, "average_precision", metrics.average_precision_score),
        (MOODS, "accuracy", metrics.accuracy_score),
        (MOODS, "kappa", metrics.cohen_kappa_score),
        (MOODS, "macro_f1", lambda *columns, **more: metrics.f1_score(*columns, average="macro", **more)),
        (MOODS, "weighted_f1", lambda *columns, **more: metrics.f1_score(*columns, average="weighted", **more)),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_weighted_estimate_is_scikit_learns(data, metric, theirs):
    found = estimate(having(data, w=WEIGHTS, id=np.arange(4200) // 7), metric, weight="w", cluster="id")
    output = data.scores if metric in AREAS else data.predicted
    assert found.estimate == pytest.approx(theirs(data.actual, output, sample_weight=WEIGHTS[: len(data)]))
    assert found.low < found.estimate < found.high


@given(st.lists(st.integers(1, 10**6), min_size=4, max_size=4))
def test_kappa_is_scikit_learns(counts):
    tp, fp, fn, tn = counts
    theirs = metrics.cohen_kappa_score([1, 0, 1, 0], [1, 1, 0, 0], sample_weight=counts)
    several = MulticlassMatrix(labels=["a", "b"], counts=[[tp, fn], [fp, tn]])
    assert [cm(*counts).kappa, several.kappa] == pytest.approx([theirs] * 2, abs=1e-8)
    assert np.isnan(cm(tp, 0, 0, 0).kappa)


def test_a_cost_is_the_total_and_a_gap_is_first_minus_second():
    assert estimate(LOANS, "cost", fp=1, fn=5).estimate == 90 + 5 * 162
    assert estimate(having(LOANS, w=np.full(1000, 3)), "cost", fp=1, fn=5, weight="w").estimate == 2700
    lower = ThresholdSweep(LOANS.actual, LOANS.scores).at(0.2).cost(fp=1, fn=5)
    assert compare(LOANS, LOANS, "cost", thresholds=(0.2, None), fp=1, fn=5).estimate == lower - 900


@pytest.mark.parametrize("metric", ["recall", "roc_auc"])
def test_neither_a_weight_nor_a_copy_is_more_evidence(metric):
    plain = estimate(LOANS, metric)
    heavy = estimate(having(LOANS, w=np.full(1000, 100)), metric, weight="w")
    copies = having(LOANS, id=np.arange(1000))[np.arange(20_000) % 1000]
    together = estimate(copies, metric, cluster="id")
    assert [width(heavy), width(together)] == pytest.approx([width(plain)] * 2, rel=0.12)
    assert width(estimate(copies, metric)) < width(plain) / 4


def test_clusters_of_unrelated_rows_leave_the_interval_as_it_was():
    found = estimate(having(LOANS, id=[f"c{row // 10}" for row in range(1000)]), "recall", cluster="id")
    assert width(found) == pytest.approx(width(estimate(LOANS, "recall")), rel=0.2)


def test_a_review_sample_that_finds_no_miss_does_not_claim_that_there_is_none():
    cards = load_dataset("cards_plain")
    checked = cards.predicted | (~cards.actual & (np.arange(len(cards)) % 50 == 0))
    found = estimate(having(cards, w=np.where(cards.predicted, 1, 50))[checked], "recall", weight="w")
    assert found.estimate == found.high == 1 and found.low < 120 / 211


@pytest.mark.parametrize(
    ("world", "question"),
    [(world, name) for world in list(WORLDS)[1:] for name in QUESTIONS if applies(WORLDS[world], name)],
)
def test_intervals_hold_the_truth_nine_times_in_ten_in_every_design(world, question):
    assert coverage(WORLDS[world], question, 100, resamples=200) >= 0.9


@pytest.mark.parametrize(("world", "ignored"), [(5, "weight"), (8, "cluster")])
def test_they_do_not_if_the_design_is_ignored(world, ignored):
    assert coverage(list(WORLDS.values())[world], "recall", 100, **{ignored: None}) < 0.7


def test_many_classes_are_covered_in_weighted_clusters():
    random, found = np.random.default_rng(0), []
    for seed in range(150):
        ids, actual = np.arange(1200) // 20, random.choice(3, 1200, p=[0.6, 0.3, 0.1])
        predicted = np.where(random.random(1200) < random.beta(3, 1, 60)[ids], actual, (actual + 1) % 3)
        chance, names = np.where(predicted == 0, 0.2, 1), np.array(list("abc"))
        data = Predictions(name="simulated", classes=tuple("abc"), actual=names[actual], predicted=names[predicted])
        data = having(data, id=ids, w=1 / chance)[random.random(1200) < chance]
        found.append(estimate(data, "accuracy", weight="w", cluster="id", resamples=200, seed=seed))
    assert np.mean([each.low <= 0.75 <= each.high for each in found]) >= 0.9


def test_few_clusters_and_heavy_rows_are_cautioned():
    assert "only 5 clusters" in repr(estimate(having(LOANS, id=np.arange(1000) % 5), "recall", cluster="id"))
    heavy = having(LOANS, w=np.where(np.arange(1000) < 10, 500, 1))
    assert "heavily weighted" in repr(estimate(heavy, "recall", weight="w"))


@pytest.mark.parametrize("found", [0, 1, 2])
def test_a_sample_that_finds_hardly_a_miss_is_cautioned_for_recall_and_not_for_precision(found):
    cards = load_dataset("cards_plain")
    misses, others = (np.flatnonzero(~cards.predicted & side) for side in (cards.actual, ~cards.actual))
    rows = [*np.flatnonzero(cards.predicted), *misses[:found], *others[::20]]
    sample = having(cards, w=np.where(cards.predicted, 1, 20))[rows]
    assert "heavily weighted" in repr(estimate(sample, "recall", weight="w"))
    assert estimate(sample, "precision", weight="w").cautions == ()


def test_flagged_rows_alone_and_probabilities_in_place_of_weights_are_cautioned():
    flagged = LOANS[LOANS.predicted]
    assert "only flagged cases" in repr(estimate(flagged, "recall")) and estimate(flagged, "precision").cautions == ()
    assert "1 / probability" in repr(estimate(having(LOANS, w=1 / WEIGHTS), "recall", weight="w"))


def test_a_model_hardly_differs_from_itself_and_may_predict_a_class_that_the_other_lacks():
    same = compare(MOODS, MOODS, "macro_f1")
    assert -0.005 < same.low < same.estimate == 0 < same.high < 0.005
    other = replace(
        MOODS, classes=("angry", *MOODS.classes), predicted=np.where(np.arange(4200) < 420, "angry", MOODS.predicted)
    )
    lost = np.sum((MOODS.predicted == MOODS.actual)[:420]) / 4200
    assert compare(MOODS, other, "accuracy").estimate == near(lost)


def test_a_subset_takes_every_column_along_and_keeps_the_fixed_halves():
    young = LOANS.columns["age"] <= 25
    for which in young, np.flatnonzero(young), LOANS.to_frame().age <= 25, young.tolist():
        part = LOANS[which]
        assert (len(part), part.columns["age"].max()) == (190, 25)
        assert part.scores.tolist() == LOANS.scores[young].tolist()
    assert len(part.split()[1]) == np.sum(LOANS.split()[1].columns["age"] <= 25)
    assert MOODS[-2:].predicted.tolist() == MOODS.predicted[-2:].tolist() and len(LOANS[[]]) == 0


def test_a_frame_holds_every_column_and_loads_again():
    frame = having(LOANS, score_=np.arange(1000), score=np.zeros(1000)).to_frame()
    assert list(frame) == ["actual", "score", "predicted", "score_", "score__"]
    for data in LOANS, MOODS:
        again = load_predictions(data.to_frame())
        assert (again.actual == data.actual).all() and (again.predicted == data.predicted).all()
    frame.loc[0, "score"] = 7
    assert LOANS.scores[0] < 1


def test_a_message_names_the_place_in_the_source_after_rows_are_dropped():
    data = having(LOANS, w=np.where(np.arange(1000) == 7, 0, 2), id=np.where(np.arange(1000) == 8, "", "a"))
    data = replace(data, places=np.arange(2, 1002), place_name="line")[5:]
    with pytest.raises(ValueError, match="holds 0 in line 9,"):
        estimate(data, "recall", weight="w")
    with pytest.raises(ValueError, match="first in line 10"):
        estimate(data, "recall", cluster="id")
    with pytest.raises(ValueError, match="first in line 7"):
        compare(data, replace(data, actual=~data.actual), "f1")


IDS = having(LOANS, loan_id=np.arange(1000))
BY_CLASS = np.argsort(LOANS.actual, kind="stable")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: estimate("file.csv", "recall"), "load_predictions"),
        (lambda: estimate(LOANS, "recal"), "Choose from: accuracy"),
        (lambda: estimate(MOODS, "recall"), "3 classes there is no 'recall'.*macro_f1"),
        (lambda: estimate(LOANS, "cost", fp=1), "needs both fp and fn"),
        (lambda: estimate(LOANS, "f1", fp=1, fn=5), "no other metric takes them"),
        (lambda: estimate(LOANS, "roc_auc", threshold=0.5), "give it none"),
        (lambda: estimate(replace(LOANS, predicted=None), "f1"), "Give it a threshold"),
        (lambda: estimate(replace(LOANS, scores=None), "roc_auc"), "has no scores"),
        (lambda: estimate(LOANS, "recall", resamples=10**12), "over the limit"),
        (lambda: estimate(LOANS[[]], "recall"), "no rows"),
        (lambda: estimate(LOANS, "recall", weight="wieght"), "no column called 'wieght'. Choose from: 'age'"),
        (lambda: estimate(LOANS, "recall", weight=WEIGHTS), "name of a column"),
        (lambda: estimate(having(LOANS, w=np.arange(1000)), "recall", weight="w"), "holds 0 in row 1"),
        (lambda: estimate(having(LOANS, w=["2", "x"] * 500), "recall", weight="w"), "holds 'x' in row 2"),
        (lambda: estimate(having(LOANS, w=[1, np.nan] * 500), "recall", weight="w"), "empty in 500 .* row 2"),
        (lambda: estimate(having(LOANS, id=["a", "b", ""] * 400), "recall", cluster="id"), "empty in 333 .* row 3"),
        (lambda: estimate(having(LOANS, id=np.ones(1000)), "recall", cluster="id"), "one id"),
        (lambda: compare(LOANS, LOANS[:9], "f1"), "1,000 rows, and the second 9"),
        (lambda: compare(LOANS, LOANS[::-1], "f1"), "actual classes differ .* row 5"),
        (lambda: compare(IDS[BY_CLASS], IDS[np.r_[BY_CLASS[1::-1], BY_CLASS[2:]]], "f1"), "'loan_id' differs"),
        (lambda: compare(LOANS, replace(LOANS, classes=LOANS.classes[::-1]), "f1"), "positive class"),
        (lambda: compare(LOANS, LOANS, "f1", thresholds=0.5), "one threshold for each"),
        (lambda: LOANS["age"], r"data.columns\["),
        (lambda: LOANS[3], "list of positions"),
        (lambda: LOANS[[True, False]], "2 values, for 1,000 rows"),
        (lambda: LOANS[LOANS.actual * 1], "a mask or positions"),
        (lambda: LOANS[[1000]], "from 0 to 999"),
    ],
)
def test_bad_requests_are_refused_with_advice(call, message):
    with pytest.raises(ValueError, match=message):
        call()
