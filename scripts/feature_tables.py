"""The tables of features on which lessons 18 to 20 train models. rebuild_data.py finds their sources and saves them."""

from typing import BinaryIO

import pandas as pd
import rdata

# The documentation that comes with German credit gives wrong meanings for its codes. These are Grömping's corrections.
LOAN_CODES = {
    "account": {"A11": "none", "A12": "overdrawn", "A13": "small", "A14": "large"},
    "history": {"A30": "late", "A31": "critical", "A32": "no debts", "A33": "paying on time", "A34": "all repaid"},
    "savings": {"A61": "none known", "A62": "under 100", "A63": "100 to 500", "A64": "500 to 1000", "A65": "over 1000"},
}
LOAN_COLUMNS = {0: "account", 2: "history", 5: "savings", 1: "months", 4: "amount", 12: "age"}
THYROID_COLUMNS = {1: "age", 3: "on_thyroxine", 6: "had_surgery", 15: "TSH", 17: "T3", 19: "TT4", 21: "T4U", 23: "FTI"}


def loans(file: BinaryIO) -> pd.DataFrame:
    source = pd.read_csv(file, header=None, sep=r"\s+")
    table = source[list(LOAN_COLUMNS)].rename(columns=LOAN_COLUMNS)
    return table.replace(LOAN_CODES).assign(bad=source[20] == 2)


def vowels(file: BinaryIO) -> pd.DataFrame:
    source = pd.read_csv(file, header=None, comment="@", skipinitialspace=True)
    table = source[[1, *range(3, 13)]]
    table.columns = pd.Index(["speaker", *(f"sound_{number}" for number in range(1, 11))])
    return table.assign(heed=source[13] == "positive")


def patients(file: BinaryIO) -> pd.DataFrame:
    source = pd.read_csv(file, header=None, na_values="?").drop_duplicates()
    table = source[list(THYROID_COLUMNS)].rename(columns=THYROID_COLUMNS)
    return table.astype({"age": "Int64"}).assign(
        on_thyroxine=table["on_thyroxine"] == "t",
        had_surgery=table["had_surgery"] == "t",
        ill=source[0] == "hypothyroid",
    )


def bank(file: BinaryIO) -> pd.DataFrame:
    source = rdata.read_rda(file)["bank"]
    # Like `duration`, these are known only once the calls are over. The project is to have one leaking column.
    table = source.drop(columns=["day", "month", "campaign"])
    names = {
        "default": "in_default",
        "housing": "housing_loan",
        "loan": "personal_loan",
        "contact": "phone",
        "pdays": "previous_days",
        "previous": "previous_calls",
        "poutcome": "previous_outcome",
        "deposit": "subscribed",
    }
    return table.rename(columns=names)
