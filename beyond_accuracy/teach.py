"""The `beyond-accuracy-teach` command: a teacher's tools."""

import argparse
import sys
from collections.abc import Sequence

from beyond_accuracy.assessment import exam, homework, quiz
from beyond_accuracy.folder import BuildError
from beyond_accuracy.site import build

TOOLS = {
    "site": (build, "build the web edition and the lectures"),
    "quiz": (quiz, "write a quiz for Moodle and for Canvas"),
    "exam": (exam, "write exam papers to print, and their keys"),
    "homework": (homework, "write an assignment for nbgrader"),
}


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="beyond-accuracy-teach", description="A teacher's tools for the course.")
    tools = parser.add_subparsers(title="tools", required=True)
    for name, (module, summary) in TOOLS.items():
        tool = tools.add_parser(name, help=summary, description=module.__doc__)
        module.add_arguments(tool)
        tool.set_defaults(run=module.run)
    chosen = parser.parse_args(arguments)
    try:
        chosen.run(chosen)
    except BuildError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        print("\nStopped. It is safe to run this again.", file=sys.stderr)
        sys.exit(130)


if __name__ == "__main__":
    main()
