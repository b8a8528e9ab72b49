"""Snapshots, restores, saves and loads of the guards world, and of one ten times as large."""
import argparse
from pathlib import Path

from contest import built_helper, figures_of, print_table

SCRIPT = Path(__file__).resolve().parent / "workloads/guards.migoi"
GUARDS = 10_000


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--guards", type=int, default=GUARDS, help="how many the smaller world has")


def measure(helper: Path, guards: int, options: argparse.Namespace) -> dict[str, float]:
    script = options.scratch / "guards.migoi"
    script.write_text(SCRIPT.read_text().replace(f"0..{GUARDS})", f"0..{guards})"))
    return figures_of([helper, script, str(options.runs)])


def column(guards: int, figures: dict[str, float]) -> dict[str, str]:
    return {
        "Guards": f"{guards:,}",
        "Arena bytes in use, per guard": f"{figures['bytes_in_use'] / guards:.0f}",
        "Snapshot bytes, per guard": f"{figures['snapshot_bytes'] / guards:.0f}",
        **{f"{name}, ms": f"{figures[name] * 1000:.3f}" for name in ("memcpy", "snapshot", "restore")},
        **{f"{name} / memcpy": f"{figures[name] / figures['memcpy']:.2f}" for name in ("snapshot", "restore")},
        **{f"{name}, ms": f"{figures[name] * 1000:.1f}" for name in ("save", "load")},
        "Save bytes, per guard": f"{figures['save_bytes'] / guards:.1f}",
    }


def run(options: argparse.Namespace) -> None:
    print("Processor time, the least of several runs, in frame 100.\n", flush=True)
    helper, sizes = built_helper("state", options), (options.guards, options.guards * 10)
    small, large = (column(guards, measure(helper, guards, options)) for guards in sizes)
    print_table([[name, small[name], large[name]] for name in small])
