"""An AI scene that calls the game heavily: in hand-written C++, through a loaded final module, and interpreted."""
import argparse
from dataclasses import dataclass
from pathlib import Path

from contest import Target, built_helper, native_module, output_of, print_table, print_targets

SCRIPT = Path(__file__).resolve().parent / "scene.migoi"


@dataclass(frozen=True)
class Outcome:
    checksum: int
    whole: float
    script: float


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--scene-population", type=int, default=2000, help="the number of actors and crates")
    parser.add_argument("--scene-frames", type=int, default=300, help="how long the scene runs")


def measure(options: argparse.Namespace) -> dict[str, Outcome]:
    module = native_module(SCRIPT, options)
    sizes = map(str, (options.scene_population, options.scene_frames, options.runs))
    lines = output_of([built_helper("scene", options), SCRIPT, module, *sizes]).splitlines()
    outcomes = {name: Outcome(int(checksum), float(whole), float(script))
                for name, checksum, whole, script in map(str.split, lines)}
    if len({outcome.checksum for outcome in outcomes.values()}) != 1:
        raise SystemExit(f"The contenders played different scenes: {outcomes}")
    return outcomes


def run(options: argparse.Namespace) -> None:
    outcomes = measure(options)
    print(f"Processor time, the least of {options.runs} alternating runs.\n")
    rows = [[name, *(f"{seconds * 1000:.1f}" for seconds in (one.script, one.whole - one.script, one.whole))]
            for name, one in outcomes.items()]
    final = outcomes["final"]
    ratios = [[f"{top} / {bottom}", f"{outcomes[top].script / outcomes[bottom].script:.2f}", "",
               f"{outcomes[top].whole / outcomes[bottom].whole:.2f}"]
              for top, bottom in (("final", "c++"), ("interpreter", "final"))]
    print_table([["Milliseconds", "script", "externs", "whole"], *rows, *ratios])
    print_targets([Target("AI scene, final / c++", final.whole / outcomes["c++"].whole, most=1.2)])
