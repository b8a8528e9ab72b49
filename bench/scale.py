"""Every stage from scripts to a native library, on a generated game and on one ten times as large."""
import argparse
import os
import shutil
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from contest import Cost, built_helper, cost_of, output_of, print_table
from studio import Project, write_project

MOST_GROWTH = 12 / 10  # Of time and memory, beyond that of the lines.
MOST_RELOAD_SHARE = 0.1
EDIT = "one function"
MEBIBYTE = 1 << 20


@dataclass(frozen=True, order=True)
class Figure:
    value: float
    unit: str


Figures = dict[str, Figure]


def stage_figures(stage: str, cost: Cost) -> Figures:
    return {f"{stage}, time": Figure(cost.seconds, "s"), f"{stage}, peak memory": Figure(cost.bytes / MEBIBYTE, "MiB")}


def in_all(*costs: Cost) -> Cost:
    return Cost(sum(cost.seconds for cost in costs), max(cost.bytes for cost in costs))


class Pipeline:
    """The stages, for one project."""

    def __init__(self, lines: int, helper: Path, options: argparse.Namespace) -> None:
        self.folder: Path = options.scratch / f"scale{lines}"
        self.project = write_project(self.folder / "game", lines)
        self.options = options
        self.helper = helper

    def tool(self, command: str, *arguments: str | Path) -> Cost:
        return cost_of([self.options.migoi, command, self.project.folder, *arguments])

    def check(self) -> Figures:
        return stage_figures("Check", self.tool("check"))

    def first_frame(self) -> Figures:
        return stage_figures("First interpreted frame", self.tool("run", "--frames", "1"))

    def generate(self) -> Figures:
        shutil.rmtree(self.folder / "fresh", ignore_errors=True)
        return stage_figures("Generate", self.tool("generate", "-o", self.folder / "fresh"))

    def bytecode(self) -> Figures:
        size = int(output_of([self.helper, "bytecode", self.project.folder]))
        return {"Memory saved by shipping no bytecode": Figure(size / MEBIBYTE, "MiB")}

    def reload(self) -> Figures:
        arguments: list[Path] = []
        for number, edit in enumerate(self.project.edits.values()):
            arguments += [self.project.folder / edit.path, self.folder / f"edit{number}"]
            arguments[-1].write_text(edit.applied(self.project.folder))
        # The first edit has a process to itself, for its peak memory.
        alone, others = (cost_of([self.helper, "reload", self.project.folder, *pairs])
                         for pairs in (arguments[:2], arguments[2:]))
        compile_seconds, *reloads = map(float, alone.output.split() + others.output.split()[1:])
        return {"Full compile, time": Figure(compile_seconds, "s"),
                **{f"Reload {name}, time": Figure(seconds, "s") for name, seconds in zip(self.project.edits, reloads)},
                f"Reload {EDIT}, peak memory": Figure(alone.bytes / MEBIBYTE, "MiB")}

    def make(self, config: str) -> Cost:
        """Generates and builds, without a compiler cache."""
        source, binary = self.folder / "cpp", self.folder / config
        self.tool("generate", "-o", source)
        configure = cost_of(["cmake", "-S", source, "-B", binary, "-G", "Ninja", f"-DMIGOI_CONFIG={config}",
                             "-DCMAKE_CXX_COMPILER_LAUNCHER="])
        return in_all(configure, cost_of(["cmake", "--build", binary, "--parallel", str(self.options.jobs)]))

    def build(self, config: str) -> Figures:
        cost = self.make(config)
        size = next((self.folder / config).rglob("game.so")).stat().st_size
        return {**stage_figures(f"Build {config}", cost), f"Library, {config}": Figure(size / MEBIBYTE, "MiB")}

    def rebuild(self) -> Figures:
        """From the edit to the new debug library."""
        if not (self.folder / "debug").exists():
            self.make("debug")
        edit = self.project.edits[EDIT]
        script, library = self.project.folder / edit.path, next((self.folder / "debug").rglob("game.so"))
        original, began = script.read_text(), time.time()
        script.write_text(edit.applied(self.project.folder))
        cost = in_all(self.tool("generate", "-o", self.folder / "cpp"),
                      cost_of(["cmake", "--build", self.folder / "debug"]))
        script.write_text(original)
        if library.stat().st_mtime < began:
            raise SystemExit("An edit has not rebuilt the library")
        return stage_figures("Rebuild debug after one edit", cost)


