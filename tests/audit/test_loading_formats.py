"""However a table is saved, it loads the same or is refused with the cause."""

import csv
import gzip
import io

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from beyond_accuracy import load_predictions
from beyond_accuracy.auditing.loading import excel, sources
from beyond_accuracy.auditing.needs_choice import NeedsChoice

CLEAN = "label,score\n1,0.91\n0,0.12\n"
ROWS = [["label", "score"], [1, 0.91], [0, 0.12]]


def load(content, **choices):
    return load_predictions(
        {"name": "mine", "content": content.encode() if isinstance(content, str) else content}, **choices
    )


def xlsx(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def assert_clean(loaded):
    assert (loaded.actual.tolist(), loaded.scores.tolist()) == ([True, False], [0.91, 0.12])


@given(
    cases=st.lists(st.tuples(st.booleans(), st.floats(-1e9, 1e9)), min_size=1, max_size=8),
    separator=st.sampled_from(",;\t|"),
    mark=st.sampled_from(".,"),
    ending=st.sampled_from(["\n", "\r\n", "\r"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    title=st.sampled_from([[], [["Prüfung, März; 2"], []], [["Model", "forest"], ["Rows", 8]]]),
    note=st.sampled_from(["Größe", 'a "b", c; d', "two\nlines", "$5 & up"]),
    pack=st.sampled_from([bytes, gzip.compress]),
)
def test_any_dialect_gives_back_the_exact_values(cases, separator, mark, ending, encoding, quoting, title, note, pack):
    cases = [(True, -0.5), *cases]  # Not probabilities, among which -999 or -1e-9 would not be taken as it is.
    rows = [[note, label, repr(score).replace(".", mark)] for label, score in cases]
    writer = csv.writer(saved := io.StringIO(), delimiter=separator, lineterminator="\r\n", quoting=quoting)
    writer.writerows([*title, ["note", " Label", "SCORE "], *rows, []])
    loaded = load(pack(saved.getvalue().replace("\r\n", ending).encode(encoding)), score_means="positive")
    assert list(zip(loaded.actual.tolist(), loaded.scores.tolist(), strict=True)) == cases
    assert set(loaded.columns["note"]) == {note}


@given(st.binary(max_size=30) | st.text('01.,;"\n\r\t %aNAe-', max_size=40).map(str.encode), st.booleans())
def test_any_content_loads_or_is_refused_in_our_own_words(body, drop_missing):
    for content in (body, b"label,score\n" + body, b"label;pred\n" + body):
        try:
            loaded = load(content, drop_missing=drop_missing)
        except ValueError as error:
            assert type(error) in (ValueError, NeedsChoice) and str(error).endswith((".", "label,score"))
        else:
            assert len(loaded) > 0


@pytest.mark.parametrize(
    "text",
    [
        "label,score\n1,0.91\n0,0.12",
        "\n\nlabel,score\n\n1,0.91\n  \n,\n0,0.12\n\n",
        ",,,\n,label,,score\n,1,,0.91\n,0,,0.12\n",
        "label,score\n1,0.91,\n0,0.12,\n",
        "label,score,note\n1,0.91\n0,0.12\n",
        'label, score\n1, "0.91"\n0, 0.12 \n',
        "sep=;\nlabel;score\n1;91 %\n0;12,0%\n",
        "label;score\n1;9,1E-01\n0;,12\n",
        "# label score\n1.0e+00 9.1e-01\n0.0e+00 1.2e-01\n",
        '"label" "score"\n"1" 1 0.91\n"2" 0 0.12\n',
        '"label","score"\n"1",1,0.91\n"2",0,0.12\n',
        "label   score\n    1    0.91\n    0    0.12\n",
        "Truth,Model\nlabel,score\n1,0.91\n0,0.12\n",
    ],
)
def test_layouts_load_alike_from_a_path_and_an_upload(text, tmp_path):
    (path := tmp_path / "Größe $5 & up.zip").write_bytes(text.encode())
    assert_clean(load_predictions(path))
    assert_clean(load(text))


def test_named_columns_tell_the_header_from_details_above_it():
    assert_clean(load("Made by,Anna\nill,marker\n1,0.91\n0,0.12\n", label="ill", score="marker"))


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["0,7%", "57%"], [0.007, 0.57]),
        (["1,234", "0,5"], [1.234, 0.5]),
        (["1,234", "0.5"], [1234, 0.5]),
        (["1.234,5", "−2"], [1234.5, -2]),
        (["0,30000000000000004", "0,3"], [0.1 + 0.2, 0.3]),
    ],
)
def test_numbers_are_read_as_written(cells, values):
    assert load("label;score\n1;{}\n0;{}\n".format(*cells), score_means="positive").scores.tolist() == values


