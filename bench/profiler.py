"""What the profiler costs while it runs, and what native code's zones cost while it does not."""
import argparse
import subprocess
from functools import partial

import instructions
import speed
from contest import Command, best_times, cost_of, output_of, print_table

BACK_ENDS: dict[str, list[str]] = {"release": ["--native"], "interpreter": []}
GAME = speed.FOLDER.parents[1] / "examples/nightjar/game"


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--times-only", action="store_true", help="leave out the example game, and callgrind")


def profiled_seconds(back_end: str, workload: str, options: argparse.Namespace) -> float:
    command = [options.migoi, "profile", speed.FOLDER / f"{workload}.migoi", *BACK_ENDS[back_end]]
    printed = subprocess.run(command, capture_output=True, text=True).stderr
    return speed.seconds_in(printed.strip().rpartition("\n")[2], f"profiled {back_end}", workload)


def process_seconds(command: Command) -> float:
    return cost_of(command).seconds


def workload_ratio(back_end: str, workload: str, options: argparse.Namespace) -> float:
    times = best_times({"off": partial(speed.checked_seconds, back_end, workload, options),
                        "on": partial(profiled_seconds, back_end, workload, options)}, options.runs)
    return times["on"] / times["off"]


def game_ratio(back_end: str, options: argparse.Namespace) -> float:
    """Without the time that it takes to start."""
    keys = options.scratch / "autopilot"
    keys.write_text("0 tab\n")
    game = [GAME, "--map", GAME / "level.tmx", "--input", keys, *BACK_ENDS[back_end], "--frames"]
    commands = {f"{command} {frames}": [options.migoi, command, *game, frames]
                for command in ["run", "profile"] for frames in ["0", "9000"]}
    output_of(commands["run 0"])  # Each builds a module.
    output_of(commands["profile 0"])
    times = best_times({name: partial(process_seconds, command) for name, command in commands.items()}, options.runs)
    return (times["profile 9000"] - times["profile 0"]) / (times["run 9000"] - times["run 0"])


def idle_zones_ratio(workload: str, options: argparse.Namespace) -> float:
    module = options.scratch / f"{workload}.so"
    output_of([options.migoi, "build", speed.FOLDER / f"{workload}.migoi", "--profile", "-o", module])
    with_zones = instructions.timed_instructions([*speed.command_of("release", workload, options), "--module", module])
    return with_zones / instructions.count("release", workload, options)


def run(options: argparse.Namespace) -> None:
    back_ends = [name for name in BACK_ENDS if name in options.contenders]
    print("Time with the profiler over time without it.\n", flush=True)
    rows = [[workload, *(f"{workload_ratio(name, workload, options):.1f}" for name in back_ends)]
            for workload in options.workloads]
    if not options.times_only:
        rows.append(["nightjar", *(f"{game_ratio(name, options):.1f}" for name in back_ends)])
    print_table([["On / off", *back_ends], *rows])
    if options.times_only:
        return
    print("Instructions without a profiler, in release code that has zones over code that has none.\n", flush=True)
    print_table([["Off", "MIGOI_PROFILE / release"],
                 *([workload, f"{idle_zones_ratio(workload, options):.2f}"] for workload in options.workloads)])
