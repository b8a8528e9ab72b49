"""Calls from scripts to the game and from the game to scripts, interpreted, beside the same through Lua's C API."""
import argparse
from collections import defaultdict

from contest import Target, build_lacks, built_helper, output_of, print_table, print_targets

CALLS = {
    "function_out": "Script to a function of the game's",
    "method_out": "Script to a `pure` member of the host",
    "function_in": "Game to a script's function",
    "method_in": "Game to a model's function",
}
MOST_OF_LUA = 0.25
TURNS_PER_RUN = 4


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--calls", type=int, default=250_000, help="how many calls are timed at once")


def run(options: argparse.Namespace) -> None:
    if build_lacks("LUA_INCLUDE_DIR", options) or build_lacks("LUA_LIBRARY", options):
        print("Without liblua5.4-dev, calls are not measured.\n")
        return
    runs = options.runs * TURNS_PER_RUN
    times: dict[tuple[str, str], list[float]] = defaultdict(list)
    checksums: dict[str, set[str]] = defaultdict(set)
    for line in output_of([built_helper("calls", options), str(options.calls), str(runs)]).splitlines():
        call, contender, nanoseconds, checksum = line.split()
        times[call, contender].append(float(nanoseconds))
        checksums[call].add(checksum)
    for call, title in CALLS.items():
        if len(checksums[call]) != 1:
            raise SystemExit(f"{title}: the contenders disagree, with {' and '.join(sorted(checksums[call]))}")

    print(f"Processor time of a call and a turn of its loop, the least of {runs} alternating runs.\n")
    best = {title: (min(times[call, "migoi"]), min(times[call, "lua"])) for call, title in CALLS.items()}
    print_table([["Nanoseconds", "interpreter", "lua5.4"],
                 *([title, f"{ours:.1f}", f"{lua:.1f}"] for title, (ours, lua) in best.items())])
    print_targets([Target(f"{title}, against Lua", ours / lua, most=MOST_OF_LUA)
                   for title, (ours, lua) in best.items()])
