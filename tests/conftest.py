import os
import shutil

import matplotlib
import matplotlib.pyplot as plt
import pytest
from hypothesis import settings

import browser as driver
from beyond_accuracy.site import libraries

matplotlib.use("agg")
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=120)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_cmdline_main(config):
    """Share a run of the whole suite among the cores. A notebook's cells must stay together, hence by file."""
    whole = config.args_source == config.ArgsSource.TESTPATHS and config.option.markexpr == "not browser"
    unset = config.getoption("numprocesses", 0) is None and not hasattr(config, "workerinput")
    if whole and unset and not (config.option.keyword or config.option.usepdb):
        config.option.numprocesses, config.option.maxprocesses, config.option.dist = "auto", 4, "loadfile"
    return (yield)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Browser tests are slow, so all but one wait for `-m browser`."""
    for item in items:
        if "browser" in getattr(item, "fixturenames", ()) and not item.get_closest_marker("everyday"):
            item.add_marker("browser")


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")


@pytest.fixture(scope="session")
def browser():
    if driver.CHROMIUM is None:
        reason = "Chromium is not on the path. On Debian: apt-get install chromium"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    with driver.chromium() as running:
        yield running


@pytest.fixture(scope="session")
def lab(browser, tmp_path_factory):
    with driver.jupyterlab(browser, tmp_path_factory.mktemp("lab")) as running:
        yield running


@pytest.fixture(scope="session")
def npm():
    if shutil.which("npm") is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("npm is not on the path. On Debian: apt-get install npm")


@pytest.fixture(scope="session")
def axe(npm):
    return libraries.from_npm("axe-core", "4.14.1", ["axe.min.js"])["axe.min.js"].decode()
