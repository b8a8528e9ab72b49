#!/usr/bin/env python3
"""Checks our own small patterns, each of which shows one rule of BulletML.

libbulletml runs those in `rules/` as they are. It cannot run those in `extensions/`, so each `NAME.xml` there has a
`NAME.twin.xml` that says the same in a way that it can. A comment `<!-- frames: N -->` sets the length of a run.
"""
import argparse
import re
import sys
from functools import partial
from pathlib import Path

from oracle import HERE, Case, back_end_difference, count_failures, trace_difference


def case_of(pattern: Path, twin: Path | None) -> Case:
    """The rank is one that float would spoil."""
    frames = re.findall(rb"<!-- frames: (\d+) -->", pattern.read_bytes())
    return Case(pattern, twin, moving_emitter=True, frames=int(frames[0]) if frames else 80, rank=0.7, rand=0.25)


def find_cases() -> list[Case]:
    rules = sorted(HERE.glob("rules/*.xml")) + sorted(HERE.parents[1].glob("examples/*.xml"))
    extensions = sorted(path for path in HERE.glob("extensions/*.xml") if not path.name.endswith(".twin.xml"))
    return ([case_of(path, None) for path in rules] +
            [case_of(path, path.with_suffix(".twin.xml")) for path in extensions])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("migoi", type=Path)
    against = parser.add_mutually_exclusive_group(required=True)
    against.add_argument("--oracle", type=Path, help="compare the interpreter with this build of trace.cpp")
    against.add_argument("--native", action="store_true", help="compare the two back ends")
    arguments = parser.parse_args()
    if arguments.native:
        what, check = "The same on both back ends", partial(back_end_difference, arguments.migoi)
    else:
        what, check = "The same as libbulletml", partial(trace_difference, arguments.migoi, arguments.oracle)
    return 1 if count_failures(what, check, find_cases(), None) else 0


if __name__ == "__main__":
    sys.exit(main())
