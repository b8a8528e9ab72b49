#!/usr/bin/env python3
"""Runs clang-tidy on C++ files: tidy.py BUILD_FOLDER FILE...

Nearly all of clang-tidy's time goes into the standard headers, so it is given many files as one translation unit.
"""
import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from tempfile import NamedTemporaryFile

ROOT = Path(__file__).resolve().parents[2]
FILES_PER_BATCH = 48
UNNAMED_NAMESPACE = re.compile(r"^namespace \{$(.*?)^\}  // namespace$", re.MULTILINE | re.DOTALL)
DECLARED_NAME = re.compile(r"^(?!template|TEST|TYPED_TEST|using [\w:]+;)[\w\[][^=({\n]*?(\w+)(?: :.*| [={]|[({;\[])",
                           re.MULTILINE)
CLASH = re.compile(r"^.*error: .*(redefinition|ambiguous|conflict|cannot be overloaded).*", re.MULTILINE)


@dataclass
class Batch:
    room: str
    files: list[Path] = field(default_factory=list)
    names: set[str] = field(default_factory=set)


def private_names(file: Path) -> set[str]:
    """Two files that share one of these cannot share a translation unit. It relies on clang-format's layout."""
    text = file.read_text(encoding="utf-8")
    names = {name for part in UNNAMED_NAMESPACE.findall(text) for name in DECLARED_NAME.findall(part)}
    aliases = set(re.findall(r"^using (\w+) =", text, re.MULTILINE))
    entry_points = re.findall(r"^(?:int (?=main\()|std::unique_ptr<Command> )(\w+)\(", text, re.MULTILINE)
    return names | aliases | set(entry_points)


def room_of(file: Path) -> str:
    """Files of one room include much the same headers."""
    parts = file.relative_to(ROOT).parts
    if parts[:2] == ("src", "compiler"):
        return "compiler"
    return parts[0] if parts[0] in ("src", "bench") else "programs"


def make_batches(files: list[Path]) -> list[list[Path]]:
    batches: list[Batch] = []
    for file in files:
        names, room = private_names(file), room_of(file)
        fitting = [b for b in batches if b.room == room and len(b.files) < FILES_PER_BATCH and not b.names & names]
        if not fitting:
            batches.append(Batch(room))
        batch = fitting[0] if fitting else batches[-1]
        batch.files.append(file)
        batch.names |= names
    return sorted((batch.files for batch in batches), key=len, reverse=True)


def preprocessor_flags(build: Path) -> list[str]:
    """Those of every target together."""
    commands = json.loads((build / "compile_commands.json").read_text(encoding="utf-8"))
    words = (word for entry in commands for word in shlex.split(entry["command"].replace("-isystem ", "-isystem")))
    return sorted({word for word in words if word.startswith(("-I", "-isystem", "-D"))})


def findings(build: Path, flags: list[str], files: list[Path]) -> str:
    with NamedTemporaryFile("w", suffix=".cpp", dir=build, encoding="utf-8") as unit:
        unit.writelines(f'#include "{file}"  // NOLINT\n' for file in files)
        unit.flush()
        result = subprocess.run(["clang-tidy", "--quiet", f"--config-file={ROOT / '.clang-tidy'}", unit.name, "--",
                                 "-std=c++20", "-ferror-limit=0", *flags],
                                capture_output=True, encoding="utf-8", errors="replace")
    if len(files) > 1 and (clash := CLASH.search(result.stdout)):
        print(f"Splitting a batch of {len(files)} files, which costs time, because of\n  {clash[0]}", flush=True)
        return findings(build, flags, files[:len(files) // 2]) + findings(build, flags, files[len(files) // 2:])
    return "" if result.returncode == 0 else result.stdout or f"clang-tidy failed on {files}:\n{result.stderr}"


def main() -> int:
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    build, *files = (Path(argument).resolve() for argument in sys.argv[1:])
    # The C++ of an extern model compiles only inside its generated module.
    batches = make_batches(sorted(file for file in files if not file.name.endswith(".model.cpp")))
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        found = "".join(pool.map(partial(findings, build, preprocessor_flags(build)), batches))
    print(found or f"No findings in {len(files)} files ({len(batches)} batches)")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
