"""The `beyond-accuracy` command: copy the lessons into a folder of the learner's own, and open them."""

import argparse
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from beyond_accuracy.lessons import NOTEBOOKS, lessons
from beyond_accuracy.originals import uncommitted
from beyond_accuracy.working_copy import Update, update_copy

FIRST_LESSON = "00_start_here.ipynb"


def _prepend(variable: str, folder: Path) -> None:
    existing = os.environ.get(variable)
    os.environ[variable] = f"{folder}{os.pathsep}{existing}" if existing else str(folder)


def launch(folder: Path, options: Sequence[str]) -> None:
    from jupyterlab.labapp import main as jupyterlab

    # JUPYTER_PATH takes priority over any "python3" kernel that the user has registered for another Python.
    # PATH makes `pip` in a terminal mean this environment, which need not have been activated.
    _prepend("JUPYTER_PATH", Path(sys.prefix, "share", "jupyter"))
    _prepend("PATH", Path(sys.executable).parent)
    os.chdir(folder)
    print("Opening JupyterLab. Keep this window open while you work; Ctrl-C here stops it.", flush=True)
    jupyterlab([f"--ServerApp.root_dir={folder}", f"--LabApp.default_url=/lab/tree/{FIRST_LESSON}", *options])


def copy_and_report(folder: Path) -> None:
    if not lessons():
        sys.exit(
            f"The lessons are missing from {NOTEBOOKS}.\n"
            "In a git checkout, run `git checkout HEAD -- notebooks`. Otherwise, download or install the course again."
        )
    try:
        update = update_copy(folder)
    except OSError as error:
        if isinstance(error, FileExistsError | NotADirectoryError):
            cause = f"a file or a broken link is in the way of the folder {error.filename}"
        else:
            cause = f"{error.strerror} ({error.filename2 or error.filename or folder})"
        sys.exit(
            f"Could not copy the lessons into {folder}: {cause}.\n"
            "None of your work was changed. Fix that, and run this again."
        )
    report(folder, update)


def report(folder: Path, update: Update) -> None:
    counts = {"added": len(update.added), "updated": len(update.refreshed)}
    done = [f"{count} {'file' if count == 1 else 'files'} {verb}" for verb, count in counts.items() if count]
    print(f"Your copy of the lessons is in {folder}" + (f" ({', '.join(done)})." if done else "."))
    if update.outdated:
        print("These files may hold your work, so they were kept. The course has another version of each:")
        for name in update.outdated:
            print(f"    {name}")
        print("You can go on with yours. To get the new version too, put old_ before your file's name, and run this")
        print("again. Your answers stay in the renamed file.")
    changed = uncommitted()
    # Only when the command below discards nothing that has not reached the copy.
    if changed and set(changed) <= set(update.received) and not folder.samefile(NOTEBOOKS):
        print(
            f"Your changes in {NOTEBOOKS} have been copied there. Work in the copy from now on.\n"
            "Unless you are editing the course itself, run this in the course's folder, so that `git pull` works:\n"
            "    git checkout HEAD -- notebooks"
        )


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        prog="beyond-accuracy",
        usage="%(prog)s [-h] [--no-launch] [DIR] [-- JupyterLab's options]",
        description="Copy the lessons into DIR, or update them, and open JupyterLab there. Your work is always kept.",
    )
    parser.add_argument("folder", metavar="DIR", nargs="?", default="beyond-accuracy", help="default: %(default)s")
    parser.add_argument("--no-launch", action="store_true", help="only copy")
    # Split by hand: argparse would take the value in `-- --port 9000` for DIR.
    words = list(sys.argv[1:] if arguments is None else arguments)
    split = words.index("--") if "--" in words else len(words)
    chosen = parser.parse_args(words[:split])
    # The Windows prompt leaves `~` as it is.
    folder = Path(os.path.expanduser(chosen.folder)).absolute()
    try:
        copy_and_report(folder)
        if not chosen.no_launch:
            launch(folder, words[split + 1 :])
    except KeyboardInterrupt:
        print("\nStopped. It is safe to run this again.", file=sys.stderr)
        sys.exit(130)


if __name__ == "__main__":
    main()
