#!/usr/bin/env python3
"""Holds the optimised interpreter and native code to the unoptimised interpreter, on random programs."""
import argparse
import json
import re
import sys
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from itertools import accumulate
from pathlib import Path
from tempfile import TemporaryDirectory

from comparison import HARMLESS, WAYS, Runner, Verdict
from generator.family import FAMILY_SIZE, family_of
from generator.marking import MUST_RUN, SITUATIONS, MarkingWriter, marks_in
from generator.program import CONSTRUCTS, Program, indented, make_program
from shrinker import Shrinker

# Each with the way that can see it. `runner/plants.cpp` has what they do.
BUGS = {"ir-borrow": "interpreter", "ir-move": "interpreter", "bytecode-nan": "interpreter",
        "bytecode-shift": "interpreter", "cpp-goto": "clang-O0", "cpp-defer": "clang-O0"}

# How many seeds `campaign` gives each way, one range after another. The cheapest to build gets the most.
SHARES = {"gcc-release": 200, "clang-release": 200, "gcc-final": 200, "gcc-debug": 400, "clang-final": 200,
          "clang-O0": 19000}

# A part of the message of every kind of fault that a script can meet.
FAULTS = ["is out of range", "does not fit", "a size cannot be", "the array is empty", "the map has no",
          "handle is null", "division by zero", "assertion failed", "why ", "loop turns and calls", "calls are nested",
          "MiB of memory", "24 entities", "48 fibers", "state changes", "goto needs a state", "nested too deeply",
          "has not bound", "wait for itself", "no case of the switch"]


def write_programs(programs: Iterable[Program], folder: Path) -> dict[Path, int]:
    paths = {}
    for program in programs:
        seed = program.seed
        path = folder / f"family{seed // FAMILY_SIZE}" / f"program{seed}.migoi"
        if not path.parent.exists():
            path.parent.mkdir()
            (path.parent / "family.migoi").write_text(indented(family_of(seed).text), encoding="utf-8")
        path.write_text(program.text, encoding="utf-8")
        paths[path] = seed
    return paths


def judge_seeds(runner: Runner, seeds: range, size: int) -> dict[int, Verdict]:
    with TemporaryDirectory() as folder:
        paths = write_programs((make_program(seed, size) for seed in seeds), Path(folder))
        verdicts = runner.judge(list(paths))
    return {seed: verdicts[path] for path, seed in paths.items()}


def shrunk(runner: Runner, seed: int, size: int, verdict: Verdict) -> str | None:
    with TemporaryDirectory() as folder:
        return Shrinker(runner, verdict, Path(folder)).shrink(family_of(seed).text, make_program(seed, size).text)


def batches(options: argparse.Namespace) -> list[range]:
    end = options.first + options.count
    return [range(first, min(first + options.batch, end)) for first in range(options.first, end, options.batch)]


def summary_of(verdicts: dict[int, Verdict]) -> Counter:
    summary = Counter(verdict.word for verdict in verdicts.values())
    for verdict in verdicts.values():
        faults = "\n".join(verdict.details) if verdict.word == "same" else ""
        summary.update(f"fault: {kind}" for kind in FAULTS if kind in faults)
        summary["with faults"] += bool(faults)
    return summary


def keep_failure(runner: Runner, seed: int, verdict: Verdict, options: argparse.Namespace) -> None:
    print(f"seed {seed} {verdict}", flush=True)
    if verdict.word != "invalid" and not options.no_shrinking and (test := shrunk(runner, seed, options.size, verdict)):
        options.keep.mkdir(parents=True, exist_ok=True)
        (path := options.keep / f"seed_{seed}.migoi").write_text(test, encoding="utf-8")
        print(f"shrunk to {path}:\n{test}", flush=True)


def run(options: argparse.Namespace) -> bool:
    """Compares a range of seeds, and shrinks what fails."""
    runner, total = Runner(options.runner, WAYS[options.way]), Counter()
    logged = options.log.read_text().splitlines() if options.log and options.log.exists() else []
    done = {entry["batch"]: entry["summary"] for entry in map(json.loads, logged)}
    for seeds in batches(options):
        name = f"{options.way}, size {options.size}, seeds {seeds.start}..{seeds.stop}"
        if name not in done:
            verdicts = judge_seeds(runner, seeds, options.size)
            failures = {seed: verdict for seed, verdict in verdicts.items() if verdict.word not in HARMLESS}
            # What is wrong with a whole library is the verdict of each program in it.
            for seed, verdict in {str(verdict): (seed, verdict) for seed, verdict in failures.items()}.values():
                keep_failure(runner, seed, verdict, options)
            done[name] = summary_of(verdicts)
            if options.log and not failures:
                with options.log.open("a") as log:
                    print(json.dumps({"batch": name, "summary": done[name]}), file=log)
        total.update(done[name])
    print(f"{options.way}: " + ", ".join(f"{total[key]} {key}" for key in sorted(total) if ":" not in key))
    missing = [kind for kind in FAULTS if options.every_fault and not total[f"fault: {kind}"]]
    print("".join(f"no program met the fault `{kind}`\n" for kind in missing), end="")
    are_all_harmless = sum(total[word] for word in HARMLESS) == options.count
    return not missing and are_all_harmless and total["same"] > 0.9 * options.count


