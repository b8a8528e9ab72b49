"""Unity batches and a precompiled header against plain sources: processor time to build and to rebuild."""
import argparse
from pathlib import Path

from contest import cost_of, output_of, print_table
from scale import EDIT
from studio import write_project

WAYS = {"plain": ("1", "OFF"), "precompiled header": ("1", "ON"), "batches of 8": ("8", "OFF")}


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--batching-lines", type=int, default=4000, help="the size of the generated game")


def measure(options: argparse.Namespace, folder: Path, config: str, way: str) -> tuple[float, float]:
    project = write_project(folder / "scripts", options.batching_lines)
    generate = [options.migoi, "generate", project.folder, "-o", folder / "cpp"]
    build = ["cmake", "--build", str(folder / "build"), "--parallel", "1"]
    output_of(generate)
    output_of(["cmake", "-S", folder / "cpp", "-B", folder / "build", "-G", "Ninja", "-DCMAKE_CXX_COMPILER_LAUNCHER=",
               f"-DMIGOI_CONFIG={config}", f"-DMIGOI_UNITY={WAYS[way][0]}", f"-DMIGOI_PCH={WAYS[way][1]}"])
    whole = cost_of(build).seconds
    edit = project.edits[EDIT]
    (project.folder / edit.path).write_text(edit.applied(project.folder))
    output_of(generate)
    return whole, cost_of(build).seconds


def run(options: argparse.Namespace) -> None:
    rows = [["Configuration", "Way", "Build", "Ratio", "Rebuild", "Ratio"]]
    for config in ("debug", "final"):
        costs = {way: measure(options, options.scratch / f"batching-{config}-{number}", config, way)
                 for number, way in enumerate(WAYS)}
        for way, seconds in costs.items():
            cells = [(f"{own:.1f} s", f"{own / plain:.2f}") for own, plain in zip(seconds, costs["plain"])]
            rows.append([config, way, *cells[0], *cells[1]])
    print_table(rows)
