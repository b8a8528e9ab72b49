"""Has the runner compare programs, and reads its verdicts."""
import re
import subprocess
from dataclasses import dataclass, field, replace
from pathlib import Path
from tempfile import TemporaryDirectory

STRICT = ("-Wall", "-Wextra", "-Wshadow", "-Wconversion", "-Werror")
# Forced inlining nearly doubles the time of an unoptimised build, and the standard paths do without it.
# They measure the stack by the address of a local.
HASTY = ("-O0", "-DMIGOI_STANDARD_CXX", *STRICT, "-Wno-return-stack-address")
HARMLESS = {"same", "greedy", "endless"}


@dataclass(frozen=True)
class Way:
    """What the unoptimised interpreter is compared with, besides the optimised one."""
    config: str = "release"
    compiler: str = ""
    flags: tuple[str, ...] = ()
    bug: str = ""


WAYS = {
    "interpreter": Way(),
    "interpreter-final": Way("final"),
    "clang-O0": Way("release", "clang++", HASTY),
    "gcc-debug": Way("debug", "g++", STRICT),
    "clang-release": Way("release", "clang++", STRICT),
    "gcc-release": Way("release", "g++", STRICT),
    "clang-final": Way("final", "clang++", STRICT),
    "gcc-final": Way("final", "g++", STRICT),
}


@dataclass
class Verdict:
    word: str  # One of `HARMLESS`, or `differs`, `crashed`, `refused by C++`, `invalid` or `unbuilt`.
    details: list[str] = field(default_factory=list)  # For `same` its faults; for `differs` the run, then what.

    @property
    def symptom(self) -> tuple[str, ...]:
        """What must stay as it is while a program shrinks."""
        return (self.word, *self.details[:1]) if self.word in ("differs", "refused by C++") else (self.word,)

    def __str__(self) -> str:
        return f"{self.word}: " + "\n    ".join(self.details[:12])


@dataclass(frozen=True)
class Runner:
    executable: Path
    way: Way

    def without_cpp(self) -> "Runner":
        return replace(self, way=replace(self.way, compiler=""))

    def start(self, programs: list[Path], more: str = "") -> subprocess.CompletedProcess:
        with TemporaryDirectory() as cache:
            settings = {"config": self.way.config, "compiler": self.way.compiler, "bug": self.way.bug, "cache": cache}
            job = [f"{key} {value}" for key, value in settings.items() if value]
            job += [f"flag {flag}" for flag in self.way.flags] + [f"program {path}" for path in programs] + [more]
            try:
                return subprocess.run([self.executable], input="\n".join(job).encode(), capture_output=True,
                                      timeout=300 + 10 * len(programs))
            except subprocess.TimeoutExpired as expired:
                return subprocess.CompletedProcess([], -1, expired.stdout or b"", b"it does not end")

    def judge(self, programs: list[Path]) -> dict[Path, Verdict]:
        """Goes on without any program that spoils its module or ends the runner."""
        verdicts: dict[Path, Verdict] = {}
        while left := [path for path in programs if path not in verdicts]:
            result = self.start(left)
            for line in result.stdout.decode(errors="replace").split("\n")[:-1]:
                path, word, *details = line.split("\t")
                if word != "unbuilt":
                    verdicts[Path(path)] = Verdict(word, list(filter(None, details)))
            if result.returncode != 0:
                verdicts |= blame([path for path in left if path not in verdicts] or left, result)
            elif not any(path in verdicts for path in left):
                verdicts |= {path: Verdict("unbuilt", ["the programs compile only one by one"]) for path in left}
        return verdicts

    def expectations(self, programs: list[Path]) -> list[str]:
        """What each prints and how it faults, as the comments of a script test."""
        self.without_cpp().start(programs, "expectations .txt")
        files = [program.with_suffix(".txt") for program in programs]
        return [file.read_text(errors="replace") if file.exists() else "" for file in files]


def blame(programs: list[Path], result: subprocess.CompletedProcess) -> dict[Path, Verdict]:
    errors = result.stderr.decode(errors="replace")
    if result.returncode != 1:
        return {programs[0]: Verdict("crashed", [f"status {result.returncode}", *errors.splitlines()])}
    named = {path: re.search(rf"{re.escape(str(path))}:\d+:\d+: error: (.*)", errors) for path in programs}
    guilty = {path: Verdict("refused by C++", [" ".join(re.findall(r"\[-W.*\]", error[1])) or "error", error[0]])
              for path, error in named.items() if error}
    return guilty or {path: Verdict("refused by C++", ["library", *errors.splitlines()]) for path in programs}
