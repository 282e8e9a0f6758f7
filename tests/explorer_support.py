"""The lessons' explorers, and ways to put one on a page and read what it shows."""

import ast
import json
import re
from contextlib import contextmanager
from functools import cache

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import make_classification
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import validation_curve
from sklearn.tree import DecisionTreeClassifier

from beyond_accuracy.lessons import NOTEBOOKS, lessons
from beyond_accuracy.site.scripts import files
from helpers import explorers
from helpers.predictions import Predictions
from support import is_exercise, read

CALLS = [
    (path, place, match[1])
    for path in lessons()
    for place, cell in enumerate(read(path).cells)
    if cell.cell_type == "code" and (match := re.search(r"^explorers\.(\w+)", cell.source, re.MULTILINE))
]
every_call = pytest.mark.parametrize(
    ("path", "place", "name"), CALLS, ids=[f"{path.name[:2]} {name}" for path, _, name in CALLS]
)
TAKE_ARRAYS = ["overfitting", "remedies", "top_k"]

# Two frames: one to measure the room, and one to paint in it.
PAINTED = "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"
LAYOUT_FAULTS = """(root, least) => {
    const faults = new Set(), outer = root.getBoundingClientRect(), boxes = [];
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
        const node = walker.currentNode, owner = node.parentElement, range = new Range();
        if (!node.data.trim() || !owner.checkVisibility() || owner.matches('option, .unseen')) continue;
        const matrix = owner.getScreenCTM?.();
        const scale = matrix ? Math.hypot(matrix.a, matrix.b) : outer.width / root.offsetWidth;
        if (parseFloat(getComputedStyle(owner).fontSize) * scale < least) faults.add(`small: ${node.data}`);
        range.selectNode(node);
        const cutShort = getComputedStyle(owner).overflow === 'hidden';
        for (const box of cutShort ? owner.getClientRects() : range.getClientRects()) {
            if (box.left < outer.left - 1 || box.right > outer.right + 1) faults.add(`outside: ${node.data}`);
            for (const [other, text] of boxes) {
                const across = Math.min(box.right, other.right) - Math.max(box.left, other.left);
                const down = Math.min(box.bottom, other.bottom) - Math.max(box.top, other.top);
                if (Math.min(across, down) > 4 * scale) faults.add(`overlap: ${node.data} / ${text}`);
            }
            boxes.push([box, node.data]);
        }
    }
    for (const input of root.querySelectorAll('input')) {
        if (input.scrollWidth > input.clientWidth + 1) faults.add(`clipped: ${input.value}`);
    }
    if (/NaN|Infinity|null|e[+]308/.test(root.outerHTML)) faults.add('not a number');
    if ([...root.querySelectorAll('.sheet > svg')].some(picture => !picture.children.length)) faults.add('blank');
    return [...faults];
}"""


@cache
def lesson_call(path, place):
    """The arguments that a lesson gives its explorer, from running the cells that lead up to it."""
    *before, last = [
        cell.source for cell in read(path).cells[: place + 1] if cell.cell_type == "code" and not is_exercise(cell)
    ]
    *lines, call = ast.parse(last).body
    names = {}
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(NOTEBOOKS)
        exec("\n".join([*before, *map(ast.unparse, lines)]), names)
        call.value.func = ast.parse("lambda *given, **named: (given, named)", mode="eval").body
        return eval(ast.unparse(call), names)


def of_lesson(number):
    """The lesson's first explorer."""
    path, place, name = next(call for call in CALLS if call[0] == lessons()[number])
    given, named = lesson_call(path, place)
    return getattr(explorers, name)(*given, **named)


def own(scores, actual=None, name="mine", classes=("yes", "no")):
    actual = np.arange(len(scores)) % 2 == 0 if actual is None else np.array(actual) == 1
    return Predictions(name=name, classes=classes, actual=actual, scores=np.array(scores))


@cache
def example_arguments(name):
    """Arguments from scikit-learn and pandas, for an explorer that takes arrays."""
    X, y = make_classification(2000, n_informative=4, weights=[0.93], flip_y=0.03, class_sep=1.5, random_state=0)
    if name == "overfitting":
        depths, tree = range(1, 21), DecisionTreeClassifier(random_state=0)
        return depths, *validation_curve(tree, X, y, param_name="max_depth", param_range=depths, scoring="roc_auc")
    models = {
        "plain": LogisticRegression(),
        "class weights": LogisticRegression(class_weight="balanced"),
        "a tree, with ties": DecisionTreeClassifier(max_depth=4, random_state=0),
    }
    scores = {label: model.fit(X[::2], y[::2]).predict_proba(X[1::2])[:, 1] for label, model in models.items()}
    return pd.Series(y[1::2] == 1), pd.DataFrame(scores)


def example(name):
    return getattr(explorers, name)(*example_arguments(name))


@contextmanager
def shown(browser, explorer, width=900, **options):
    """The explorer alone on a page, run by the web edition's script."""
    saved, errors = json.loads(explorer._saved()), []
    made = files([saved["view"]])
    script, style = made[f"static/explorers/{saved['view']}.js"].decode(), made["static/explorer.css"].decode()
    state = json.dumps(saved["state"]).replace("<", "\\u003c")
    with browser.new_context(viewport={"width": width, "height": 1300}, **options) as context:
        context.set_default_timeout(20_000)
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.set_content(
            f'<!doctype html><html lang="en"><title>Explorer</title><meta name="viewport" content="width=device-width">'
            f'<style>{style}</style><body style="margin: 16px; height: 3000px"><div data-explorer="{saved["view"]}">'
            f'<script type="application/json">{state}</script></div>'
        )
        page.add_script_tag(content=script)
        page.evaluate(PAINTED)
        yield page.locator(".ba-explorer")
    assert errors == []


def box_of(root, label):
    return root.get_by_role("textbox", name=f"{label}, exact value", exact=True)


def type_in(root, label, value):
    box_of(root, label).fill(str(value))
    box_of(root, label).press("Enter")


def words(root):
    return " ".join(root.locator(":scope > .panels").inner_text().split())


def meters(root):
    pairs = root.locator(".meter").evaluate_all(
        "all => all.map(meter => ['bdi', 'strong'].map(part => meter.querySelector(part).textContent))"
    )
    return dict(pairs)


def dots(root):
    """For each outcome, the centre of each dot."""
    paths = root.locator(".sheet .dots").evaluate_all(
        "all => all.map(path => [path.classList[1], path.getAttribute('d')])"
    )
    return {cell: np.array(re.findall(r"M(\S+) ([^m]+)m", path), dtype=float).reshape(-1, 2) for cell, path in paths}


def centre(element):
    box = element.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(handle, across, down=0):
    handle.scroll_into_view_if_needed()
    (x, y), mouse = centre(handle), handle.page.mouse
    mouse.move(x, y)
    mouse.down()
    mouse.move(x + across, y + down, steps=4)
    mouse.up()


def move_everything(root):
    """Drag each handle, press a key on it, and reset. Each must change what is shown."""
    first = words(root)
    assert root.get_by_role("slider").count() > 0
    for handle in root.get_by_role("slider").all():
        low = int(handle.get_attribute("aria-valuenow")) < int(handle.get_attribute("aria-valuemax")) / 2
        drag(handle, 70 if low else -70, -40)
        dragged = words(root)
        assert dragged != first, handle.get_attribute("aria-label")
        spoken = handle.get_attribute("aria-valuetext")
        root.page.keyboard.press("ArrowLeft" if low else "ArrowRight")
        assert handle.get_attribute("aria-valuetext") != spoken
        root.get_by_role("button", name="Reset").click()
        assert words(root) == first
