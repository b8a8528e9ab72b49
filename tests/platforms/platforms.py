#!/usr/bin/env python3
"""Builds Migoi for each platform, and holds them all to the results of a reference build."""
import argparse
import re
import shutil
import sys
from contextlib import nullcontext
from pathlib import Path

import games
from building import PLATFORMS, ROOT, WORK, Failure, Platform, build_game, build_migoi
from running import expect_same, probe_on, wine
from windows_tool import WindowsTool


def parse_arguments() -> argparse.Namespace:
    names = [platform.name for platform in PLATFORMS]
    parser = argparse.ArgumentParser(prog="./dev platforms", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="PLATFORM", help=f"any of {', '.join(names)}; by default all")
    parser.add_argument("--reference", type=Path, default=ROOT / "build" / "release", metavar="FOLDER",
                        help="a build for this machine that holds the tool; by default build/release")
    arguments = parser.parse_args()
    if unknown := set(arguments.names) - set(names):
        parser.error(f"there is no platform {min(unknown)}; choose from {', '.join(names)}")
    return arguments


def reference_platform(build: Path) -> Platform:
    compiler = re.search(r"^CMAKE_CXX_COMPILER:\w+=(.*)", (build / "CMakeCache.txt").read_text(encoding="utf-8"), re.M)
    return Platform("reference", f"-DCMAKE_CXX_COMPILER={compiler[1] if compiler else 'c++'}", "", "release")


def say(platform: Platform, text: str) -> None:
    print(f"{platform.name:<13} {text}", flush=True)


class Comparison:
    """The first platform that it checks gives the results that the others must have."""

    def __init__(self, content: games.Content) -> None:
        self.content = content
        self.hashes: list[str] = []
        self.script_results: list[str] = []

    def check(self, platform: Platform) -> None:
        with probe_on(platform, WORK) as probe:
            for back_end in self.content.back_ends(platform):
                hashes = games.play_scenes(probe, self.content, platform, back_end)
                self.hashes = self.hashes or hashes
                expect_same(f"the scenes, {back_end}", hashes, self.hashes)
                say(platform, f"{back_end:<12} {hashes[-1]}, and the same in each before")

            results = games.play_scripts(probe, self.content)
            self.script_results = self.script_results or results
            expect_same("the script tests", results, self.script_results)
            count = len({line.split(":")[0] for line in results})
            say(platform, f"{count} script tests give the same output and hashes")

            games.check_replacing_a_module(probe, self.content, platform)
            games.check_stacks(probe, self.content, platform)
            say(platform, "a module is replaced in a running game; deep recursion faults on small stacks")
        games.check_crash_reports(self.content, platform)
        say(platform, "a crash names its script")
        if platform.is_windows:
            WindowsTool(platform, self.content.tool).check_all()
            say(platform, "migoi.exe checks, runs, watches, generates, builds and debugs as on Linux")


def check_all(reference: Path, others: list[Platform]) -> None:
    shutil.rmtree(WORK / "saves", ignore_errors=True)
    (WORK / "saves").mkdir(parents=True)
    content = games.Content(reference / "bin" / "migoi")
    content.make()
    comparison = Comparison(content)
    platforms = [reference_platform(reference), *others]
    for platform in platforms:
        say(platform, "building")
        build_game(platform, build_migoi(platform) if platform in others else reference, content.modules)
        comparison.check(platform)
    for platform in platforms:
        games.check_saves(content, platform, platforms, comparison.hashes)
        say(platform, f"both back ends go on alike from all {2 * len(platforms)} saves")


def main() -> int:
    arguments = parse_arguments()
    chosen = [platform for platform in PLATFORMS if platform.name in arguments.names or not arguments.names]
    try:
        with wine() if any(platform.is_windows for platform in chosen) else nullcontext():
            check_all(arguments.reference.resolve(), chosen)
    except Failure as failure:
        print(f"FAILED: {failure}", file=sys.stderr)
        return 1
    print(f"The reference agrees with {', '.join(platform.name for platform in chosen)}.")
    return 0


if __name__ == "__main__":
    sys.exit(main())
