"""What the audit decides, and what it makes of how the rows were collected. Data with a known truth is simulated."""

import re
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from audit_support import COSTS, DAYS, LANGUAGES, LOANS, ROWS, finding, hard, simulated
from beyond_accuracy.auditing import slicing
from beyond_accuracy.auditing.options import in_form
from beyond_accuracy.auditing.validation_split import validation_split
from helpers import ThresholdSweep, audit, compare, load_dataset, load_predictions
from helpers.predictions import Predictions
from support import counted, words


def test_it_opens_with_the_decision_and_states_the_threshold_and_costs_behind_each_sentence():
    report = audit(LOANS, **COSTS)
    test = LOANS.split()[1]
    saving = compare(replace(test, predicted=np.ones(500, bool)), test, "cost", thresholds=(None, 0.11446), **COSTS)
    assert report.findings[0].startswith(
        "Use the model at a threshold of 0.11446. On the test set of 500 rows, it flags 135"
    )
    low, high = map(
        int, finding(report, r"saves 69 compared with flagging everything \(95% interval (\d+) to (\d+)\)").groups()
    )
    assert (low, high) == pytest.approx((saving.low, saving.high), abs=6)
    assert repr(report).splitlines()[1] == report.findings[0] and "Use the model" in words(report)[:80]
    assert finding(
        report,
        "At a threshold of 0.5, it flags 138 .* 5 for a false negative, "
        "on all 1,000 rows it is worse than having no model",
    )
    assert all("threshold of" in each for each in report.findings)
    assert all(
        "1 for a false positive and 5 for a false negative" in each
        for each in report.findings
        if re.search(" (costs|saves) ", each)
    )


def test_random_scores_are_seldom_recommended():
    decisions = [audit(simulated(0, seed, 400), fp=1, fn=3).findings[0] for seed in range(100)]
    assert sum(each.startswith("Use") for each in decisions) <= 5
    assert any("is worse than having no model" in each for each in decisions)
    assert any(re.search("saves .*, but the difference is not statistically significant", each) for each in decisions)


@pytest.mark.parametrize("minimum", [{"min_recall": 0.8}, {"min_precision": 0.15}])
def test_meeting_a_minimum_by_chance_is_not_good_enough(minimum):
    decisions = [audit(simulated(0, seed, 1000), **minimum).findings[0] for seed in range(40)]
    assert sum(each.startswith("Use") for each in decisions) <= 3
    assert audit(simulated(), threshold=0.3, **minimum).findings[0].startswith("Use")


def test_costs_and_minimums_count_for_hard_labels():
    hard = replace(LOANS, scores=None)
    assert re.match(
        r"Do not use the model by the predicted classes\..* costs 200 more", audit(hard, **COSTS).findings[0]
    )
    assert re.match(r"Use the model by .* saves 48 compared with flagging nothing", audit(hard, fp=1, fn=1).findings[0])
    assert "is below the minimum of 0.6. " in audit(hard, min_recall=0.6).findings[0]
    assert (
        "is below the minimum of 0.48, but the difference is not statistically significant"
        in audit(hard, min_recall=0.48).findings[0]
    )


def test_a_given_threshold_is_the_one_that_is_judged():
    first, *_, last = audit(LOANS, threshold=0.5, **COSTS).findings
    assert (
        first.startswith("Do not use the model at a threshold of 0.5.")
        and "0.11446" in first
        and "281" in last
        and "total cost on the test set is 450" in last
    )


def test_reversed_scores_get_a_decision_and_the_option_that_would_turn_them_round():
    backwards = replace(LOANS, scores=1 - LOANS.scores, predicted=None)
    decision = audit(backwards, **COSTS).findings[0]
    assert re.match(r"Do not use the model as it is.* 0\.212 .*for 'good loan', say so with score_means='neg", decision)


def test_a_small_file_says_why_it_cannot_tell_and_keeps_its_footnotes_few():
    data = simulated(rows=120, day=DAYS[::50], id=np.arange(120) % 30)
    report = audit(data, time="day", cluster="id", **COSTS)
    assert re.search(r"\d+ and \d+ in the validation set.* keep each cluster in one set", report.findings[0])
    assert finding(report, "no period .* too few rows to show a difference") and words(report).count("Caution") <= 6


