"""BulletML bullets that wait, turn and aim, as native code and in libbulletml."""
import argparse
from statistics import geometric_mean

from contest import SCENES, Target, build_lacks, built_helper, figures_of, native_module, print_table, print_targets

PATTERNS = {
    "wait": "Wait, and change speed once a second",
    "turn": "Turn in every frame",
    "aim": "Turn in every frame, and aim in every fifth",
    "track": "Aim in every frame",
}
IN_THE_MEAN = ["wait", "turn", "aim"]
# After more, bullets cross the target, which magnifies the rounding of their positions.
MOST_RUNS = 10


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--bullets", type=int, default=100_000, help="how many each pattern fires")


def run(options: argparse.Namespace) -> None:
    if build_lacks("MIGOI_BULLETML_LIBRARY", options):
        print("Without libbulletml-dev, bullets are not measured.\n")
        return
    helper, module = built_helper("bullets", options), native_module(SCENES / "bullets.migoi", options)
    print(f"Processor time for a frame of {options.bullets:,} bullets, the least of several runs.\n", flush=True)
    rows = [["Milliseconds", "Migoi", "libbulletml", "libbulletml / Migoi"]]
    gains = {}
    for name, title in PATTERNS.items():
        runs = min(options.runs, MOST_RUNS)
        seconds = figures_of([helper, module, SCENES / f"{name}.xml", str(options.bullets), str(runs)])
        gains[name] = seconds["libbulletml"] / seconds["migoi"]
        rows.append([title, *(f"{seconds[who] * 1000:.3f}" for who in ("migoi", "libbulletml")), f"{gains[name]:.2f}"])
    print_table(rows)
    mean = geometric_mean(gains[name] for name in IN_THE_MEAN)
    print_targets([Target("libbulletml / Migoi, geometric mean of the first three", mean, least=10)])
