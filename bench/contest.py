"""Times programs against one another, and prints tables of the results."""
import subprocess
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

Command = Sequence[str | Path]


def output_of(command: Command) -> str:
    """Ends the benchmark if the command fails."""
    shown = " ".join(map(str, command))
    try:
        result = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace")
    except OSError as error:
        raise SystemExit(f"Cannot run `{shown}`: {error.strerror}") from None
    if result.returncode != 0:
        raise SystemExit(f"`{shown}` ended with status {result.returncode}:\n{result.stderr}")
    return result.stdout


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