def test_huge_whole_scores_do_not_become_ties():
    with pytest.raises(ValueError, match="line 3, holds 9007199254740993, which is too long"):
        load(f"label,score\n0,{2**53}\n1,{2**53 + 1}\n")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (" \n", "is empty"),
        ("\ufeff", "is empty"),
        ("label,score\n", "no rows"),
        ("1,0.91\n0,0.12\n", "no row that names"),
        ("label\n1\n0\n", "no row that names"),
        ("label;score\n1;1,234\n0;2\n", "line 2, holds '1,234', which could be 1234 or 1.234"),
        ("label,score\n1,91%\n0,12\n", "line 3, holds '12'"),
        ("label,score\n1,0,91\n0,0,12\n", "line 2, has more values than the header"),
        ("id,label,score\n1,1,0,91\n2,0,0,12\n", "line 2, has more values than the header"),
        (CLEAN + "1,0.5\n" * 200 + "1,0,5\n", "line 204, has more values than the header"),
        ('label,score,note\n1,.9,"open\n0,.1,b\n', "line 2, has a quote"),
        ('label,score,note\n1,.9,"open\n0,.1,b\n1,.8,"again\n', "line 2, has a quote"),
        ('Title\n\nlabel,score,note\n1,.9,"a\nb"\n\n0,,c\n', "Column 'score', line 7, has no value"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "neither readable text nor a workbook"),
        (b"label,score\n1,0.9\0\n0,.1\n", "neither readable text nor a workbook"),
        (gzip.compress(CLEAN.encode(), mtime=0)[:-9], "damaged or incomplete gzip"),
        (xlsx(one=ROWS)[:-99], "not a workbook that can be read"),
        (b"\xd0\xcf\x11\xe0" + bytes(600), "password"),
        (xlsx(one=[]), "no row that names"),
        (xlsx(one=[[], *ROWS, [1, "#N/A"]]), "Column 'score', row 5, has no value"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "bytes",
)
def test_a_bad_file_is_refused_with_its_cause(content, message):
    with pytest.raises(ValueError, match=message):
        load(content)


def test_a_large_file_is_exact_and_a_late_fault_keeps_its_line(tmp_path):
    scores = np.random.default_rng(0).random(300_000)
    pd.DataFrame({"label": (scores > 0.9) * 1, "score": scores}).to_csv(path := tmp_path / "large.csv", index=False)
    with path.open("a") as file:
        file.write("1,oops\n")
    with pytest.raises(ValueError, match="line 300002, holds 'oops'"):
        load_predictions(path)
    np.testing.assert_array_equal(load_predictions(path, drop_missing=True).scores, scores)


@pytest.mark.parametrize("row", [2**17, 2**18])
def test_a_split_number_is_caught_where_pandas_starts_a_new_block(row):
    with pytest.raises(ValueError, match=f"line {row + 2}, has more values"):
        load("label,score\n" + "1,0.5\n" * row + "1,0,5\n0,0.1\n")


def test_a_sheet_may_have_titles_margins_and_numbers_as_text():
    rows = [
        ["Größe"],
        [],
        [None, "Label", None, "Score", "n"],
        [None, True, None, "91%", 1],
        [],
        [None, False, None, 0.12, 2],
    ]
    loaded = load(xlsx(one=rows))
    assert_clean(loaded)
    assert {name: values.tolist() for name, values in loaded.columns.items()} == {"n": [1, 2]}


def test_the_one_sheet_of_predictions_is_found_and_named():
    loaded = load(xlsx(about=[["made by", "Anna"], ["on", "Monday"]], empty=[], results=ROWS))
    assert_clean(loaded)
    assert "Read the sheet 'results'." in loaded.notes


@pytest.mark.parametrize("sheet", [None, "absent"])
def test_two_sheets_of_predictions_raise_a_question(sheet):
    book = xlsx(validation=ROWS[:2], test=ROWS)
    with pytest.raises(NeedsChoice) as asked:
        load(book, sheet=sheet)
    assert asked.value.offers == {"sheet": ["validation", "test"]}
    assert_clean(load(book, sheet="Test"))


def test_a_long_sheet_could_be_meant_whatever_its_names_but_not_a_summary():
    notes = [["column", "meaning"], *([f"x{at}", f"feature {at}"] for at in range(12))]
    assert_clean(load(xlsx(notes=notes, results=ROWS, summary=[["metric", "score"], ["AUC", 1]])))
    with pytest.raises(NeedsChoice, match="'test', 'train'"):
        load(xlsx(train=ROWS, test=[["churn", "risk"], *[[1, 0.5]] * 9]))


def test_size_is_limited_packed_and_unpacked(monkeypatch, tmp_path):
    long = (CLEAN + "1,0.5\n" * 2000).encode()
    (path := tmp_path / "long.csv").write_bytes(long)
    for module in (sources, excel):
        monkeypatch.setattr(module, "MAX_BYTES", 10_000)
    for source in (path, {"name": "long.csv", "content": long}):
        with pytest.raises(ValueError, match=r"long\.csv is over the limit of 10,000 bytes"):
            load_predictions(source)
    for content in (gzip.compress(long), xlsx(one=ROWS)):
        with pytest.raises(ValueError, match="Unpacked, mine is over the limit of 10,000 bytes"):
            load(content)


def test_a_far_stray_cell_is_refused_before_the_sheet_is_read(monkeypatch):
    monkeypatch.setattr(excel, "MAX_SHEET_CELLS", 100)
    with pytest.raises(ValueError, match="reaches to AB4, far past its table"):
        load(xlsx(one=[*ROWS, {"AB": "stray"}]))
