"""The web edition: a lesson's download size, and how long a verdict takes against Python's own start."""

import gzip
import statistics
import tempfile
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import Browser, Response

from beyond_accuracy.lessons import lessons
from beyond_accuracy.site import libraries
from beyond_accuracy.site.build import build
from browser import chromium, serving
from speed import size_row, time_row

ROUNDS = 5
BARE_WORKER = """onmessage = async ({data: pyodide}) => {
    try {
        const [{loadPyodide}, {default: createPyodideModule}] = await Promise.all([
            import(`${pyodide}/pyodide.mjs.js`), import(`${pyodide}/pyodide.asm.mjs.js`)]);
        const python = await loadPyodide({indexURL: `${pyodide}/`, createPyodideModule});
        postMessage(python.runPython('1 + 1'));
    } catch (error) {
        reportError(error);
    }
}"""
BARE = """pyodide => new Promise((done, fail) => {
    const start = performance.now(), worker = new Worker('bare.js', {type: 'module'});
    worker.onmessage = () => done(performance.now() - start);
    worker.onerror = event => fail(new Error(event.message));
    worker.postMessage(pyodide);
})"""
# Sets the answer with no input event, which would give Python a head start.
VERDICT = """([name, answer]) => new Promise((done, fail) => {
    const box = document.querySelector(`[data-exercise$="/${name}"]`), verdict = box.querySelector('.verdict');
    const check = box.querySelector('.check'), start = performance.now();
    box.querySelector('textarea').value = answer;
    new MutationObserver((_, watching) => {
        if (check.ariaDisabled === 'true') return;
        watching.disconnect();
        if (!verdict.textContent.includes('Right.')) fail(new Error(verdict.textContent));
        requestAnimationFrame(() => setTimeout(() => done(performance.now() - start)));
    }).observe(verdict, {childList: true});
    check.click();
})"""
LESSON = "03_precision_and_recall"
EXERCISE = "my_precision"
ANSWER = "def my_precision(tp, fp, fn, tn):\n    return tp / (tp + fp) if tp + fp else float('nan')"


def measure() -> Iterator[str]:
    with tempfile.TemporaryDirectory() as folder, serving(Path(folder)) as top, chromium() as browser:
        build(Path(folder), offline=True)
        (Path(folder) / "bare.js").write_text(BARE_WORKER)
        size, name = max((_kilobytes(browser, f"{top}{path.stem}.html"), path.stem) for path in lessons())
        yield size_row(f"Web edition: the heaviest lesson ({int(name[:2])}), before Python", size, "kB")
        verdict_times = []
        bare_times = []
        for _ in range(ROUNDS):
            verdict_times.append(_first_verdict(browser, top))
            bare_times.append(_bare_start(browser, top))
    first = statistics.median(verdict_times) / 1000
    bare = statistics.median(bare_times) / 1000
    yield time_row("Web edition: the first verdict on an answer", first, "A bare start of Pyodide", bare)


def _kilobytes(browser: Browser, address: str) -> float:
    replies: list[Response] = []
    with browser.new_context() as context:
        context.on("response", lambda reply: replies.append(reply))
        context.new_page().goto(address, wait_until="networkidle")
        return sum(len(gzip.compress(reply.body(), 6)) for reply in replies) / 1000


def _bare_start(browser: Browser, top: str) -> float:
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(f"{top}data.html")
        return page.evaluate(BARE, libraries.addresses(top, offline=True)["pyodide"])


def _first_verdict(browser: Browser, top: str) -> float:
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(f"{top}{LESSON}.html", wait_until="networkidle")
        return page.evaluate(VERDICT, [EXERCISE, ANSWER])
