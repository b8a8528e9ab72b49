"""The memory of a suspended fiber, the cost of sleepers to a step, and a step's calls to the system's allocator."""
import argparse
from itertools import product
from pathlib import Path

from contest import Target, built_helper, figures_of, output_of, print_table, print_targets

FOLDER = Path(__file__).resolve().parent
NIGHTJAR = FOLDER.parent / "examples/nightjar"
AWAKE = 1000
ROUNDS_PER_RUN = 4
# In the order in which the helper measures them.
SLEEPS = list(product(["frames", "seconds", "an event"], ["together", "scattered"]))


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--sleepers", type=int, default=1000, help=f"how many for each of the {AWAKE} awake fibers")
    parser.add_argument("--fibers-config", choices=["final", "debug"], default="final", help="of the native code")
    parser.add_argument("--require-counts", action="store_true", help="fail if a count, not a time, misses its target")


def step_times(helper: Path, back_end: str, options: argparse.Namespace) -> list[tuple[float, float]]:
    """For each of SLEEPS, the seconds of a step without and with the sleepers."""
    output = output_of([helper, "sleepers", back_end, FOLDER / "sleepers.migoi", str(AWAKE), str(options.sleepers),
                        str(options.runs * ROUNDS_PER_RUN)])
    return [(float(alone), float(crowded)) for alone, crowded in map(str.split, output.splitlines())]


def measure_sleepers(helper: Path, back_ends: list[str], options: argparse.Namespace) -> list[Target]:
    times = {back_end: dict(zip(SLEEPS, step_times(helper, back_end, options), strict=True)) for back_end in back_ends}
    rows = [[f"{AWAKE * options.sleepers:,} sleepers wait for", "The awake lie"], *([*sleep] for sleep in SLEEPS)]
    for back_end, pairs in times.items():
        rows[0] += [f"Alone, {back_end}, us", "Ratio"]
        for row, (alone, crowded) in zip(rows[1:], pairs.values()):
            row += [f"{alone * 1e6:.1f}", f"{crowded / alone:.2f}"]
    print_table(rows)
    return [Target(f"A step with sleepers / without, {order}, {back_end}",
                   max(crowded / alone for sleep, (alone, crowded) in pairs.items() if order in sleep), most=2)
            for order in ("together", "scattered") for back_end, pairs in times.items()]


def heap_figures(helper: Path, back_end: str, *arguments: str | Path) -> dict[str, float]:
    return figures_of([helper, "heap", back_end, *arguments])


def measure_heap(helper: Path, back_end: str) -> list[Target]:
    fibers = heap_figures(helper, back_end, FOLDER / "workloads/fibers.migoi", "60")
    guards = heap_figures(helper, back_end, FOLDER / "workloads/guards.migoi", "400")
    game = heap_figures(helper, back_end, NIGHTJAR / "game", "9000", NIGHTJAR / "game/level.tmx",
                        NIGHTJAR / "demo.keys")
    print(f"While its world grows, Nightjar's first play ({back_end}) calls the allocator "
          f"{game['first_calls']:.0f} times, in {game['first_steps']:.0f} of 9,000 steps.\n")
    return [Target(f"Bytes for each suspended fiber, {back_end}", fibers["bytes"] / fibers["fibers"], most=96),
            Target(f"Allocator calls in guards, {back_end}", guards["first_calls"] + guards["calls_again"], most=0),
            Target(f"Allocator calls in Nightjar's second play, {back_end}", game["calls_again"], most=0)]


def run(options: argparse.Namespace) -> None:
    helper = built_helper("fibers", options)
    back_ends = [options.fibers_config, "interpreter"]
    print(f"Processor time, the least of {options.runs * ROUNDS_PER_RUN} alternating rounds.\n", flush=True)
    ratios = measure_sleepers(helper, back_ends, options)
    counts = [target for back_end in back_ends for target in measure_heap(helper, back_end)]
    print_targets(ratios + counts)
    if options.require_counts and not all(count.is_met() for count in counts):
        raise SystemExit("A count misses its target.")