QUICK_STAGES: dict[str, Callable[[Pipeline], Figures]] = {
    "check": Pipeline.check, "first-frame": Pipeline.first_frame, "reload": Pipeline.reload,
    "generate": Pipeline.generate, "bytecode": Pipeline.bytecode}
NATIVE_STAGES: dict[str, Callable[[Pipeline], Figures]] = {
    "debug": lambda pipeline: pipeline.build("debug"), "rebuild": Pipeline.rebuild,
    "release": lambda pipeline: pipeline.build("release"), "final": lambda pipeline: pipeline.build("final")}
STAGES = {**QUICK_STAGES, **NATIVE_STAGES}


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--lines", type=int, nargs="+", default=[65_000, 650_000], metavar="N",
                        help="the sizes of the games, in lines of script")
    parser.add_argument("--stages", nargs="+", choices=STAGES, default=list(STAGES), metavar="NAME",
                        help=f"some of: {' '.join(STAGES)}; the last four build C++, once each, and take hours")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="how many C++ files are built at once")


def measure(stage: str, pipelines: list[Pipeline], runs: int) -> list[Figures]:
    """The sizes take turns, and the least of each figure counts."""
    repeats = runs if stage in QUICK_STAGES and stage != "bytecode" else 1
    rounds = [[STAGES[stage](pipeline) for pipeline in pipelines] for _ in range(repeats)]
    return [{name: min(figures[name] for figures in column) for name in column[0]} for column in zip(*rounds)]


def missed_targets(columns: list[Figures], growth: float) -> list[str]:
    small, large = columns[0], columns[-1]
    missed = [f"{name} grows {large[name].value / small[name].value:.1f} times"
              for name in small if large[name].value > small[name].value * growth * MOST_GROWTH]
    return missed + [f"reloading {EDIT} takes {reload_share(figures):.1%} of a full compile"
                     for figures in columns if reload_share(figures) > MOST_RELOAD_SHARE]


def reload_share(figures: Figures) -> float:
    if "Full compile, time" not in figures:
        return 0
    return figures[f"Reload {EDIT}, time"].value / figures["Full compile, time"].value


def shown(figure: Figure) -> str:
    return f"{figure.value:,.{3 if figure.value < 1 else 2 if figure.value < 100 else 0}f} {figure.unit}"


def print_figures(columns: list[Figures], projects: list[Project]) -> None:
    growth = projects[-1].lines / projects[0].lines
    rows = [["Lines of script", *(f"{project.lines:,}" for project in projects), f"{growth:.1f} times"],
            ["Files", *(f"{project.files:,}" for project in projects), f"{projects[-1].files / projects[0].files:.1f}"],
            *([name, *(shown(figures[name]) for figures in columns), f"{columns[-1][name].value / first.value:.1f}"]
              for name, first in columns[0].items())]
    if reload_share(columns[0]):
        rows.append([f"Reload {EDIT} / full compile", *(f"{reload_share(figures):.3f}" for figures in columns), ""])
    print_table(rows if len(columns) > 1 else [row[:-1] for row in rows])
    for target in missed_targets(columns, growth):
        print(f"Missed: {target}.")


def run(options: argparse.Namespace) -> None:
    print(f"Processor time, the least of {options.runs} alternating runs, or one for what builds C++.\n", flush=True)
    helper = built_helper("scale", options)
    pipelines = [Pipeline(lines, helper, options) for lines in sorted(set(options.lines))]
    columns: list[Figures] = [{} for _ in pipelines]
    for stage in (stage for stage in STAGES if stage in options.stages):
        for figures, more in zip(columns, measure(stage, pipelines, options.runs)):
            figures.update(more)
    print_figures(columns, [pipeline.project for pipeline in pipelines])