def test_the_loaders_doubts_are_findings():
    data = load_predictions(LOANS.to_frame().assign(actual=LOANS.predicted))
    assert "they may be its own predictions" in audit(data).findings[0]


def test_a_file_of_flagged_cases_gives_no_recall():
    cards = load_dataset("cards_plain")
    report = audit(cards[cards.predicted])
    assert "only flagged cases were labelled" in report.findings[0] and "recall is unknown" in report.findings[0]
    assert "positive predictions are" not in words(report) and finding(report, r"precision is 0\.732")


def test_a_few_unflagged_strays_do_not_hide_that():
    data = simulated()
    rows = np.r_[np.flatnonzero(data.scores >= 0.5), np.flatnonzero(data.scores < 0.5)[:3]]
    assert re.match("No decision .* all but 3 are flagged", audit(data[rows]).findings[0])


def test_probabilities_in_place_of_weights_are_queried():
    report = audit(replace(LOANS, columns={"p": np.where(LOANS.predicted, 1, 0.02)}), weight="p", **COSTS)
    assert "may be inverted" in report.findings[0] and "No weight in 'p' is above 1" in report.findings[1]


def test_sampling_by_class_does_not_make_calibrated_scores_look_wrong():
    alarms = 0
    for seed in range(20):
        random = np.random.default_rng(seed)
        probabilities = 1 / (1 + np.exp(-random.normal(-4, 2, 20_000)))
        actual = random.random(20_000) < probabilities
        weights = np.where(actual, 1, 50)
        data = Predictions(name="", classes=("1", "0"), actual=actual, scores=probabilities, columns={"w": weights})
        alarms += "as probabilities" in repr(audit(data[random.random(20_000) < 1 / weights], weight="w"))
    assert alarms <= 2


def test_scores_that_are_cut_off_below_the_usual_threshold_are_noticed():
    data = simulated()
    report = audit(data[data.scores > 0.3], min_recall=0.7)
    assert (
        finding(report, "stop abruptly at 0.300") and "but the lowest scores seem to be missing" in report.findings[0]
    )
    for whole in data, replace(data, scores=0.3 + data.scores**0.2 / 2), load_dataset("rain"):
        assert "abruptly" not in repr(audit(whole))


def test_weights_restore_the_recall_and_the_threshold_of_the_whole_population():
    everyone = simulated(1.8, rows=200_000)
    chance = np.where(everyone.scores >= 0.5, 1, 0.02)
    sample = replace(everyone, columns={"weight": 1 / chance})[np.random.default_rng(1).random(200_000) < chance]
    report = audit(sample, weight="weight", fp=1, fn=2)
    caught, positives = (
        int(n.replace(",", "")) for n in finding(report, r"of 0.5, it flags (\S+) of an estimated (\S+)").groups()
    )
    sweep = ThresholdSweep(everyone.actual, everyone.scores)
    assert caught / positives == pytest.approx(sweep.at(0.5).recall, abs=0.03)
    chosen = float(finding(report, r"^Use the model at a threshold of (\S+)\. ")[1])
    assert sweep.at(chosen).cost(fp=1, fn=2) < 1.03 * sweep.cost(fp=1, fn=2).min()
    assert "did not use" not in repr(report)
    with pytest.raises(ValueError, match="looks like sampling weights"):
        audit(sample, fp=1, fn=2)


def test_a_second_models_predicted_classes_are_not_called_an_unused_column_of_groups():
    judged = replace(LOANS, columns={"other": np.where(LOANS.scores > 0.3, *LOANS.classes)})
    clue = "'other' looks like groups"
    assert clue in repr(audit(judged)) and clue not in repr(audit(judged, against="other"))


def test_weights_below_1_give_the_same_shares():
    weights = np.where(LOANS.predicted, 1, 4.0)
    whole, scaled = (
        audit(replace(LOANS, columns={"w": each}), weight="w") for each in (weights, weights / weights.sum())
    )
    assert whole.findings == scaled.findings and "scaled up" in words(scaled)


def test_a_group_that_is_served_badly_is_named():
    data = simulated(np.where(LANGUAGES == "sw", 0.7, 3), language=LANGUAGES)
    rows = LANGUAGES == "sw"
    ours, theirs = (counted(data.actual[each], data.scores[each], 0.5).recall for each in (rows, ~rows))
    assert finding(
        audit(data, by="language"),
        rf"recall is significantly lower where 'language' is 'sw', at {ours:.3f} .* {theirs:.3f}",
    )
    assert "worse for some groups" in audit(data, by="language", **COSTS).findings[0]


