"""start.py, run in a copy of the course: real virtual environments, stand-ins for what goes into them."""

import ast
import json
import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

START = Path(__file__).resolve().parents[2] / "start.py"
posix_only = pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals or links")

# Plays pip, JupyterLab and pytest: records the call, then does what the test asked of that program.
STAND_IN = """
import json, os, signal, sys, time

call = dict(program=__package__, args=sys.argv[1:], cwd=os.getcwd(), prefix=sys.prefix)
for name in "PATH", "JUPYTER_PATH", "PYTHONPATH", "PIP_TARGET":
    call[name] = os.environ.get(name)
with open(os.environ["CALLS"], "a") as log:
    print(json.dumps(call), file=log)
exec(os.environ.get("ACT_" + __package__.upper(), ""))
"""

LABAPP = """
import sys

def main(arguments=sys.argv[1:]):
    sys.argv[1:] = arguments
    import jupyterlab.__main__
"""

# Runs start.py unchanged, but fills each new environment with the stand-ins: ensurepip takes seconds.
DRIVER = """
import os, pathlib, runpy, signal, subprocess, sys

def call(command, real_call=subprocess.call, **options):
    if "venv" not in command:
        return real_call(command, **options)
    result = real_call([*command, "--without-pip"], **options)
    site = next(pathlib.Path(command[-1]).rglob("site-packages"))
    for module in "pip", "pytest", "jupyterlab", "ipykernel":
        (site / module).mkdir()
        (site / module / "__main__.py").write_text(os.environ["STAND_IN"])
    (site / "jupyterlab" / "labapp.py").write_text(os.environ["LABAPP"])
    return result

subprocess.call = call
signal.signal(signal.SIGINT, signal.default_int_handler)
exec(os.environ.get("BEFORE", ""))
del sys.argv[0]
runpy.run_path(sys.argv[0], run_name="__main__")
"""
CTRL_C = "os.killpg(0, signal.SIGINT); time.sleep(10)"
PAUSE = "print('paused', flush=True); sys.stdin.read()"
# As a kernel does: the same Python and variables, in the lessons' folder.
IMPORT_AS_A_LESSON = """
import subprocess
sys.exit(subprocess.call([sys.executable, "-c", "import helpers, beyond_accuracy"]))
"""


