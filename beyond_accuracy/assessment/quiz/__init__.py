"""Write a quiz as moodle.xml for Moodle, and as qti.zip for Canvas.

Each question is a pool of variants with different numbers, and each student is given one of them. The same seed always
gives the same files.
"""

import argparse

from beyond_accuracy import folder
from beyond_accuracy.assessment.arguments import add_common, count_up_to, secret_for
from beyond_accuracy.assessment.question import MOST_VARIANTS
from beyond_accuracy.assessment.quiz.formats import moodle_xml, qti_zip
from beyond_accuracy.assessment.quiz.pools import deal


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_common(parser)
    parser.add_argument(
        "--variants",
        metavar="N",
        type=count_up_to(MOST_VARIANTS),
        default=10,
        help=f"how many to make of each question, up to {MOST_VARIANTS} (default: %(default)s)",
    )


def run(arguments: argparse.Namespace) -> None:
    target = arguments.folder
    folder.check_writable(target)
    quiz = deal(arguments.lessons, secret_for("quiz", arguments.seed), arguments.variants)
    folder.write(target, {"moodle.xml": moodle_xml(quiz), "qti.zip": qti_zip(quiz)}, record=".built-quiz.json")
    print(f'Wrote "{quiz.title}". Questions: {len(quiz.pools)}. Variants of each: {arguments.variants}.')
    print(f"Moodle: import {target / 'moodle.xml'} into a question bank, in Moodle XML format.")
    print("        Then add to your quiz one random question from each category whose name starts with Question.")
    print(f"Canvas: import {target / 'qti.zip'} as course content, of the type QTI .zip file.")
    print("Both files hold the answers, so keep them from students.")
