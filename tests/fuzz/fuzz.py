#!/usr/bin/env python3
"""Fuzzes the readers of untrusted files with libFuzzer, and says how much of each the inputs have reached.

The corpus of each target stays in build/fuzz/work, so a second run goes on from the first.
"""
import argparse
import json
import os
import re
import shutil
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
WORD = re.compile(rb"[A-Za-z_$]\w{2,24}")

# For each target, the sources that its coverage is of, and its longest input.
TARGETS = {
    "script": (r"compiler/(syntax/(lexer|pars)|check/|ir/|bytecode/|format/(format\.|roles))", 12_000),
    "shot": (r"compiler/(shot/|format/format_shot)", 12_000),
    "bulletml": (r"compiler/bulletml/", 12_000),
    "module": (r"compiler/module_file", 12_000),
    "map": (r"tiled/(?!custom_types)", 32_000),
    "keys": (r"player/headless/input_file", 1_000),
    "save": (r"runtime/live/(?!rollback|save_file)", 32_000),
    "recording": (r"runtime/replay/(?!recorder)", 32_000),
}


def write_dictionary(seeds, path):
    """Of the words that the most seeds have."""
    words = Counter(word for seed in seeds.iterdir() for word in set(WORD.findall(seed.read_bytes())))
    path.write_bytes(b"".join(b'"%s"\n' % word for word, _ in words.most_common(1000)))


class Run:
    def __init__(self, target, options):
        self.target, self.options = target, options
        self.program = options.build / "bin/migoi_fuzz"
        self.folder = options.build / "work" / target
        self.log = self.folder / "log"

    def start(self, *arguments):
        """Gives its exit status and the processor time that it took."""
        environment = {"ASAN_OPTIONS": "malloc_context_size=2:quarantine_size_mb=32",
                       "UBSAN_OPTIONS": "print_stacktrace=1", **os.environ,
                       "LLVM_PROFILE_FILE": str(self.folder / "profile.raw")}
        with self.log.open("wb") as log:
            process = subprocess.Popen([self.program, f"--target={self.target}", *arguments], env=environment,
                                       cwd=self.folder, stdout=log, stderr=log)
            _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        return process.returncode, usage.ru_utime + usage.ru_stime

    def prepare(self):
        shutil.rmtree(self.folder / "seeds", ignore_errors=True)
        for name in ("seeds", "corpus", "found"):
            (self.folder / name).mkdir(parents=True, exist_ok=True)
        if self.start("--write-seeds=seeds")[0] != 0:
            return False
        write_dictionary(self.folder / "seeds", self.folder / "words")
        return True

    def lines_reached(self):
        profile = self.folder / "profile"
        subprocess.run(["llvm-profdata", "merge", "-sparse", self.folder / "profile.raw", "-o", profile], check=True)
        report = subprocess.run(["llvm-cov", "export", "-summary-only", f"-instr-profile={profile}", self.program],
                                check=True, capture_output=True).stdout
        lines = [file["summary"]["lines"] for file in json.loads(report)["data"][0]["files"]
                 if re.search("/src/" + TARGETS[self.target][0], file["filename"])]
        return sum(part["covered"] for part in lines), sum(part["count"] for part in lines)

    def fuzz(self):
        """Gives a row of the table, or None after a finding."""
        if not self.prepare():
            return None
        # The targets stack mutations by themselves. Weighing inputs by entropy would take most of the time, and so
        # would looking for leaks after each; they are still reported at the end.
        status, seconds = self.start(
            f"-max_total_time={self.options.seconds}", f"-timeout={self.options.timeout}", "-rss_limit_mb=2048",
            f"-max_len={TARGETS[self.target][1]}", "-mutate_depth=1", "-entropic=0", "-detect_leaks=0",
            "-reload=0", "-dict=words", "-artifact_prefix=found/", "corpus", "seeds")
        if status != 0:
            return None
        taken, runs = map(int, re.findall(rb"^taken (\d+) of (\d+)$", self.log.read_bytes(), re.MULTILINE)[-1])
        reached, lines = self.lines_reached()
        return f"| {self.target} | {runs:,} | {taken / runs:.0%} | {seconds:.0f} | {reached / lines:.1%} of {lines:,} |"

    def report_finding(self):
        lines = self.log.read_text(errors="replace").splitlines()
        progress = [number for number, line in enumerate(lines) if re.match(r"#\d+\t|INFO:", line)]
        print(*lines[max(progress, default=-1) + 1:][:40], sep="\n")
        print(f"\nAll of this is in {self.log}. To run the input again:\n"
              f"  {self.program} --target={self.target} {self.folder / 'found'}/FILE\n")


def main():
    parser = argparse.ArgumentParser(prog="./dev fuzz", description=__doc__)
    parser.add_argument("targets", nargs="*", metavar="TARGET", help=f"of {', '.join(TARGETS)}; by default all")
    parser.add_argument("--seconds", type=int, default=60, help="for each target (default: 60)")
    parser.add_argument("--timeout", type=int, default=30, help="the seconds after which one input counts as a hang")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="how many targets run at once")
    parser.add_argument("--build", type=lambda path: Path(path).resolve(), default=ROOT / "build/fuzz",
                        help="the folder of the `fuzz` preset")
    options = parser.parse_args()
    for unknown in set(options.targets) - set(TARGETS):
        parser.error(f"there is no target `{unknown}`")
    if options.seconds < 1 or options.jobs < 1:
        parser.error("--seconds and --jobs are at least 1")

    runs = [Run(target, options) for target in dict.fromkeys(options.targets or TARGETS)]
    with ThreadPoolExecutor(options.jobs) as pool:
        rows = list(pool.map(Run.fuzz, runs))
    for run, row in zip(runs, rows):
        if row is None:
            run.report_finding()
    print("| Target | Inputs | Taken and run | Processor seconds | Lines reached |\n|---|--:|--:|--:|--:|")
    for run, row in zip(runs, rows):
        print(row or f"| {run.target} | FAILED | | | |")
    return 1 if None in rows else 0


if __name__ == "__main__":
    sys.exit(main())