def test_a_decline_is_named_with_its_last_period():
    data = simulated(np.linspace(3.5, 1.2, ROWS), day=DAYS.astype(str))
    december = np.datetime64("2025-12") <= DAYS
    recall = counted(data.actual[december], data.scores[december], 0.5).recall
    assert finding(audit(data, time="day"), rf"recall falls over time.* 2025-12, it is {recall:.3f}")


@pytest.mark.parametrize("months", [[3], [6, 7], [9, 10], [10, 11]])
def test_a_bad_spell_is_named_and_is_no_trend(months):
    spell = np.isin(DAYS.astype("datetime64[M]").astype(int) % 12 + 1, months)
    report = audit(simulated(np.where(spell, 0, 3.5), day=DAYS), time="day")
    assert re.findall(r"'2025-(\d+)'", finding(report, "recall is significantly lower.*")[0]) in (
        [f"{month:02}" for month in order] for order in (months, months[::-1])
    )
    assert "over time," not in repr(report)


def test_groups_and_periods_that_are_alike_seldom_raise_an_alarm():
    columns = {"branch": np.arange(1500) % 15, "day": DAYS[::4]}
    reports = [audit(simulated(2.5, seed, 1500, **columns), by="branch", time="day") for seed in range(40)]
    assert sum("no group of 'branch' does significantly worse" in repr(report) for report in reports) >= 36
    assert sum("no period of 'day' differs significantly" in repr(report) for report in reports) >= 36


@given(st.lists(st.tuples(st.integers(0, 6), st.integers(0, 9), st.booleans()), min_size=2, max_size=60))
def test_no_cluster_is_split_and_the_threshold_is_chosen_on_earlier_rows(rows):
    times, clusters, actual = np.transpose(rows)
    data = Predictions(name="", classes=("1", "0"), actual=actual == 1)
    for by_time, by_cluster in [(True, False), (False, True), (True, True)]:
        validation, test, _ = validation_split(data, times if by_time else None, clusters if by_cluster else None)
        assert not set(validation) & set(test)
        assert len(validation) + len(test) == len(rows) or (by_time and by_cluster)
        assert not by_time or times[validation].max(initial=-1) < times[test].min(initial=99)
        assert not by_cluster or not set(clusters[validation]) & set(clusters[test])


def test_the_audit_chooses_on_the_earlier_rows_whatever_their_order():
    data = simulated(np.linspace(3.5, 1.2, ROWS), tick=np.arange(ROWS))
    best = ThresholdSweep(data.actual[:3000], data.scores[:3000]).best("cost", **COSTS)
    total_cost = counted(data.actual[3000:], data.scores[3000:], best).cost(**COSTS)
    assert (
        f"On the test set of 3,000 rows, it costs {total_cost:,.0f},"
        in audit(data[::-1], time="tick", **COSTS).findings[-1]
    )


def test_clusters_widen_the_audits_intervals():
    copies = replace(LOANS, columns={"customer": np.arange(1000)})[np.arange(20_000) % 1000]
    pattern = r"recall0.460 \((\S+) to (\S+)\)"
    alone, together = (
        np.diff([*map(float, re.search(pattern, words(audit(copies, **more))).groups())])
        for more in ({"cluster": False}, {"cluster": "customer"})
    )
    assert alone < 0.03 and 0.1 < together < 0.13


