"""Reads the manual's pages into steps: its fenced blocks and hidden commands. tests/README.md explains the markers."""
import re
import textwrap
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]

FENCE = re.compile(r"^(?P<indent> *)(?P<fence>```+|~~~+)(?P<language>\S*).*\n(?P<text>(?s:.*?))^ *(?P=fence)$", re.M)
MARKER = re.compile(r"^ *<!-- (?P<slow>slow\b ?)?(?:(?P<kind>\w+): (?P<argument>.+?) )?-->$", re.M)
CAPTION = re.compile(r" *`([^` ]+)`")
DEV_COMMAND = re.compile(r"(\w+=\S+ )*\./dev \w[^;&]*")
KINDS = {"file", "output", "excerpt", "compiled", "exit", "untested"}


@dataclass
class Step:
    place: str
    kind: str
    argument: str = ""
    language: str = ""
    text: str = ""
    is_slow: bool = False


def unmarked_kind(step, above):
    """Gives the kind and its argument, or None if nothing would check the block."""
    if caption := CAPTION.fullmatch(above):
        return "file", caption[1]
    if step.language == "sh" and all(DEV_COMMAND.fullmatch(line.split(" #")[0]) for line in step.text.splitlines()):
        return "dev", ""
    return {"sh": ("exit", "0"), "console": ("exit", "0"), "diff": ("patch", "")}.get(step.language)


def read_block(place, fence, above):
    step = Step(place, "", language=fence["language"], text=textwrap.dedent(fence["text"]))
    marker = MARKER.fullmatch(above[-1])
    if marker and marker["kind"] != "run":
        step.is_slow = bool(marker["slow"])
        above = above[:-1]
    meaning = (marker["kind"], marker["argument"]) if marker and marker["kind"] in KINDS else None
    meaning = meaning or unmarked_kind(step, above[-1])
    if not meaning:
        raise SystemExit(f"{place}: nothing checks this block; give it one of the markers in tests/README.md")
    step.kind, step.argument = meaning
    return step


def steps_of(page):
    text = page.read_text(encoding="utf-8")

    def place(offset):
        return f"{page}:{len(text[:offset].splitlines()) + 1}"

    steps = {fence.start(): read_block(place(fence.start()), fence, ["", "", *text[:fence.start()].splitlines()])
             for fence in FENCE.finditer(text)}
    for comment in re.finditer(r"^ *<!--.*", without_blocks(text), re.M):
        marker = MARKER.fullmatch(comment[0])
        if marker and marker["kind"] == "run":
            steps[comment.start()] = Step(place(comment.start()), "run", marker["argument"],
                                          is_slow=bool(marker["slow"]))
        elif not marker or marker["kind"] not in {None, *KINDS} or comment.end() + 1 not in steps:
            raise SystemExit(f"{place(comment.start())}: this is no marker, or it is not directly above a block")
    return [steps[offset] for offset in sorted(steps)]


def without_blocks(text):
    """Every other character keeps its place."""
    return FENCE.sub(lambda fence: re.sub(".", " ", fence[0]), text)
