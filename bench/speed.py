"""The workloads on Migoi's back ends, in hand-written C++ and in Lua."""
import argparse
import os
from functools import partial
from pathlib import Path
from statistics import geometric_mean

from contest import Command, Target, best_times, output_of, print_table, print_targets

FOLDER = Path(__file__).resolve().parent / "workloads"
CHECKSUMS = {"fib": 5702887, "sieve": 657971, "nbody": 775011, "astar": 49326, "guards": 555344, "fibers": 613308,
             "messages": 738121, "strings": 519943}
TOLERANCES = {"nbody": 20}
CONTENDERS = ["c++", "final", "release", "interpreter", "lua5.4", "luajit-joff", "luajit"]
RATIOS = [("final", "c++"), ("release", "final"), ("interpreter", "final"), ("lua5.4", "interpreter"),
          ("luajit-joff", "interpreter"), ("luajit", "final")]
COMPILER = os.environ.get("CXX", "").split() or ["c++"]

Times = dict[str, dict[str, float]]


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--workloads", nargs="+", choices=CHECKSUMS, default=list(CHECKSUMS), metavar="NAME",
                        help=f"some of: {' '.join(CHECKSUMS)}")
    parser.add_argument("--contenders", nargs="+", choices=CONTENDERS, default=CONTENDERS, metavar="NAME",
                        help=f"some of: {' '.join(CONTENDERS)}")


def command_of(contender: str, workload: str, options: argparse.Namespace) -> Command:
    interpreter = [options.migoi, "run", FOLDER / f"{workload}.migoi"]
    lua = FOLDER / f"{workload}.lua"
    commands: dict[str, Command] = {
        "c++": [options.scratch / "reference", workload],
        "final": [*interpreter, "--native", "--config", "final"],
        "release": [*interpreter, "--native"],
        "interpreter": interpreter,
        "lua5.4": ["lua5.4", lua],
        "luajit-joff": ["luajit", "-joff", lua],
        "luajit": ["luajit", lua],
    }
    return commands[contender]


def checked_seconds(contender: str, workload: str, options: argparse.Namespace) -> float:
    return seconds_in(output_of(command_of(contender, workload, options)), contender, workload)


def seconds_in(output: str, contender: str, workload: str) -> float:
    try:
        name, checksum, seconds = output.split()[:3]
        if name == workload and abs(int(checksum) - CHECKSUMS[workload]) <= TOLERANCES.get(workload, 0):
            return float(seconds)
    except ValueError:
        pass
    raise SystemExit(f"{contender} printed {output.strip()!r}, not `{workload} {CHECKSUMS[workload]} SECONDS`")


def print_milliseconds(times: Times, contenders: list[str]) -> None:
    rows = [[workload, *(f"{row[name] * 1000:.1f}" for name in contenders)] for workload, row in times.items()]
    print_table([["Milliseconds", *contenders], *rows])


def ratios_of(times: Times, top: str, bottom: str) -> dict[str, float]:
    """By workload. Empty if one of the two has not run."""
    return {workload: row[top] / row[bottom] for workload, row in times.items() if top in row and bottom in row}


def targets_of(times: Times) -> list[Target]:
    targets = []
    if ratios := ratios_of(times, "lua5.4", "interpreter"):
        targets.append(Target("lua5.4 / interpreter, geometric mean", geometric_mean(ratios.values()), least=3))
    if ratios := ratios_of(times, "luajit-joff", "interpreter"):
        worst = min(ratios, key=ratios.__getitem__)
        targets.append(Target(f"luajit-joff / interpreter, at worst ({worst})", ratios[worst], least=1))
    if ratios := ratios_of(times, "final", "c++"):
        worst = max(ratios, key=ratios.__getitem__)
        targets.append(Target("final / c++, geometric mean", geometric_mean(ratios.values()), most=1.2))
        targets.append(Target(f"final / c++, at worst ({worst})", ratios[worst], most=1.8))
    if ratios := ratios_of(times, "release", "final"):
        targets.append(Target("release / final, geometric mean", geometric_mean(ratios.values()), most=1.25))
    return targets


def print_ratios(times: Times, contenders: list[str]) -> None:
    columns = {f"{top} / {bottom}": list(ratios_of(times, top, bottom).values())
               for top, bottom in RATIOS if top in contenders and bottom in contenders}
    if not columns:
        return
    cells = [[f"{ratio:.2f}" for ratio in [*ratios, geometric_mean(ratios)]] for ratios in columns.values()]
    print_table([["Ratio of times", *columns], *zip([*times, "geometric mean"], *cells)])


def run(options: argparse.Namespace) -> None:
    compiler = output_of([*COMPILER, "--version"]).splitlines()[0]
    print(f"Processor time, the least of {options.runs} alternating runs. Compiler: {compiler}.\n", flush=True)
    if "c++" in options.contenders:
        output_of([*COMPILER, "-std=c++20", "-O2", FOLDER / "reference.cpp", "-o", options.scratch / "reference"])
    times = {workload: best_times({name: partial(checked_seconds, name, workload, options)
                                   for name in options.contenders}, options.runs)
             for workload in options.workloads}
    print_milliseconds(times, options.contenders)
    print_ratios(times, options.contenders)
    if targets := targets_of(times):
        print_targets(targets)
