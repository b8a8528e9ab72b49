"""The instructions that the workloads execute, under callgrind, beside the counts on record."""
import argparse
import json
import platform
import re
from pathlib import Path
from tempfile import TemporaryDirectory

import speed
from contest import Command, command_text, output_of, print_table

RECORD = Path(__file__).with_suffix(".json")
BACK_ENDS = ["final", "release", "interpreter"]
MOST_GROWTH = 1.02

Counts = dict[str, dict[str, int]]


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--record", action="store_true", help=f"write the counts to {RECORD.name}")


def timed_instructions(command: Command) -> int:
    """Those between the program's last two looks at the clock, which is the part that a workload times."""
    with TemporaryDirectory() as folder:
        output_of(["valgrind", "--tool=callgrind", "--dump-before=clock_gettime*", "--dump-line=no",
                   f"--callgrind-out-file={folder}/part", *command])
        parts = sorted(Path(folder).glob("part.*"), key=lambda part: int(part.suffix[1:]))
        total = re.search(r"^totals: (\d+)", parts[-1].read_text(errors="replace"), re.M) if len(parts) > 1 else None
    if not total:
        raise SystemExit(f"callgrind saw no timed part in `{command_text(command)}`")
    return int(total[1])


def count(back_end: str, workload: str, options: argparse.Namespace) -> int:
    speed.checked_seconds(back_end, workload, options)  # Also builds the module, outside callgrind.
    return timed_instructions(speed.command_of(back_end, workload, options))


def toolchain() -> str:
    return f"{output_of([*speed.COMPILER, '--version']).splitlines()[0]} on {platform.machine()}"


def recorded_counts() -> Counts:
    """Those of another compiler or processor say nothing."""
    record = json.loads(RECORD.read_text()) if RECORD.exists() else {}
    counts: Counts = record["counts"] if record.get("toolchain") == toolchain() else {}
    return counts


def write_record(counts: Counts, recorded: Counts) -> None:
    merged = {workload: recorded.get(workload, {}) | counts.get(workload, {}) for workload in recorded | counts}
    RECORD.write_text(json.dumps({"toolchain": toolchain(), "counts": merged}, indent=2) + "\n")


def run(options: argparse.Namespace) -> None:
    back_ends = [name for name in BACK_ENDS if name in options.contenders]
    recorded = recorded_counts()
    print(f"Instructions in the timed part, and their ratio to those in {RECORD.name}.\n", flush=True)
    counts = {workload: {name: count(name, workload, options) for name in back_ends} for workload in options.workloads}
    growth = {(workload, name): now / recorded[workload][name] for workload, row in counts.items()
              for name, now in row.items() if name in recorded.get(workload, {})}

    def cell(workload: str, name: str) -> str:
        ratio = f" ({growth[workload, name]:.2f})" if (workload, name) in growth else ""
        return f"{counts[workload][name] / 1e6:,.1f}{ratio}"

    print_table([["Millions", *back_ends], *([row, *(cell(row, name) for name in back_ends)] for row in counts)])
    if not growth:
        print(f"No counts are on record for {toolchain()}; --record writes them.")
    for (workload, name), ratio in growth.items():
        if ratio > MOST_GROWTH:
            print(f"Missed: {workload} ({name}) executes {ratio - 1:.1%} more instructions than on record.")
    if options.record:
        write_record(counts, recorded)
