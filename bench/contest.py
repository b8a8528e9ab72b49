"""Times programs against one another, and prints tables of the results."""
import argparse
import os
import subprocess
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

Command = Sequence[str | Path]

SCENES = Path(__file__).resolve().parent / "scenes"


def command_text(command: Command) -> str:
    return " ".join(map(str, command))


def start(command: Command, output: int | IO[str]) -> subprocess.Popen[str]:
    """Both of its streams go to `output`."""
    try:
        return subprocess.Popen(command, stdout=output, stderr=output, encoding="utf-8", errors="replace")
    except OSError as error:
        raise SystemExit(f"Cannot run `{command_text(command)}`: {error.strerror}") from None


def require_success(command: Command, status: int, errors: str) -> None:
    if status != 0:
        raise SystemExit(f"`{command_text(command)}` ended with status {status}:\n{errors}")


def output_of(command: Command) -> str:
    """Ends the benchmark if the command fails."""
    process = start(command, subprocess.PIPE)
    output, errors = process.communicate()
    require_success(command, process.returncode, errors)
    return output


@dataclass(frozen=True)
class Cost:
    """Of a command with the processes that it starts. The memory is that of the largest."""
    seconds: float
    bytes: int
    output: str = ""


def cost_of(command: Command) -> Cost:
    """Ends the benchmark if the command fails."""
    with TemporaryFile("w+", errors="replace") as log:
        process = start(command, log)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        log.seek(0)
        output = log.read()
    require_success(command, process.returncode, output)
    return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024, output)


def figures_of(command: Command) -> dict[str, float]:
    """What a helper prints as lines of a name and a number."""
    return {name: float(value) for name, value in map(str.split, output_of(command).splitlines())}


def native_module(script: Path, options: argparse.Namespace) -> Path:
    """Builds it in the final configuration."""
    library: Path = options.scratch / f"{script.stem}.so"
    output_of([options.migoi, "build", script, "--config", "final", "-o", library])
    return library


def best_times(contenders: Mapping[str, Callable[[], float]], runs: int) -> dict[str, float]:
    """The contenders take turns, so that a busy spell of the machine hits them alike."""
    rounds = [{name: measure() for name, measure in contenders.items()} for _ in range(runs)]
    return {name: min(times[name] for times in rounds) for name in contenders}


def print_table(rows: Sequence[Sequence[str]]) -> None:
    """In Markdown. The first row is the header."""
    widths = [max(map(len, column)) for column in zip(*rows)]
    lines = [[row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])] for row in rows]
    lines.insert(1, ["-" * widths[0], *("-" * (width - 1) + ":" for width in widths[1:])])
    print("".join(f"| {' | '.join(cells)} |\n" for cells in lines))


@dataclass(frozen=True)
class Target:
    """A figure, and the most or the least that it should be."""
    name: str
    value: float
    most: float | None = None
    least: float | None = None

    def limit(self) -> str:
        return f"at most {self.most:g}" if self.most is not None else f"at least {self.least:g}"

    def is_met(self) -> bool:
        return (self.most is None or self.value <= self.most) and (self.least is None or self.value >= self.least)


def print_targets(targets: Sequence[Target]) -> None:
    rows = [[target.name, f"{target.value:.2f}".removesuffix(".00"), target.limit()] for target in targets]
    print_table([["Target", "Measured", "Should be"], *rows])
    print("".join(f"Missed: {name} is {value}, not {limit}.\n"
                  for target, (name, value, limit) in zip(targets, rows) if not target.is_met()))


def build_lacks(variable: str, options: argparse.Namespace) -> bool:
    """Whether CMake has looked in vain for the library or folder that belongs in this variable."""
    cache: Path = options.migoi.parents[1] / "CMakeCache.txt"
    return f"={variable}-NOTFOUND" in cache.read_text(errors="replace")


def built_helper(name: str, options: argparse.Namespace) -> Path:
    """The program that `bench/NAME.cpp` gives, beside the tool."""
    if not options.built:
        output_of(["cmake", "--build", options.migoi.parents[1], "--target", f"{name}_bench"])
    helper: Path = options.migoi.with_name(f"{name}_bench")
    return helper
