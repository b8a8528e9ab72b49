"""Builds TREE/bin/migoi from a patched copy of the sources: rebuild.py BUILD_FOLDER TREE

It compiles only the sources that differ, and takes all else from the build. That holds while a patch to a header only
adds to it.
"""
import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

from pages import ROOT

BUILD, TREE = (Path(argument).resolve() for argument in sys.argv[1:])


def in_tree(text):
    return re.sub(rf"{re.escape(str(ROOT))}/(?=(include|src|tools)\b)", lambda _: f"{TREE}/", text)


def is_patched(unit):
    """A unity build's unit includes its sources."""
    sources = map(Path, [unit, *re.findall(r'^#include "(/.*\.cpp)"', Path(unit).read_text(encoding="utf-8"), re.M)])
    return any(Path(in_tree(str(source))).read_bytes() != source.read_bytes() for source in sources)


def compile_again(entry, output):
    source = output.with_suffix(".cpp")
    unit = Path(entry["file"])
    is_unity = BUILD in unit.parents
    source.write_text(in_tree(unit.read_text(encoding="utf-8") if is_unity else f'#include "{unit}"'), encoding="utf-8")
    words = shlex.split(in_tree(entry["command"]))
    subprocess.run([*words[:words.index("-o")], "-O0", "-Werror", "-c", source, "-o", output], check=True)
    return output


def main():
    (TREE / "bin").mkdir(exist_ok=True)
    entries = [entry for entry in json.loads((BUILD / "compile_commands.json").read_bytes())
               if re.search(r" -o (src|tools)/", entry["command"]) and is_patched(entry["file"])]
    objects = [compile_again(entry, TREE / f"bin/{number}.o") for number, entry in enumerate(entries)]
    commands = subprocess.check_output(["ninja", "-t", "commands", "migoi_cli"], cwd=BUILD, text=True)
    compiler, *words = shlex.split(commands.splitlines()[-1].split(" && ")[1])
    words[words.index("-o") + 1] = TREE / "bin/migoi"
    # The linker takes from a library only what these objects have not defined.
    subprocess.run([compiler, *objects, *words], cwd=BUILD, check=True)


if __name__ == "__main__":
    main()
