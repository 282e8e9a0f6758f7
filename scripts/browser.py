"""Headless Chromium, with real JupyterLab or a static host, for the tests, the benchmark and the screenshot."""

import json
import os
import re
import secrets
import shutil
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Locator, Page, sync_playwright

from beyond_accuracy.lessons import NOTEBOOKS

# The headless shell comes first: it has no toolbar or tabs to draw, so a new page takes a third of the time.
CHROMIUM = shutil.which("chromium-headless-shell") or shutil.which("chromium") or shutil.which("chromium-browser")
QUIET = ["--disable-gpu", "--no-first-run", "--disable-background-networking", "--disable-component-update"]
SETTINGS = {
    # Keep every cell in the page, on screen or not, and never write a notebook back.
    "notebook-extension/tracker": {"windowingMode": "none"},
    "docmanager-extension/plugin": {"autosave": False},
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "apputils-extension/themes": {"adaptive-theme": True},
}
NOTEBOOK = "window.jupyterapp.shell.currentWidget"
OPEN_NOTEBOOK = """async path => {
    const notebook = await window.jupyterapp.commands.execute('docmanager:open', {path});
    await notebook.context.ready;
}"""
CLOSE_NOTEBOOKS = """async () => {
    for (const notebook of [...window.jupyterapp.shell.widgets('main')].filter(tab => tab.sessionContext)) {
        await notebook.sessionContext.shutdown();
        notebook.dispose();
    }
    // A kernel that has crashed leaves a dialog, which would block the next notebook.
    document.querySelector('.jp-Dialog-button')?.click();
}"""


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)


class _QuietFiles(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *arguments: Any) -> None:
        pass


@contextmanager
def serving(folder: Path) -> Iterator[str]:
    """The address of a folder, on a plain static server that only this machine can reach."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_QuietFiles, directory=str(folder))) as server:
        threading.Thread(target=server.serve_forever).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


def _when_ready(page: Page) -> None:
    """Wait for the notebook's kernel, and hide the file browser."""
    kernel = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
    page.wait_for_function(f"{kernel}?.status === 'idle'", polling=100)
    page.evaluate("window.jupyterapp.shell.collapseLeft()")


@dataclass
class Window:
    """A page of JupyterLab that shows one notebook after another, which is far quicker than loading it again."""

    page: Page

    @contextmanager
    def open(self, name: str, width: int = 1280, height: int = 900) -> Iterator[Page]:
        """A notebook with a fresh kernel. Its unsaved changes are discarded at the end."""
        self.page.set_viewport_size({"width": width, "height": height})
        try:
            self.page.evaluate(OPEN_NOTEBOOK, name)
            _when_ready(self.page)
            yield self.page
        finally:
            self.page.evaluate(CLOSE_NOTEBOOKS)


@dataclass
class Lab:
    """A running server, whose root holds a copy of the lessons."""

    browser: Browser
    root: Path
    url: str
    token: str
    environment: dict[str, str]

    @contextmanager
    def window(self) -> Iterator[Window]:
        """With no notebook open yet."""
        with self._page("") as page:
            page.wait_for_function("window.jupyterapp?.shell.currentWidget", polling=100)
            page.evaluate("window.jupyterapp.restored.then(() => null)")
            yield Window(page)

    @contextmanager
    def open(self, name: str, width: int = 1280, height: int = 900, **options: Any) -> Iterator[Page]:
        """A notebook in a window of its own, with a fresh kernel."""
        with self._page(f"/tree/{name}", viewport={"width": width, "height": height}, **options) as page:
            _when_ready(page)
            yield page
            page.evaluate(f"{NOTEBOOK}.sessionContext.shutdown()")

    @contextmanager
    def _page(self, path: str, **options: Any) -> Iterator[Page]:
        with self.browser.new_page(**options) as page:
            page.set_default_timeout(90_000)
            page.goto(f"{self.url}lab/workspaces/{secrets.token_hex(4)}{path}?token={self.token}")
            yield page


def when_listening(server: subprocess.Popen[bytes], log: Path, runtime: Path) -> dict[str, Any]:
    """Wait until a Jupyter server takes connections, and return its record of itself: url, token and root_dir."""
    deadline = time.monotonic() + 90
    while server.poll() is None and time.monotonic() < deadline:
        # It announces its address, then writes the record, and opens the port last.
        if announced := re.search(r"http://127\.0\.0\.1:(\d+)/", log.read_text()):
            with suppress(ConnectionRefusedError), socket.create_connection(("127.0.0.1", int(announced[1]))):
                return json.loads(next(runtime.glob("jpserver-*.json")).read_text())
        time.sleep(0.1)
    raise RuntimeError(f"JupyterLab did not start:\n{log.read_text()}")


@contextmanager
def jupyterlab(browser: Browser, folder: Path) -> Iterator[Lab]:
    """Given the same folder again, it finds the lessons as they were saved."""
    root = folder / "lessons"
    if not root.exists():
        shutil.copytree(NOTEBOOKS, root)
    for name, settings in SETTINGS.items():
        file = folder / "config" / "lab" / "user-settings" / "@jupyterlab" / f"{name}.jupyterlab-settings"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(settings))
    token = secrets.token_hex(16)
    environment = os.environ | {"JUPYTER_TOKEN": token, "IPYTHONDIR": str(folder / "ipython")}
    environment |= {f"JUPYTER_{kind.upper()}_DIR": str(folder / kind) for kind in ("config", "data", "runtime")}
    command = [sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=0"]
    command += ["--expose-app-in-browser", "--LabApp.extension_manager=readonly"]
    log = folder / "server.log"
    with log.open("w") as output:
        server = subprocess.Popen(command, cwd=root, env=environment, stdout=output, stderr=output)
    try:
        url = when_listening(server, log, folder / "runtime")["url"]
        yield Lab(browser, root, url, token, environment)
    finally:
        server.terminate()
        server.wait()


def run_all(page: Page) -> None:
    page.evaluate("window.jupyterapp.commands.execute('notebook:run-all-cells').then(() => null)")


def cell_with(page: Page, text: str) -> Locator:
    """The first code cell whose source holds `text`, scrolled into view."""
    index = page.evaluate(
        f"text => {NOTEBOOK}.content.widgets.findIndex("
        "cell => cell.model.type === 'code' && cell.model.sharedModel.getSource().includes(text))",
        text,
    )
    cell = page.locator(f'.jp-Cell[data-windowed-list-index="{index}"]')
    cell.scroll_into_view_if_needed()
    return cell
