"""Builds the scripts in scenes/ for the helpers that load them."""
import argparse
from pathlib import Path

from contest import Command, output_of

FOLDER = Path(__file__).resolve().parent / "scenes"


def native_module(name: str, options: argparse.Namespace) -> Path:
    library: Path = options.scratch / f"{name}.so"
    output_of([options.migoi, "build", FOLDER / f"{name}.migoi", "--config", "final", "-o", library])
    return library


def seconds_of(command: Command) -> dict[str, float]:
    """What a helper prints, by contender."""
    return {name: float(value) for name, value in map(str.split, output_of(command).splitlines())}
