#!/usr/bin/env python3
"""Takes the program out of a page of the manual: manual.py PAGE FOLDER

Its C++ blocks become the body of `main`, its script blocks one script, and its text block the expected output.
"""
import re
import sys
from pathlib import Path


def blocks(page: str, language: str) -> str:
    return "\n".join(re.findall(rf"^```{language}\n(.*?)^```$", page, re.MULTILINE | re.DOTALL))


def main() -> None:
    page = Path(sys.argv[1]).read_text(encoding="utf-8")
    folder = Path(sys.argv[2])
    lines = blocks(page, "cpp").splitlines()
    includes = [line for line in lines if line.startswith("#include")]
    body = [line for line in lines if line not in includes]
    (folder / "scripts").mkdir(parents=True, exist_ok=True)
    (folder / "main.cpp").write_text("\n".join([*includes, "int main() {", *body, "}\n"]), encoding="utf-8")
    (folder / "scripts" / "manual.migoi").write_text(blocks(page, "c"), encoding="utf-8")
    (folder / "output.txt").write_text(blocks(page, "text"), encoding="utf-8")


if __name__ == "__main__":
    main()
