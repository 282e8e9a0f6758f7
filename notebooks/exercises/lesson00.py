"""Checks, hints and solutions for lesson 0."""

from helpers.practice import Number, Workbook

workbook = Workbook(
    Number(
        name="frauds",
        solution="frauds = 1 + 29",
        hint="Every round dot is a fraud, whether it is filled or not.",
        why="They are only 3 payments in 100, which is why missing them hardly lowers the proportion of right answers.",
        mistakes={
            "29": "Those are the frauds that were missed. Add the one that was caught.",
            "1": "That is the fraud that was caught. Add the ones that were missed.",
            "970": "Those are the honest payments, the square dots. Count the round ones.",
        },
    ),
)
check, hint, solution = workbook.check, workbook.hint, workbook.solution
