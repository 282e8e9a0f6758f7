"""Python's errors, in a newcomer's words."""

import re

NO_IMPORT = '(for `nan`, you can write `float("nan")`, which needs no import)'
# Each pattern is looked for in the error's name and message, then in the line that Python could not read.
CAUSES = {
    "unexpected indent": "a line starts with too many spaces, so line it up with the lines around it",
    "IndentationError|TabError": "a line is not lined up, so indent by four more spaces after each colon",
    r"'ellipsis'|SyntaxError.*\n.*\.\.\.": "it still holds a `...`, so delete the three dots",
    r"SyntaxError.*\n.*\d\s*%\s*(,|\)|#|$)": "it has a per cent sign, so remove that (as a fraction, 25% is 0.25)",
    "SyntaxError: invalid character": "it has a symbol that Python does not know, so use `*`, `/`, `-` or plain quotes",
    "Syntax.*(never closed|unmatched|not match|unterminated)|incomplete input": "a bracket or a quote has no partner",
    "SyntaxError: invalid decimal": "a number is joined to a name, so write `2tp` as `2 * tp`",
    r"SyntaxError.*\n.*=\s*$": "nothing follows an `=`, so put your answer after it",
    "SyntaxError.*'=='": "it has an `=` in the wrong place, so use `==` to compare, and give numbers without labels",
    "'return' outside": "a `return` is outside the function, so indent it by four more spaces than `def`",
    "SyntaxError": "Python could not read it, so look for an extra word, or a missing comma, colon or operator",
    "ZeroDivisionError": "it divided by zero",
    "(?i)name 'nan'": 'it has `nan` on its own, so write `float("nan")`, with the quotes',
    "(?i)attribute 'nan'|`np.nan`": 'it spells `nan` in a way that Python does not know, so write `float("nan")`',
    "convert float NaN": "it rounds `nan`, which cannot be done, so remove the rounding",
    "name 'np'": f"it uses `np` without importing it, so start the cell with `import numpy as np` {NO_IMPORT}",
    "name '(math|numpy)'": rf"it uses `\1` without importing it, so start the cell with `import \1` {NO_IMPORT}",
    "name 'statistics'": "it uses `statistics` without importing it, so start the cell with `import statistics`",
    r"name '(\w+_score|\w+_loss|confusion_matrix)'": (
        r"it uses `\1`, so if that is scikit-learn's, start the cell with `from sklearn.metrics import \1`"
    ),
    "mix of (binary and continuous|continuous and binary)": (
        "it passes scores where predicted classes are needed, so compare the scores with a threshold first"
    ),
    "continuous (format )?is not supported|Unknown label type": "it passes the scores first, so put the labels first",
    "multiclass but average='binary'": 'there are more than two classes, so pass `average`, as in `average="macro"`',
    r"valid label.*False": "`pos_label` must be one of the labels, which here are `True` and `False`",
    "'scoring' parameter": 'it names a scorer that does not exist, so write the name without `_score`, as in `"f1"`',
    "must be an array-like": "it passes a single value, so pass a whole array or column, with one value for each case",
    "not enough values to unpack \\(expected 4": "the matrix has two rows, so add `.ravel()` to get its four counts",
    "fit\\(\\) missing|attribute '_validate_params'": "it uses a kind of model, so add `()` after its name to make one",
    "not a valid label|Mix of label input": "the labels are words, so make them `True` and `False` with `==`",
    "inconsistent numbers of samples": "its arrays have different lengths, so take them all from the same cases",
    "convert string to float": "it gives words to a model, so one-hot encode the columns that hold words",
    "Found unknown categories": 'it meets a category that is new to it, so pass `handle_unknown="ignore"`',
    "contains NaN": "its data has missing values, so fill them in first, as `SimpleImputer` does",
    "intermediate steps should be transformers": (
        "a step of its pipeline is not a transformer, so for a sampler use `make_pipeline` from `imblearn.pipeline`"
    ),
    "'groups' parameter": "its folds need to know each row's group, so pass `groups=` to `cross_val_score`",
    "feature names should match|columns are missing|not a column of the dataframe": (
        "it gives a model other columns than the model expects, so use the same ones everywhere"
    ),
    "NotFittedError": "it uses a model that has not been trained, so call `fit` first",
    "should be a 1d array": "it passes a whole table, so choose one column, as in `[:, 1]`",
    "UnboundLocalError": "it uses a name before giving it a value, so set it first, as in `total = 0`",
    "NameError": "it uses a name that Python does not know, so check the spelling and the capital letters",
    "AttributeError": "it asks a value for something that it does not have, so look at what is passed in",
    r"for \^": "it uses `^`, but a power in Python is written `**`",
    "not callable": "it has round brackets after a plain value, so remove them, or add a missing `*`",
    "TypeError.*argument": "it gives a function the wrong arguments, so compare the call with the lesson's",
    "TypeError.*'list'": "it does arithmetic on a whole list, so loop over it or use `np.array` first",
    "TypeError": "it combines values of types that do not work together",
    "IndexError": "it uses an index past the end of a list",
    "RecursionError": "it keeps calling itself",
}


def in_plain_words(error: BaseException) -> str:
    if isinstance(error, SyntaxError):
        message, line = f"{type(error).__name__}: {error.msg}", error.text or ""
    else:
        message, line = f"{type(error).__name__}: {error}", ""
    # A failed cross-validation has a whole traceback in its message.
    said = re.sub(r":\s+", ": ", message, count=1).partition("\n")[0]
    for pattern, cause in CAUSES.items():
        if found := re.search(pattern, f"{message}\n{line}"):
            return f"{found.expand(cause)}. Python said `{said}`."
    return f"it could not finish. Python said `{said}`."
