"""Runs what was built for a platform, under its emulator."""
import subprocess
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import zip_longest
from pathlib import Path

from building import ENVIRONMENT, Failure, Platform

PATIENCE = 900  # Seconds, after which a program is taken to hang.


def expect(condition: object, complaint: object) -> None:
    if not condition:
        raise Failure(str(complaint))


def expect_same(what: str, found: list[str], wanted: list[str]) -> None:
    for one, other in zip_longest(found, wanted):
        expect(one == other, f"{what}:\n  found  {one}\n  wanted {other}")


class Process:
    """Its output and errors come as one stream of lines."""

    def __init__(self, command: list[str | Path], cwd: Path, environment: dict[str, str] | None = None) -> None:
        self.name = " ".join(map(str, command))
        self.child = subprocess.Popen(command, cwd=cwd, env=ENVIRONMENT | (environment or {}), stdin=subprocess.PIPE,
                                      stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8",
                                      errors="backslashreplace")
        self.watchdog = threading.Timer(PATIENCE, self.child.kill)
        self.watchdog.start()

    def __enter__(self) -> "Process":
        return self

    def __exit__(self, *_: object) -> None:
        self.watchdog.cancel()
        self.child.kill()
        self.child.communicate()

    def lines_before(self, start: str) -> list[str]:
        assert self.child.stdout
        lines: list[str] = []
        while not (line := self.child.stdout.readline()).startswith(start):
            if not line:
                raise Failure(f"{self.name} ended with status {self.child.wait()} before `{start}`, after {lines[-9:]}")
            lines.append(line.removesuffix("\n"))
        return lines

    def attempt(self, *words: object) -> list[str]:
        """Gives the probe a command."""
        print(*words, sep="\t", file=self.child.stdin, flush=True)
        return self.lines_before("answered")

    def ask(self, *words: object) -> list[str]:
        lines = self.attempt(*words)
        expect(not any(line.startswith("error: ") for line in lines), f"{words}: {lines}")
        return lines


def probe_on(platform: Platform, cwd: Path) -> Process:
    return Process([*platform.emulator, platform.program("probe")], cwd)


@contextmanager
def wine() -> Iterator[None]:
    """One server for all programs, in a prefix of our own. Its services would keep a program's pipes open."""
    def call(*command: str) -> None:
        subprocess.run(command, env=ENVIRONMENT, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, timeout=PATIENCE)

    Path(ENVIRONMENT["WINEPREFIX"]).mkdir(parents=True, exist_ok=True)
    call("wineserver", "--persistent")
    try:
        call("wineboot")
        yield
    finally:
        call("wineserver", "--kill")
