"""Checks, hints and solutions for lesson 21."""

from helpers.practice import Function, Number, Workbook

workbook = Workbook(
    Function(
        name="reciprocal_rank",
        solution="""
            def reciprocal_rank(relevant):
                if 1 not in relevant:
                    return 0
                return 1 / (relevant.index(1) + 1)
        """,
        cases=[
            ([0, 1, 1, 0, 0, 1],),
            ([0, 0, 0, 1, 1],),
            ([1, 0, 0, 0, 1],),
            ([0, 0, 0],),
        ],
        hint="`relevant.index(1)` gives the position of the first 1, counted from 0. It gives an error if there is none, so test for that first.",
        why="Only the first relevant result counts. The mean over many queries is the MRR.",
        mistakes={
            "relevant.index(1) + 1 if 1 in relevant else 0": "That is the rank. The reciprocal rank is 1 divided by it.",
            "sum(value / rank for rank, value in enumerate(relevant, 1))": "That adds a term for every relevant result. Use only the first.",
            "sum(relevant) / len(relevant)": "That is the precision of the whole list, which ignores the order.",
        },
    ),
    Number(
        name="bert_ndcg",
        allow_percent=True,
        setup="""
            import numpy as np
            import pandas as pd
            from sklearn.metrics import ndcg_score

            from helpers import load_dataset

            flan, bert = load_dataset("reviews_flan"), load_dataset("reviews_bert")
            sentences = pd.DataFrame(flan.columns).assign(complaint=flan.actual, Flan=flan.scores, BERT=bert.scores)
            reviews = [review for _, review in sentences.groupby("review")]
            queries = [q for q in reviews if len(q) >= 8 and 0 < q["complaint"].sum() < len(q)]

            def mean_ndcg(gain, model, k):
                return np.mean([ndcg_score([q[gain]], [q[model]], k=k) for q in queries])
        """,
        solution="""
            each = [ndcg_score([q["votes"]], [q["BERT"]], k=3) for q in queries]
            bert_ndcg = np.mean(each)
        """,
        hint="Copy the call in `ranking_metrics`, and change its `k`. Make a list with one value for each query, and take `np.mean` of it.",
        why="Each query counts the same in the mean, however many sentences it has.",
        mistakes={
            'mean_ndcg("votes", "BERT", 5)': "That is NDCG@5. Pass `k=3`.",
            'mean_ndcg("votes", "BERT", None)': "That is the NDCG of the whole list. Pass `k=3`.",
            'mean_ndcg("complaint", "BERT", 3)': "That uses only yes and no as the gains. Use the column `votes`.",
            'mean_ndcg("BERT", "votes", 3)': "The arguments are swapped. The gains, `votes`, come first.",
            'mean_ndcg("votes", "Flan", 3)': "That is Flan's. Use the column `BERT` as the scores.",
        },
    ),
    Number(
        name="larger_iou",
        allow_percent=True,
        setup="""
            import numpy as np

            actual_mask, larger_mask = np.zeros((2, 7, 7), dtype=bool)
            actual_mask[1:5, 1:5] = True
            larger_mask[0:5, 0:5] = True
        """,
        solution="""
            from sklearn.metrics import jaccard_score

            larger_iou = jaccard_score(actual_mask.ravel(), larger_mask.ravel())
        """,
        hint="Pass `actual_mask.ravel()` as the ground truth, and `larger_mask.ravel()` as the prediction.",
        why="It covers all 16 pixels of the object, and 9 more, so its IoU is 16/25. Covering the whole object is not enough for an IoU of 1.",
        mistakes={
            "32 / 41": "That is the Dice score, which counts the true positives twice.",
            "40 / 49": "That is the accuracy of the pixels. IoU leaves out the true negatives.",
            "9 / 23": "That is the first model's IoU. Use `larger_mask`.",
            "9 / 32": "That compares the two models with each other. The ground truth is `actual_mask`.",
        },
    ),
)
check, hint, solution = workbook.check, workbook.hint, workbook.solution
