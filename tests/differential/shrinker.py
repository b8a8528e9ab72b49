"""Shrinks a program that fails to a script test that fails in the same way."""
import re
from collections.abc import Callable, Iterator
from itertools import count, islice
from pathlib import Path

from comparison import Runner, Verdict
from generator.program import indented

Edits = Callable[[list[str], int], Iterator[list[str]]]  # The ways to make one line, or its block, smaller.
CLOSERS = {"(": ")", "[": "]", "{": "}"}
SIMPLEST = ["0", "1", "true", '"a"']


def end_of_block(lines: list[str], first: int) -> int:
    level = 0
    for at in range(first, len(lines)):
        level += lines[at].endswith("{") - (at > first and lines[at].startswith("}"))
        if level == 0:
            return at
    return len(lines) - 1


def removals(lines: list[str], at: int) -> Iterator[list[str]]:
    if lines[at].startswith(("//", "}")):
        return
    end = end_of_block(lines, at)
    yield lines[:at] + lines[end + 1:]
    if end > at + 1:
        yield lines[:at + 1] + lines[end:]
        yield lines[:at] + [line for line in lines[at + 1:end] if not re.match(r"} else|case |default:", line)] \
            + lines[end + 1:]


def parts_of(inside: str) -> list[str]:
    """The operands or arguments between a pair of brackets."""
    parts, level, start = [], 0, 0
    for mark in re.finditer(r'[(\[{]|[)\]}]|, | [-+*/%&|^<>=!?:]+ ', inside):
        level += (mark[0] in "([{") - (mark[0] in ")]}")
        if level == 0 and len(mark[0]) > 1:
            parts.append(inside[start:mark.start()])
            start = mark.end()
    return [*parts, inside[start:]]


def simpler_lines(line: str) -> Iterator[str]:
    """What stands in brackets gives way to one of its parts or to a literal. The compiler sorts out what fits."""
    for opening in re.finditer(r"[\w.]*([(\[{])", line):
        level = 0
        for close in range(opening.start(1), len(line)):
            level += (line[close] == opening[1]) - (line[close] == CLOSERS[opening[1]])
            if level == 0:
                inside = line[opening.end():close]
                before, after = line[:opening.start()], line[close + 1:]
                yield before + after.lstrip()
                yield from (before + part + after for part in SIMPLEST + parts_of(inside))
                for part in parts_of(inside):
                    insides = [part, *(inside.replace(part, simple, 1) for simple in SIMPLEST)]
                    yield from (line[:opening.end()] + simpler + line[close:] for simpler in insides)
                break


def simplifications(lines: list[str], at: int) -> Iterator[list[str]]:
    if not lines[at].startswith("//"):
        shorter = {line for line in simpler_lines(lines[at]) if len(line) < len(lines[at])}
        yield from (lines[:at] + [line] + lines[at + 1:] for line in sorted(sorted(shorter), key=len))


class Shrinker:
    def __init__(self, runner: Runner, verdict: Verdict, folder: Path) -> None:
        needs_cpp = verdict.symptom != ("differs", "optimised")
        self.runner = runner if needs_cpp else runner.without_cpp()
        self.symptom, self.folder, self.numbers = verdict.symptom, folder, count()
        self.tried: set[tuple[str, ...]] = set()

    def write(self, lines: list[str]) -> Path:
        path = self.folder / str(next(self.numbers)) / "shrunk.migoi"
        path.parent.mkdir(parents=True)
        path.write_text(indented("\n".join(lines)), encoding="utf-8")
        return path

    def first_failing(self, candidates: Iterator[list[str]]) -> list[str] | None:
        """Several share one run, and one library."""
        fresh = (lines for lines in candidates if tuple(lines) not in self.tried)
        while some := list(islice(fresh, 16)):
            paths = [self.write(lines) for lines in some]
            verdicts = self.runner.judge(paths)
            for path, lines in zip(paths, some):
                if verdicts[path].symptom == self.symptom:
                    return lines
                self.tried.add(tuple(lines))
        return None

    def sweep(self, lines: list[str], edits: Edits, is_outermost: bool = False) -> list[str]:
        """From the end, since what is later uses what is earlier."""
        for at in reversed(range(len(lines))):
            if is_outermost and sum(line.endswith("{") - line.startswith("}") for line in lines[:at]) > 1:
                continue
            while at < len(lines) and (smaller := self.first_failing(edits(lines, at))):
                lines = smaller
                if edits is removals:
                    break
        return lines

    def without_unused(self, lines: list[str]) -> list[str]:
        """Drops at one go every top-level declaration that nothing names."""
        kept, at = [], 0
        while at < len(lines):
            end = end_of_block(lines, at) + 1
            name = re.search(r"(\w+)(?:\(| \{| =|;| :)", lines[at].removeprefix("("))
            rest = "\n".join(kept + lines[end:])
            if lines[at].startswith("//") or not name or name[1] == "main" or re.search(rf"\b{name[1]}\b", rest):
                kept += lines[at:end]
            at = end
        if kept == lines or not self.first_failing(iter([kept])):
            return lines
        return self.without_unused(kept)

    def shrink(self, family: str, program: str) -> str | None:
        """None if the failure needs the two files apart."""
        text = re.sub(r"_of\d+\b|import .*", "", program)
        lines = [line.strip() for line in (family + text).splitlines() if line.strip()]
        if not self.first_failing(iter([lines])):
            return None
        lines = self.sweep(self.without_unused(lines), removals, True)
        while (smaller := self.round(lines)) != lines:
            lines = smaller
        path = self.write(lines)
        return path.read_text(encoding="utf-8") + self.runner.expectations([path])[0]

    def round(self, lines: list[str]) -> list[str]:
        return self.without_unused(self.sweep(self.without_unused(self.sweep(lines, removals)), simplifications))