def campaign(options: argparse.Namespace) -> bool:
    """Runs over 20,000 programs, shared out among the native ways."""
    firsts = accumulate(SHARES.values(), initial=options.first)
    return all([run(argparse.Namespace(**vars(options) | {"way": way, "first": first, "count": count}))
                for (way, count), first in zip(SHARES.items(), firsts)])


def catch(bug: str, options: argparse.Namespace) -> bool:
    sound = Runner(options.runner, WAYS[BUGS[bug]])
    runner = replace(sound, way=replace(sound.way, bug=bug))
    for seeds in batches(options):
        verdicts = judge_seeds(runner, seeds, options.size)
        caught = [(seed, verdict) for seed, verdict in verdicts.items() if verdict.word == "differs"]
        if not caught:
            continue
        seed, verdict = caught[0]
        print(f"{bug}: caught by program {seed - options.first + 1}, and by {len(caught)} of the first "
              f"{seeds.stop - options.first}", flush=True)
        if options.no_shrinking:
            return True
        test = shrunk(runner, seed, options.size, verdict) or ""
        lines = [line for line in test.splitlines() if not line.startswith("//")]
        print(f"shrunk to {len(lines)} lines:", *lines, sep="\n    ")
        with TemporaryDirectory() as folder:
            (path := Path(folder) / "shrunk.migoi").write_text(test, encoding="utf-8")
            words = [each.judge([path])[path].word for each in (runner, sound)]
        return words == ["differs", "same"] and len(lines) <= 30
    print(f"{bug}: not caught")
    return False


def plant(options: argparse.Namespace) -> bool:
    """Plants bugs one at a time. Each must be caught, and shrink to a small test that passes without it."""
    return all([catch(bug, options) for bug in options.bugs or BUGS])


def census(options: argparse.Namespace) -> bool:
    """Fails unless the programs hold every construct of the grammar, and every function of the manual."""
    made = Counter()
    for seed in range(options.first, options.first + options.count):
        made.update(make_program(seed, options.size).made)
        if len(made) >= len(CONSTRUCTS):
            break
    manual = (Path(__file__).parents[2] / "docs/library.md").read_text(encoding="utf-8")
    first_cells = " ".join(re.findall(r"^\| (`.*?) \|", manual, re.MULTILINE))
    documented = set(re.findall(r"`(?:\w+\.)?([a-z]\w+)(?![\w\[])", first_cells))
    used = set(re.findall(r"\w+", " ".join(made)))
    lacking = sorted(CONSTRUCTS - set(made)) + sorted(documented - used)
    print("".join(f"never made: {construct}\n" for construct in lacking), end="")
    print(f"{seed - options.first + 1} programs have {len(made)} constructs, "
          f"among them {len(documented & used)} of the library's names")
    return not lacking and set(made) <= CONSTRUCTS


def reach(options: argparse.Namespace) -> bool:
    """Fails unless every construct of the grammar runs. Past the first batch, it runs only programs with a new one."""
    runner, reached = Runner(options.runner, WAYS["interpreter"]), Counter()
    for seeds in batches(options):
        programs = [make_program(seed, options.size, MarkingWriter) for seed in seeds]
        wanted = MUST_RUN - set(reached)
        with TemporaryDirectory() as folder:
            paths = write_programs((each for each in programs if marks_in(each.text) & wanted), Path(folder))
            for output in runner.expectations(list(paths)):
                reached.update(marks_in(output))
        if seeds.start == options.first:
            print(f"of the first {len(seeds)} programs, so many reach:", *(
                f"{reached[name]:5} {name}" for name in SITUATIONS), sep="\n")
        if MUST_RUN <= set(reached):
            break
    print("".join(f"never reached: {construct}\n" for construct in sorted(MUST_RUN - set(reached))), end="")
    print(f"{seeds.stop - options.first} programs reach {len(MUST_RUN & set(reached))} constructs")
    return MUST_RUN <= set(reached)


def show(options: argparse.Namespace) -> bool:
    """Writes the programs of the seeds into the folder of --keep."""
    options.keep.mkdir(parents=True, exist_ok=True)
    programs = (make_program(seed, options.size) for seed in range(options.first, options.first + options.count))
    print(*write_programs(programs, options.keep), sep="\n")
    return True


def main() -> int:
    actions = {action.__name__: action for action in (run, campaign, plant, census, reach, show)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter,
                                     epilog="\n".join(f"{name:10}{each.__doc__}" for name, each in actions.items()))
    parser.add_argument("action", choices=actions)
    parser.add_argument("--runner", type=Path, default=Path("build/release/bin/differential_runner"))
    parser.add_argument("--way", choices=WAYS, default="clang-O0", help="which native code, if any")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=1000, help="how many programs")
    parser.add_argument("--size", type=int, default=1, help="multiplies the length of the programs")
    parser.add_argument("--batch", type=int, default=200, help="programs in one library")
    parser.add_argument("--log", type=Path, help="notes the batches that pass, and skips those that it has")
    parser.add_argument("--keep", type=Path, default=Path("build/differential"), help="where shrunk tests go")
    parser.add_argument("--no-shrinking", action="store_true")
    parser.add_argument("--every-fault", action="store_true", help="fail unless each kind of fault occurs")
    parser.add_argument("--bugs", nargs="+", choices=BUGS, help="which to plant")
    options = parser.parse_args()
    return 0 if actions[options.action](options) else 1


if __name__ == "__main__":
    sys.exit(main())
