"""Runs referee and its peers in turn on the same work, and prints the ratios.

Exits with 1 if a target is missed, and with 2 if a side gave a wrong verdict or could not run.
"""

from __future__ import annotations

import argparse
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

import report
from bench import Bench
from inputs import Inputs
from measure import Invalid, metering, words
from rows import ROWS


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="scripts/bench", description=__doc__, allow_abbrev=False
    )
    add = parser.add_argument
    add("rows", nargs="*", metavar="ROW", help=f"by default all: {', '.join(ROWS)}")
    add("--referee", type=Path, metavar="PATH", help="by default a new release build")
    add("--scale", type=float, default=1, metavar="F", help="a fraction of the sizes")
    add("--keep", type=Path, metavar="DIR", help="work in this new folder, and keep it")
    add("--inputs-only", action="store_true", help="print referee's commands and stop")
    options = parser.parse_args()
    if unknown := [row for row in options.rows if row not in ROWS]:
        parser.error(f"there is no row {unknown[0]}; choose from {', '.join(ROWS)}")
    if not (options.referee and options.referee.is_file()):
        parser.error("--referee must name a file")
    if not 0 < options.scale <= 1:
        parser.error("--scale must be above 0 and at most 1")
    if options.inputs_only and not options.keep:
        parser.error("--inputs-only needs --keep")
    if options.keep and (options.keep.is_file() or any(options.keep.glob("*"))):
        parser.error("--keep must name a new or empty folder")
    return options


def compare(inputs: Inputs, rows: list[str]) -> int:
    missed = False
    with metering() as meter:
        print(report.preamble(inputs, meter), flush=True)
        bench = Bench(inputs, meter)
        for row in rows:
            for line in ROWS[row].measure(bench):
                print(line, flush=True)
                missed |= line.met is False
    return int(missed)


def main() -> int:
    options = parse_options()
    rows = list(dict.fromkeys(options.rows or ROWS))
    with ExitStack() as stack:
        folder = options.keep or Path(
            stack.enter_context(tempfile.TemporaryDirectory(prefix="referee-bench-"))
        )
        inputs = Inputs(folder.resolve(), options.referee.resolve(), options.scale)
        if not options.inputs_only:
            return compare(inputs, rows)
        for row in rows:
            print(f"# {row}", *map(words, ROWS[row].commands(inputs)), sep="\n")
    return 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (Invalid, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)
