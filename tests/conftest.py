import os
import subprocess
import sys

import matplotlib
import matplotlib.pyplot as plt
import pytest
from hypothesis import settings

import browser as driver
from beyond_accuracy.site import libraries
from beyond_accuracy.site.build import build
from site_support import program

matplotlib.use("agg")
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=120)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_cmdline_main(config):
    """Share a run of the whole suite among the cores. A notebook's cells must stay together, hence by file."""
    everyday = config.option.markexpr == "not browser and not colab and not nbgrader"
    whole = config.args_source == config.ArgsSource.TESTPATHS and everyday
    unset = config.getoption("numprocesses", 0) is None and not hasattr(config, "workerinput")
    if whole and unset and not (config.option.keyword or config.option.usepdb):
        config.option.numprocesses, config.option.maxprocesses, config.option.dist = "auto", 4, "loadfile"
    return (yield)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Browser tests are slow, so all but one wait for `-m browser`."""
    for item in items:
        if {"browser", "firefox"} & set(getattr(item, "fixturenames", ())) and not item.get_closest_marker("everyday"):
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
    program("npm", "On Debian: apt-get install npm")


@pytest.fixture(scope="session")
def axe(npm):
    return libraries.from_npm("axe-core", "4.14.1", ["axe.min.js"])["axe.min.js"].decode()


@pytest.fixture(scope="session")
def site(npm, tmp_path_factory):
    """Built with --offline."""
    target = tmp_path_factory.mktemp("site") / "a folder"
    build(target, offline=True)
    return target


@pytest.fixture(scope="session")
def served(site):
    """The address of that site, in a subfolder of a static host."""
    with driver.serving(site.parent) as address:
        yield f"{address}a%20folder/"


@pytest.fixture(scope="session")
def default_site(tmp_path_factory):
    """Built by the teacher's command, with neither npm nor git to call on."""
    target = tmp_path_factory.mktemp("default")
    command = [sys.executable, "-m", "beyond_accuracy.teach", "site", target, "--repository", "school/course"]
    subprocess.run(command, env=os.environ | {"PATH": str(target)}, check=True)
    return target
