"""Checks, hints and solutions for lesson 6."""

from helpers.practice import Choice, Function, Number, Workbook

workbook = Workbook(
    Number(
        name="total_cost",
        solution="total_cost = 2 * 30 + 50 * 10",
        hint="Multiply each kind of error by its own price, and add. Right answers cost nothing.",
        why="The 10 misses make up most of the bill, although the false alarms outnumber them three to one.",
        mistakes={
            "50 * 30 + 2 * 10": "FP and FN are swapped. The false alarms are FP, and they are the cheap ones here.",
            "30 + 10": "That counts the errors, as accuracy does. Multiply each kind by its price.",
            "50 * 10": "That is the cost of the misses. Add the false alarms.",
            "2 * 30 + 50 * 40": "You priced the catches. The misses are FN.",
            "(2 * 30 + 50 * 10) / 1000": "That is the cost for each case. Give the total.",
        },
    ),
    Function(
        name="break_even",
        solution="""
            def break_even(price_fp, price_fn):
                return price_fp / (price_fp + price_fn)
        """,
        cases=[(1, 5), (9, 1), (2, 2), (3, 97)],
        hint="The price of a false alarm goes on top, and the sum of both prices below.",
        why="With equal prices it gives 0.5. That is where the habit comes from, and what it silently assumes.",
        mistakes={
            "price_fn / (price_fp + price_fn)": "The prices are swapped. Dear misses should pull the threshold down, and yours goes up.",
            "price_fp / price_fn": "That is the ratio of the prices. Divide by their sum to get a chance.",
            "price_fp / price_fp + price_fn": "Python divides before it adds. Put brackets round the denominator.",
            "1 / (price_fp + price_fn)": "That works only when a false alarm costs 1. Put its price on top.",
            "100 * price_fp / (price_fp + price_fn)": "A threshold is compared with scores between 0 and 1, so it cannot be a percentage. Leave out the 100.",
        },
    ),
    Choice(
        name="next_step",
        solution='next_step = "redo"',
        hint="Did those rows influence any choice? If so, what kind of rows have they become?",
        why="Rows that steer a choice have become validation rows, whatever they are called. An honest figure needs untouched ones.",
        mistakes={
            "publish": "The model did not learn from them, but the threshold did. The best of 200 tries includes some luck.",
            "average": "That mixes in thresholds that nobody would use. We want the cost of the chosen one, measured fairly.",
        },
    ),
)
check, hint, solution = workbook.check, workbook.hint, workbook.solution
