"""An audit and a saved notebook keep no more of a user's rows than the user chose to show."""

import json
import re

import nbformat
import numpy as np
import pandas as pd
import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook

from audit_support import tables
from beyond_accuracy import audit, load_predictions
from helpers import load_dataset


def customers(rows=300):
    random = np.random.default_rng(0)
    actual = random.random(rows) < 0.4
    scores = 1 / (1 + np.exp(1 - 2 * actual - random.normal(size=rows)))
    names = [f"Private{row}" for row in range(rows)]
    emails = [f"secret{row}@example.org" for row in range(rows)]
    return pd.DataFrame({"name": names, "email": emails, "label": np.where(actual, "yes", "no"), "score": scores})


def errors(report):
    return tables(report, "Error analysis")


KINDS = {
    "scores": customers(),
    "hard labels": customers().assign(score=lambda rows: np.where(rows.score > 0.5, "yes", "no")),
    "three classes": customers().assign(label=[*"abc"] * 100, score=[*"abcab"] * 60),
}


@pytest.mark.parametrize("kind", KINDS)
def test_a_saved_audit_quotes_only_the_columns_that_are_named(kind, tmp_path):
    rows = KINDS[kind] if kind == "scores" else KINDS[kind].rename(columns={"score": "prediction"})
    data = load_predictions(rows)
    audit(data).save(tmp_path / "plain.html")
    audit(data, quote="name").save(tmp_path / "named.html")
    plain, named = ((tmp_path / name).read_text("utf-8") for name in ("plain.html", "named.html"))
    assert not re.search(r"Private\d|secret\d+@", plain) and "quote=" in plain
    assert re.search(r"Private\d", named) and not re.search(r"secret\d+@", named)
    for error in errors(audit(data, quote=["email", "name"])):
        row = rows.iloc[int(error["position"])]
        assert (error["name"], error["email"], error["actual"]) == (row["name"], row.email, row.label)
        assert error["predicted"] in data.classes and error["predicted"] != error["actual"]


@pytest.mark.parametrize("quote", ["emial", ["name", "emial"], True, None, [3]])
def test_a_column_to_quote_must_exist(quote):
    with pytest.raises(ValueError, match="Choose from: 'email', 'name'"):
        audit(load_predictions(customers()), quote=quote)


@pytest.mark.parametrize("options", [{}, {"count": "copies"}])
def test_an_error_is_on_the_line_that_the_audit_gives(options, tmp_path):
    rows = customers().assign(copies=[1, 2, 0] * 100)
    rows.loc[[3, 30], "score"] = np.nan
    lines = ["Results", *rows.to_csv(index=False).splitlines()]
    lines.insert(10, "")
    (tmp_path / "mine.csv").write_text("\n".join(lines))
    data = load_predictions(tmp_path / "mine.csv", drop_missing=True, **options)
    for some in data, data[data.scores < 0.8], data.split()[1][::-1]:
        found = errors(audit(some, quote="name"))
        assert len(found) == 10
        assert [lines[int(error["line"]) - 1].split(",")[0] for error in found] == [error["name"] for error in found]


@pytest.mark.parametrize(("name", "place", "first"), [("a.csv", "line", 2), ("a.xlsx", "row", 2), ("", "position", 0)])
def test_both_models_errors_keep_their_places_after_rows_are_dropped(name, place, first, tmp_path):
    rows = customers().assign(other=lambda rows: rows.score[::-1].to_numpy() / 4 + rows.score / 2)
    rows.loc[[0, 3, 30], "score"] = np.nan
    if name:
        (rows.to_csv if name.endswith("csv") else rows.to_excel)(tmp_path / name, index=False)
    data = load_predictions(tmp_path / name if name else rows, score="score", drop_missing=True)
    found = errors(audit(data, against="other", quote="name"))
    assert len(found) == 20
    assert [rows.name[int(error[place]) - first] for error in found] == [error["name"] for error in found]


def test_rows_of_a_course_dataset_keep_their_numbers_when_some_are_chosen():
    rain = load_dataset("rain")
    for error in errors(audit(rain[np.arange(-300, 0)])):
        assert int(error["row"]) > len(rain) - 300
        assert float(error["score"]) == pytest.approx(rain.scores[int(error["row"]) - 1], abs=0.001)


def test_a_saved_notebook_holds_pictures_and_words_but_no_rows(tmp_path):
    customers().to_csv(tmp_path / "mine.csv", index=False)
    cells = [
        "from beyond_accuracy import audit, load_predictions\nfrom helpers import explorers",
        'mine = load_predictions("mine.csv")\nmine',
        "audit(mine, fp=1, fn=5)",
        "explorers.threshold(mine)",
        "explorers.curves(mine)",
    ]
    notebook = new_notebook(cells=list(map(new_code_cell, cells)))
    # JupyterLab saves no widget state either.
    NotebookClient(notebook, kernel_name="python3", store_widget_state=False).execute(cwd=str(tmp_path))
    saved = json.loads(nbformat.writes(notebook))
    pictures = [output["data"].pop("image/png", None) for cell in saved["cells"] for output in cell["outputs"]]
    text = json.dumps(saved)
    assert sum(map(bool, pictures)) > 2 and not re.search(r"Private\d|secret\d+@", text)
    assert [score for score in customers().score if repr(score)[:9] in text] == []
