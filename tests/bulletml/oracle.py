"""Runs one BulletML file under libbulletml and under Migoi, and says how the two differ."""
import os
import re
import subprocess
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import compare

HERE = Path(__file__).resolve().parent
BUILD = HERE.parents[1] / "build"
RUNAWAY = 3
TIMEOUT_SECONDS = 600


@dataclass(frozen=True)
class Case:
    """One run of a pattern. If libbulletml cannot read the pattern, it runs `twin`, which means the same."""
    pattern: Path
    twin: Path | None = None
    moving_emitter: bool = False
    frames: int = 300
    rank: float = 0.5
    rand: float = 0.5

    def options(self) -> list[str]:
        motion = ["--speed", "1"] if self.moving_emitter else []
        return ["--frames", str(self.frames), "--rank", str(self.rank), "--rand", str(self.rand), *motion]

    def trace_options(self) -> list[str]:
        return self.options() + (["--emitter"] if self.moving_emitter else [])

    def __str__(self) -> str:
        return " ".join([str(self.pattern), *self.trace_options()])


def run(*command: str | Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace", timeout=TIMEOUT_SECONDS)


def describe_failure(who: str, result: subprocess.CompletedProcess[str]) -> str:
    return f"{who} ended with status {result.returncode}: {result.stderr.strip()[:2000]}"


def build_oracle(folder: Path) -> Path:
    source, program = HERE / "trace.cpp", folder / "trace"
    if not program.exists() or program.stat().st_mtime < source.stat().st_mtime:
        folder.mkdir(parents=True, exist_ok=True)
        built = run(os.environ.get("CXX", "c++"), "-std=c++14", "-O2", "-Wno-deprecated-declarations", source,
                    "-lbulletml", "-o", program)
        if built.returncode != 0:
            raise SystemExit(describe_failure("Building the oracle, which needs libbulletml-dev,", built))
    return program


def trace_difference(migoi: Path, oracle: Path, case: Case) -> str | None:
    """Where the oracle gives up on too many bullets, the frames before that are compared."""
    expected = run(oracle, case.twin or case.pattern, *case.trace_options())
    if expected.returncode not in (0, RUNAWAY):
        return describe_failure("the oracle", expected)
    shortened = re.findall(r"(--frames) (\d+)$", expected.stderr)[0] if expected.returncode == RUNAWAY else ()
    actual = run(migoi, "run", case.pattern, "--trace", "-", *case.trace_options(), *shortened)
    if actual.returncode != 0:
        return describe_failure("migoi run", actual)
    try:
        return compare.first_difference(compare.parse("libbulletml", expected.stdout.splitlines()),
                                        compare.parse("migoi", actual.stdout.splitlines()))
    except ValueError as error:
        return str(error)


def back_end_difference(migoi: Path, case: Case) -> str | None:
    result = run(migoi, "verify", case.pattern, *case.options())
    return describe_failure("migoi verify", result) if result.returncode != 0 else None


def count_failures(what: str, check: Callable[[Case], str | None], cases: Sequence[Case], jobs: int | None) -> int:
    """Prints each failure and then a total."""
    failures = 0
    with ProcessPoolExecutor(jobs) as pool:
        for case, difference in zip(cases, pool.map(check, cases)):
            if difference is not None:
                failures += 1
                print(f"{case}\n    {difference}", flush=True)
    print(f"{what}: {len(cases) - failures} of {len(cases)} runs", flush=True)
    return failures
