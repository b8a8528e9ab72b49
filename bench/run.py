#!/usr/bin/env python3
"""Runs the benchmarks. A benchmark is a module with `add_options` and `run`, listed in BENCHMARKS."""
import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

import batching
import bodies
import bullets
import calls
import fibers
import growth
import instructions
import profiler
import scale
import scene
import speed
import state

QUICK = {
    "speed": speed,
    "scene": scene,
    "state": state,
    "calls": calls,
    "fibers": fibers,
    "bodies": bodies,
    "bullets": bullets,
}
BENCHMARKS = {**QUICK, "instructions": instructions, "profiler": profiler, "scale": scale, "growth": growth,
              "batching": batching}
ROOT = Path(__file__).resolve().parents[1]


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description="Runs the benchmarks.")
    parser.add_argument("names", nargs="*", metavar="BENCHMARK",
                        help=f"some of: {' '.join(BENCHMARKS)}; by default {' '.join(QUICK)}")
    parser.add_argument("--migoi", type=Path, default=ROOT / "build/release/bin/migoi", help="the tool to measure")
    parser.add_argument("--runs", type=int, default=5, help="how often each contender runs; its best time counts")
    parser.add_argument("--built", action="store_true", help="do not build the helpers that lie beside the tool")
    for name, benchmark in BENCHMARKS.items():
        benchmark.add_options(parser.add_argument_group(name, benchmark.__doc__))
    options = parser.parse_args()
    if unknown := set(options.names) - set(BENCHMARKS):
        parser.error(f"there is no benchmark {min(unknown)}")
    if options.runs < 1:
        parser.error("--runs must be at least 1")
    return options


def main() -> None:
    options = parse_options()
    with TemporaryDirectory() as scratch:
        options.scratch = Path(scratch)
        for name in options.names or QUICK:
            BENCHMARKS[name].run(options)


if __name__ == "__main__":
    main()