@pytest.mark.parametrize(
    ("name", "values", "option"),
    [
        ("created", DAYS, "time"),
        ("when", DAYS.astype(str), "time"),
        ("seen", ["14/03/2024", "15/03/2024"] * 3000, "time"),
        ("hospital", np.arange(ROWS) // 20, "cluster"),
        ("who", [f"C{row // 3}" for row in range(ROWS)], "cluster"),
        ("language", LANGUAGES, "by"),
        ("id", np.arange(ROWS), None),
        ("customer_age", np.arange(ROWS) % 60, None),
        ("text", [f"review {row}" for row in range(ROWS)], None),
        ("weight", np.ones(ROWS), None),
    ],
)
def test_columns_that_tell_how_the_rows_were_collected_are_named(name, values, option):
    data = simulated(**{name: values})
    report = audit(data)
    assert re.findall(r"audit again with (\w+)=", repr(report)) == [option] * bool(option)
    assert "assumes that the rows were not in the training set, are a random sample" in repr(report)
    if option:
        assert "audit again" not in repr(audit(data, **{option: name}))


def test_measurements_are_grouped_in_quarters_and_gaps_make_a_group():
    ages = np.where(np.arange(1000) < 10, np.nan, LOANS.columns["age"])
    names, numbers, _ = slicing.groups(replace(LOANS, columns={"age": ages}), "age")
    assert names == ["19 to 26", "27 to 32", "33 to 41", "42 to 75", "(no value)"]
    assert np.bincount(numbers)[[0, 4]].tolist() == [np.sum(ages <= 26), 10]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"by": "colour"}, "no column called 'colour'"),
        ({"by": "name"}, "over the limit of 100 groups"),
        ({"time": "name"}, "holds 'a0', which is not read as a date"),
        ({"time": "vague"}, "'01/02/2024', with the day or the month first"),
        ({"time": "same"}, "same in every row"),
        ({"time": "gappy"}, "empty in 500"),
        ({"against": LOANS[:10]}, "and the second 10"),
        ({"against": "other.csv"}, "no column called 'other.csv'"),
        ({"against": [0.1, 0.9]}, "load_predictions"),
    ],
)
def test_bad_options_are_refused_with_advice(options, message):
    columns = {"name": [f"a{row}" for row in range(1000)], "vague": ["01/02/2024", "03/02/2024"] * 500}
    columns |= {"same": [2024] * 1000, "gappy": ["2024-01-01", ""] * 500}
    with pytest.raises(ValueError, match=message):
        audit(replace(LOANS, columns={name: np.array(each) for name, each in columns.items()}), **options)


KINDS = ["probabilities", "logits", "high", "low", "constant", "hard"]
OPTIONS = {
    "threshold": 0.3,
    "min_recall": 0.9,
    "min_precision": 0.7,
    "by": "g",
    "time": "t",
    "cluster": "c",
    "weight": "w",
}


@settings(max_examples=150)
@given(
    seed=st.integers(0, 99),
    rows=st.sampled_from([2, 5, 40, 200]),
    prevalence=st.sampled_from([0, 0.05, 0.5, 1]),
    kind=st.sampled_from([*KINDS, "classes"]),
    other=st.sampled_from(KINDS),
    names=st.sets(st.sampled_from([*OPTIONS, "costs", "against"])),
)
def test_no_mix_of_data_and_options_crashes_or_garbles_a_sentence(seed, rows, prevalence, kind, other, names):
    random = np.random.default_rng(seed)
    actual = random.random(rows) < prevalence
    columns = {"g": random.choice(["a", "b", ""], rows), "t": np.arange(rows), "c": np.arange(rows) % 7}
    columns["w"] = random.choice([1, 30], rows)

    def model(kind):
        noise = random.normal(size=rows) + seed % 3 * actual
        probabilities = 1 / (1 + np.exp(-noise))
        scores = {
            "logits": 9 * noise,
            "high": 0.5 + probabilities / 2,
            "low": probabilities / 9,
            "constant": 0 * noise + 0.4,
        }
        data = Predictions(
            name="x", classes=("y", "n"), actual=actual, scores=scores.get(kind, probabilities), columns=columns
        )
        if kind == "classes":
            labels = {"actual": np.where(actual, "a", "b"), "predicted": random.choice(list("abc"), rows)}
            return replace(data, classes=tuple("abc"), scores=None, **labels)
        return hard(data) if kind == "hard" else data

    options = {"weight": False} | {name: OPTIONS[name] for name in names & OPTIONS.keys()}
    options |= COSTS if "costs" in names else {}
    if kind in ("hard", "classes"):
        options.pop("threshold", None)
    with in_form():
        second = model(kind if kind == "classes" else other) if "against" in names else None
        report = audit(model(kind), against=second, **options)
    paragraphs = [block for blocks in report._sections.values() for block in blocks if isinstance(block, str)]
    for text in [*repr(report).splitlines()[1:], *paragraphs]:
        assert not re.search(
            r"\bnan\b|\binf\b|None|\.,|\.\.|  | [.,]|\. [a-z]|\w=|undefined:|model flagging|-0\b(?!\.)", text
        ), text
        assert text.endswith((".", ":"))
