#!/usr/bin/env python3
"""Checks Migoi on the BulletML of rRootage, Noiz2sa and PARSEC47, which it fetches from Debian's packages.

Each file runs twice, from a still emitter and from a moving one. Every run must give libbulletml's trace, and
`migoi verify` must find the two back ends identical. libbulletml's own samples join in where they are installed.

Exit status: 0 all agree, 1 some do not, 2 bad usage, 77 the packages could not be fetched.
"""
import argparse
import itertools
import shutil
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from oracle import BUILD, Case, back_end_difference, build_oracle, count_failures, trace_difference

PACKAGES = ["rrootage-data", "noiz2sa-data", "parsec47-data"]
GAME_FILE_COUNT = 226
SAMPLES = Path("/usr/share/doc/libbulletml-dev/doc/sample")
EXAMPLE = "rrootage/normal/[Progear]_round_3_boss_wave_bullets.xml"
UNAVAILABLE = 77


def unpack_games(scratch: Path) -> Path:
    """Gives a folder in `scratch` that holds only the patterns, in a folder for each game."""
    subprocess.run(["apt-get", "download", *PACKAGES], cwd=scratch, check=True, capture_output=True, text=True)
    for package in scratch.glob("*.deb"):
        subprocess.run(["dpkg-deb", "-x", package, scratch], check=True, capture_output=True, text=True)
    games = scratch / "usr/share/games"
    for pattern in games.rglob("*.xml"):
        copy = scratch / "patterns" / pattern.relative_to(games)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(pattern, copy)
    return scratch / "patterns"


def fetch_games(cache: Path) -> Path:
    """The folder appears only once it is complete."""
    games = cache / "games"
    if games.is_dir():
        return games
    cache.mkdir(parents=True, exist_ok=True)
    try:
        with tempfile.TemporaryDirectory(dir=cache) as scratch:
            unpack_games(Path(scratch)).rename(games)
    except (OSError, subprocess.CalledProcessError) as error:
        print(f"Cannot fetch {', '.join(PACKAGES)}: {getattr(error, 'stderr', error)}\n"
              f"Run `apt-get update`, or put the games' XML files in {games}.", file=sys.stderr)
        sys.exit(UNAVAILABLE)
    return games


def find_patterns(games: Path) -> list[Path]:
    patterns = sorted(games.rglob("*.xml"))
    if len(patterns) != GAME_FILE_COUNT:
        sys.exit(f"{games} holds {len(patterns)} patterns, not {GAME_FILE_COUNT}")
    samples = sorted(sample for sample in SAMPLES.glob("*.xml") if sample.name != "template.xml")
    print(f"{len(patterns)} game files and {len(samples)} of libbulletml's samples")
    return patterns + samples


def frames_to_compare(pattern: Path, moving_emitter: bool) -> int:
    """These lasers aim while they cross the target, which magnifies the rounding of our float positions."""
    return 180 if moving_emitter and pattern.name == "[G_DARIUS]_homing_laser.xml" else 300


def cases_of(patterns: list[Path], ranks: list[float], rands: list[float]) -> list[Case]:
    return [Case(pattern, moving_emitter=moving, frames=frames_to_compare(pattern, moving), rank=rank, rand=rand)
            for rank, rand, moving, pattern in itertools.product(ranks, rands, (False, True), patterns)]


def evenly_spread(patterns: list[Path], count: int | None) -> list[Path]:
    if count is None or count >= len(patterns):
        return patterns
    return [patterns[index * len(patterns) // count] for index in range(count)]


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--migoi", type=Path, default=BUILD / "release/bin/migoi", help="the tool under test")
    parser.add_argument("--oracle", type=Path, help="a build of trace.cpp; without it, one is made in the cache")
    parser.add_argument("--cache", type=Path, default=BUILD / "corpus", help="where the games' files are kept")
    parser.add_argument("--native-sample", type=int, metavar="N", help="verify only N files natively")
    parser.add_argument("--rank", type=float, nargs="+", default=[0.5], help="the values of $rank to try")
    parser.add_argument("--rand", type=float, nargs="+", default=[0.5], help="the constants for $rand to try")
    parser.add_argument("--jobs", type=int, help="how many runs at once; the default is one for each core")
    parser.add_argument("--example", action="store_true", help="only print the path of one game's pattern")
    return parser.parse_args()


def main() -> int:
    arguments = parse_arguments()
    games = fetch_games(arguments.cache.resolve())
    if arguments.example:
        print(games / EXAMPLE)
        return 0
    if not arguments.migoi.is_file():
        sys.exit(f"There is no {arguments.migoi}. Run `./dev build`, or give --migoi.")
    oracle = arguments.oracle or build_oracle(arguments.cache)
    patterns = find_patterns(games)
    sample = evenly_spread(patterns, arguments.native_sample)
    failures = count_failures("The same as libbulletml", partial(trace_difference, arguments.migoi, oracle),
                              cases_of(patterns, arguments.rank, arguments.rand), arguments.jobs)
    failures += count_failures("The same on both back ends", partial(back_end_difference, arguments.migoi),
                               cases_of(sample, arguments.rank, arguments.rand), arguments.jobs)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
