"""Measure the course's speed, and print a Markdown table. docs/speed.md has the method."""

import argparse

from speed import HEADER, against, arithmetic, kernels, sliders, web

PARTS = {"arithmetic": arithmetic.measure, "kernels": kernels.measure, "sliders": sliders.measure, "web": web.measure}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    choice = parser.add_mutually_exclusive_group()
    choice.add_argument("--only", choices=PARTS, help="measure one part")
    choice.add_argument("--against", metavar="REV", help="time the same work here and at this commit")
    parser.add_argument("--rows", metavar="TEXT", default="", help="with --against, only rows whose name holds this")
    options = parser.parse_args()
    if options.rows and not options.against:
        parser.error("--rows goes with --against")
    if options.against:
        for line in against.table(options.against, options.rows):
            print(line, flush=True)
    else:
        print(HEADER)
        for part in [options.only] if options.only else PARTS:
            for line in PARTS[part]():
                print(line, flush=True)
