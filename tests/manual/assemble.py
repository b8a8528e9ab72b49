"""Puts the manual's C++ blocks into their places in one program: assemble.py TEMPLATE OUTPUT"""
import re
import sys
from collections import defaultdict
from pathlib import Path

from pages import PAGES, steps_of

INCLUDE = re.compile(r"^#include.*", re.M)


def main():
    template, output = map(Path, sys.argv[1:])
    slots = defaultdict(str)
    includes = []
    for step in (step for page in PAGES for step in steps_of(page) if step.kind == "compiled"):
        includes += INCLUDE.findall(step.text)
        slots[step.argument] += INCLUDE.sub("", step.text)

    text = template.read_text(encoding="utf-8")
    if unpaired := set(re.findall(r"@(\w+)@", text)) ^ set(slots):
        raise SystemExit(f"{template}: each slot needs a block, and each block a slot: {', '.join(sorted(unpaired))}")
    text = "\n".join([*includes, re.sub(r"@(\w+)@", lambda slot: slots[slot[1]], text)])
    # An edit of the prose compiles nothing.
    if not output.exists() or output.read_text(encoding="utf-8") != text:
        output.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
