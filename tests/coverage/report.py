#!/usr/bin/env python3
"""Says how much of each room the tests have run, from the counts that they left in BUILD/counts.

It writes the lines that never ran to BUILD/unreached.txt.
"""
import argparse
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
MEASURED = ("include", "src", "tools")
SPLIT_INTO_ROOMS = ("src/compiler", "src/runtime")

Lines = dict[int, bool]  # Whether each line that has code has run.


def run(*command: str | Path) -> str:
    result = subprocess.run(command, capture_output=True, text=True)
    if result.returncode != 0:
        sys.exit(f"{command[0]} failed:\n{result.stderr}")
    return result.stdout


def measure(build: Path) -> dict[Path, Lines]:
    counts = sorted(build.glob("counts/*.profraw"))
    if not counts:
        sys.exit(f"There are no counts in {build / 'counts'}; `./dev coverage` makes them.")
    merged = build / "counts.profdata"
    # A test that kills its process may leave a file half written.
    run("llvm-profdata", "merge", "--sparse", "--failure-mode=all", "-o", merged, *counts)
    first, *others = sorted(path for path in build.glob("bin/*") if path.is_file())
    report = run("llvm-cov", "export", "--format=lcov", "--skip-functions", f"--instr-profile={merged}", first,
                 *(f"--object={program}" for program in others))
    files: dict[Path, Lines] = defaultdict(dict)
    for record in report.splitlines():
        kind, _, value = record.partition(":")
        if kind == "SF":
            lines = files[(build / value).resolve()]
        elif kind == "DA":
            number, count = map(int, value.split(","))
            lines[number] = lines.get(number, False) or count != 0
    return {path.relative_to(ROOT): lines for path, lines in sorted(files.items())
            if any(path.is_relative_to(ROOT / folder) for folder in MEASURED)}


def room_of(path: Path) -> str:
    folders = path.parent.parts
    return "/".join(folders[:3 if "/".join(folders[:2]) in SPLIT_INTO_ROOMS else 2])


def print_table(files: dict[Path, Lines]) -> None:
    rooms: dict[str, list[bool]] = defaultdict(list)
    for path, lines in files.items():
        rooms[room_of(path)] += lines.values()
    everything = [has_run for lines in rooms.values() for has_run in lines]
    print(f"{'lines':>7} {'unreached':>10} {'reached':>8}")
    for room, reached in [*sorted(rooms.items()), ("all", everything)]:
        print(f"{len(reached):7} {reached.count(False):10} {sum(reached) / max(len(reached), 1):8.1%}  {room}")


def list_unreached(files: dict[Path, Lines]) -> str:
    listed = []
    for path, lines in files.items():
        text = (ROOT / path).read_text(encoding="utf-8").split("\n")
        listed += [f"{path}:{number}: {text[number - 1].strip()}\n" for number in sorted(lines) if not lines[number]]
    return "".join(listed)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="a build from the preset `coverage`, whose tests have run")
    build = parser.parse_args().build.resolve()
    files = measure(build)
    print_table(files)
    (build / "unreached.txt").write_text(list_unreached(files), encoding="utf-8")
    print(f"The lines are in {build / 'unreached.txt'}")


if __name__ == "__main__":
    main()