class Course:
    def __init__(self, folder):
        self.folder = folder
        self.root = folder / "my course é"
        for name in "tests", "notebooks", "helpers", "beyond_accuracy":
            (self.root / name).mkdir(parents=True)
        shutil.copy(START, self.root)
        # The real command, without the package's __init__.py, which needs the libraries.
        for path in START.with_name("beyond_accuracy").glob("[a-z]*.*"):
            shutil.copy(path, self.root / "beyond_accuracy")
        (self.root / "notebooks" / "00_start_here.ipynb").write_text("lesson 0")
        for name in "requirements.txt", "tests/requirements.txt", "pyproject.toml":
            (self.root / name).touch()

    @property
    def venv(self):
        return self.root / ".venv"

    @property
    def pth(self):
        return next(self.venv.rglob("site-packages")) / "_beyond_accuracy.pth"

    def invocation(self, arguments, variables):
        return {
            "args": [sys.executable, "-c", DRIVER, self.root / "start.py", *arguments],
            "cwd": self.folder,
            "env": {**os.environ, "STAND_IN": STAND_IN, "LABAPP": LABAPP, **variables},
            "errors": "replace",
            "start_new_session": True,  # keeps a test's Ctrl-C from reaching pytest
        }

    @contextmanager
    def paused_in(self, program):
        """Hold a start inside `program` for the length of the block, then let it finish."""
        invocation = self.invocation([], {"CALLS": os.devnull, f"ACT_{program.upper()}": PAUSE})
        with subprocess.Popen(**invocation, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
            assert "paused\n" in process.stdout
            yield process
            process.communicate(timeout=60)

    def start(self, *arguments, **variables):
        """Run start.py from another folder; the result also lists the programs that it called."""
        log = self.folder / "calls"
        log.write_text("")
        invocation = self.invocation(arguments, {"CALLS": str(log), **variables})
        result = subprocess.run(**invocation, capture_output=True, timeout=60)
        result.calls = [json.loads(line) for line in log.read_text().splitlines()]
        result.programs = [call["program"] for call in result.calls]
        assert "Traceback" not in result.stderr
        return result

    def leave_a_trace(self):
        """Return a file that lasts exactly as long as the present environment."""
        trace = next(self.venv.rglob("site-packages")) / "trace.py"
        trace.touch()
        return trace


@pytest.fixture
def course(tmp_path):
    return Course(tmp_path.resolve())


@pytest.fixture
def installed(course):
    assert course.start().returncode == 0
    return course


def test_first_start_installs_from_the_course_folder_and_opens_lesson_0_in_a_copy(course):
    pip, lab = course.start("--port", "9999").calls
    assert pip["args"][-1] == "--requirement=requirements.txt"
    assert pip["cwd"] == str(course.root)
    assert pip["prefix"] == lab["prefix"] == str(course.venv)
    # The whole list, so that no option can switch the token off unnoticed.
    assert lab["args"] == [
        f"--ServerApp.root_dir={course.root / 'my-work'}",
        "--LabApp.default_url=/lab/tree/00_start_here.ipynb",
        "--port",
        "9999",
    ]
    assert (course.root / "my-work" / "00_start_here.ipynb").read_text() == "lesson 0"


def test_each_start_updates_the_copy_and_keeps_the_work(installed):
    (installed.root / "my-work" / "00_start_here.ipynb").write_text("mine")
    (installed.root / "notebooks" / "01_new.ipynb").write_text("lesson 1")
    installed.start()
    assert [path.read_text() for path in sorted(installed.root.glob("my-work/*.ipynb"))] == ["mine", "lesson 1"]


def test_edit_opens_the_source_and_makes_no_copy(course):
    _, lab = course.start("edit", "--port", "9999").calls
    assert lab["args"] == [
        f"--ServerApp.root_dir={course.root}",
        "--LabApp.default_url=/lab/tree/notebooks/00_start_here.ipynb",
        "--port",
        "9999",
    ]
    assert not (course.root / "my-work").exists()


def test_the_users_settings_cannot_lead_out_of_the_venv(course):
    pip, lab = course.start(JUPYTER_PATH="theirs", PYTHONPATH="theirs", PIP_TARGET="theirs").calls
    *first, last = lab["JUPYTER_PATH"].split(os.pathsep)
    assert (set(first), last) == ({str(course.venv / "share/jupyter")}, "theirs")
    assert lab["PATH"].startswith(str(course.venv))
    assert lab["PYTHONPATH"] == str(course.root)
    assert pip["PIP_TARGET"] is None


def test_teach_sets_up_and_runs_the_teachers_command_where_it_was_typed(course):
    (course.root / "beyond_accuracy" / "teach.py").write_text(STAND_IN)
    pip, teach = course.start("teach", "site", "my site").calls
    assert pip["args"][-1] == "--requirement=requirements.txt"
    assert (teach["args"], teach["cwd"], teach["prefix"]) == (["site", "my site"], str(course.folder), str(course.venv))


def test_test_adds_its_requirements_and_returns_pytests_exit_code(installed):
    result = installed.start("test", "-k", "a or b", ACT_PYTEST="sys.exit(5)")
    pip, tests = result.calls
    assert pip["args"][-1] == "--requirement=tests/requirements.txt"
    assert (tests["args"], tests["cwd"]) == (["-k", "a or b"], str(installed.root))
    assert result.returncode == 5


def test_later_starts_install_nothing(course):
    course.start("test")
    assert course.start().programs == ["jupyterlab"]
    assert course.start("test").programs == ["pytest"]


@pytest.mark.parametrize(
    "name",
    ["requirements.txt", "tests/requirements.txt", "pyproject.toml", "beyond_accuracy/labextension/static/lessons.js"],
)
def test_a_changed_file_installs_again_into_the_same_venv(course, name):
    course.start("test")
    trace = course.leave_a_trace()
    (course.root / name).parent.mkdir(parents=True, exist_ok=True)
    (course.root / name).write_text("# changed")
    assert course.start("test").programs == ["pip", "pytest"]
    assert trace.exists()


@pytest.mark.parametrize(
    ("complaint", "advice"),
    [
        ("NewConnectionError\nNo matching distribution found", "could not reach"),
        ("No matching distribution found", "not available for this Python"),
        ("[Errno 28] No space left on device", "disk is full"),
        ("something new", "reason above"),
    ],
)
def test_a_failed_install_names_its_cause_and_is_tried_again(course, complaint, advice):
    result = course.start(ACT_PIP=f"sys.exit({complaint!r})")
    assert (result.returncode, result.programs) == (1, ["pip"])
    assert complaint in result.stderr
    assert advice in result.stderr
    assert course.start().programs == ["pip", "jupyterlab"]


def test_failing_to_add_the_test_tools_leaves_the_course_usable_offline(installed):
    installed.start("test", ACT_PIP="sys.exit(1)")
    assert installed.start().programs == ["jupyterlab"]


@posix_only
@pytest.mark.parametrize("blow", [CTRL_C, "os.killpg(0, 9)", "os.kill(os.getpid(), 9)"])
def test_an_interrupted_install_is_not_trusted(installed, blow):
    trace = installed.leave_a_trace()
    result = installed.start("test", ACT_PIP=f"signal.signal(signal.SIGINT, signal.SIG_DFL); {blow}")
    assert result.returncode != 0
    assert installed.start().programs == ["pip", "jupyterlab"]
    assert not trace.exists()


@pytest.mark.parametrize("lost", ["Scripts" if os.name == "nt" else "bin", "pip", "jupyterlab"])
def test_a_broken_venv_is_rebuilt(installed, lost):
    shutil.rmtree(next(installed.venv.rglob(lost)))
    assert installed.start().programs == ["pip", "jupyterlab"]


def test_a_moved_venv_is_rebuilt(installed):
    installed.leave_a_trace()
    installed.root = installed.root.rename(installed.folder / "elsewhere")
    assert installed.start().programs == ["pip", "jupyterlab"]
    assert not list(installed.venv.rglob("trace.py"))


def test_an_empty_stamp_marks_an_install_that_never_finished(installed):
    trace = installed.leave_a_trace()
    (installed.venv / "course-stamp.txt").write_text("")
    assert installed.start().programs == ["pip", "jupyterlab"]
    assert not trace.exists()


def test_a_venv_that_got_no_further_than_its_folders_is_finished(course):
    (course.venv / "include").mkdir(parents=True)
    assert course.start().programs == ["pip", "jupyterlab"]


def test_a_working_venv_that_the_user_made_is_kept(installed):
    (installed.venv / "course-stamp.txt").unlink()
    trace = installed.leave_a_trace()
    assert installed.start(ACT_PIP="sys.exit(1)").returncode == 1
    assert installed.start().programs == ["pip", "jupyterlab"]
    assert trace.exists()


@pytest.mark.parametrize("name", [".venv", ".venv/notes/thesis.txt"])
def test_what_is_not_a_venv_is_never_deleted(course, name):
    precious = course.root / name
    precious.parent.mkdir(parents=True, exist_ok=True)
    precious.write_text("mine")
    assert "not a virtual environment" in course.start().stderr
    assert precious.read_text() == "mine"


@posix_only
def test_a_linked_venv_is_never_emptied(installed):
    shutil.rmtree(installed.venv / "bin")
    installed.venv.symlink_to(installed.venv.rename(installed.folder / "shared"))
    trace = installed.leave_a_trace()
    assert "Nothing was deleted" in installed.start().stderr
    assert trace.exists()


@posix_only
def test_ctrl_c_lets_jupyterlab_shut_down_its_own_way(installed):
    shut_down = "signal.signal(signal.SIGINT, lambda *_: (time.sleep(0.4), sys.exit(7)))"
    assert installed.start(ACT_JUPYTERLAB=f"{shut_down}; {CTRL_C}").returncode == 7


@posix_only
def test_ctrl_c_while_jupyterlab_loads_is_quiet(installed):
    result = installed.start(ACT_JUPYTERLAB=CTRL_C)
    assert (result.returncode, result.stderr) == (130, "\nStopped. It is safe to run this again.\n")


def test_a_second_start_leaves_the_first_ones_install_alone(course):
    with course.paused_in("pip") as first:
        trace = course.leave_a_trace()
        second = course.start()
        assert trace.exists()
    assert (second.returncode, second.programs) == (1, [])
    assert "Another start.py is setting up" in second.stderr
    assert first.returncode == 0
    assert course.start().programs == ["jupyterlab"]


def test_a_killed_start_leaves_no_lock(course):
    with course.paused_in("pip") as first:
        first.kill()
    assert course.start().programs == ["pip", "jupyterlab"]


def test_a_running_jupyterlab_holds_no_lock(course):
    with course.paused_in("jupyterlab"):
        assert course.start("test").programs == ["pip", "pytest"]


def test_lessons_find_the_packages_without_a_pth_file(installed):
    assert not installed.pth.exists()
    assert installed.start(ACT_JUPYTERLAB=IMPORT_AS_A_LESSON).returncode == 0


def test_a_pth_file_that_python_cannot_decode_is_repaired_without_an_install(installed):
    installed.pth.write_bytes(b"/Jos\x81")  # neither UTF-8 nor Windows-1252
    result = installed.start(ACT_JUPYTERLAB=IMPORT_AS_A_LESSON)
    assert (result.returncode, result.programs) == (0, ["jupyterlab"])


def test_a_new_pth_file_reads_the_same_in_any_locale_and_serves_without_start_py(installed):
    write_pth = f"open({str(installed.pth)!a}, 'wb').write(os.getcwd().encode())"
    python = installed.start("test", ACT_PIP=write_pth, ACT_PYTEST="print(ascii(sys.executable))").stdout
    assert installed.pth.read_bytes().isascii()
    assert subprocess.call([ast.literal_eval(python.splitlines()[-1]), "-I", "-c", "import helpers"]) == 0


def test_a_python_that_is_too_new_is_told_so_before_anything_is_made(course):
    before = set(course.root.iterdir())
    assert "too new" in course.start(BEFORE="sys.version_info = (3, 15, 0)").stderr
    assert set(course.root.iterdir()) == before


def test_a_python_that_is_too_new_still_opens_and_updates_a_working_venv(installed):
    assert installed.start("test", BEFORE="sys.version_info = (3, 15, 0)").programs == ["pip", "pytest"]


def test_an_old_python_is_told_so(course):
    result = course.start(BEFORE="sys.version_info = (3, 10, 13)")
    assert "needs Python 3.11 to 3.14, and this is Python 3.10" in result.stderr
    assert not course.venv.exists()


def test_no_syntax_keeps_python_2_from_reaching_that_message():
    nodes = list(ast.walk(ast.parse(START.read_text("utf-8"))))
    assert not [n for n in nodes if isinstance(n, ast.JoinedStr | ast.AnnAssign | ast.NamedExpr)]
    assert not [n for n in nodes if getattr(n, "annotation", None) or getattr(n, "returns", None)]
    assert START.read_bytes().isascii()


def test_failing_to_make_a_venv_names_the_debian_package_and_is_tried_again(course):
    assert "apt install python3-venv" in course.start(BEFORE="subprocess.call = lambda command: 1").stderr
    assert course.start().programs == ["pip", "jupyterlab"]


def test_a_lock_that_cannot_be_made_is_not_blamed_on_another_start(course):
    (course.root / ".venv-lock").mkdir()
    assert "that you may write to" in course.start().stderr


def test_help_makes_nothing(course):
    assert "python start.py test" in course.start("-h").stdout
    assert not course.venv.exists()


def test_an_incomplete_download_names_the_missing_file(course):
    (course.root / "requirements.txt").unlink()
    assert "requirements.txt is missing" in course.start().stderr
