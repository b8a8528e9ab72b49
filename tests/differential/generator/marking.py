"""Writes the same programs with marks: prints that tell which constructs have been reached."""
import re

from .grammar import GROUPS
from .plan import Scope
from .program import CONSTRUCTS, ProgramWriter

# Bodies, by how their text begins.
BODIES = {
    "an overriding routine": r"override .*\w\d+\(", "a call of `super`": r".*\n(wait )?super\.",
    "an overriding state": r"override .*state \w+ {", "an overriding handler": "override on ",
    "a static routine": "static ", "init": "init", "enter": "enter", "exit": "exit", "a final state": ".*final state",
    "a second track": ".*state Aside", "a handler of `Destroyed`": ".*on Destroyed",
    "a handler of `Touch`": ".*on Touch"}

# Points within a statement: what its scope must allow, its text, and that text with the place of the mark.
LAST = r"(?s)\A(%s.*)"
POINTS = {
    "`goto` in a handler": ("sender", r"\) (goto .*;)\Z", r") { MARK \1 }"),
    "`goto` where code may wait": ("wait", r"\) (goto .*;)\Z", r") { MARK \1 }"),
    "`destroy` in a handler": ("sender", r"(destroy\(\w+\);)\Z", r"{ MARK \1 }"),
    "a jump": ("nested", r"\) ((break|continue|return)\b.*;)\Z", r") { MARK \1 }"),
    "the body of a `defer`": ("world", r"\Adefer {", "defer { MARK"),
    "the end of a `race`": ("wait", LAST % "race", r"\1 MARK"),
    "the end of a `sync`": ("wait", LAST % "sync", r"\1 MARK"),
    "the end of a wait for an event": ("wait", LAST % "start later", r"\1 MARK"),
    "the result of a task": ("wait", LAST % r"var \w+ = wait ", r"\1 MARK")}

SITUATIONS = [*BODIES, *POINTS]
MUST_RUN = {group.construct(template) for group in GROUPS for template in group.templates} | set(SITUATIONS)
NAMES = sorted(CONSTRUCTS | MUST_RUN)
NUMBERS = {name: number for number, name in enumerate(NAMES)}


def mark(constructs: list[str]) -> str:
    return f'print("reached:{"".join(f" {NUMBERS[name]}" for name in constructs)}");'


def marks_in(text: str) -> set[str]:
    """The text is a program or its output."""
    return {NAMES[int(number)] for found in re.findall(r"reached:([ \d]*)", text) for number in found.split()}


class MarkingWriter(ProgramWriter):
    def statement(self, scope: Scope) -> str:
        """An expression counts as reached with the statement that holds it. Inner statements have taken their own."""
        before = len(self.made)
        text = super().statement(scope)
        own, self.made[before:] = self.made[before:], []
        for name, (ability, pattern, marked) in POINTS.items():
            if ability in scope.abilities:
                text = re.sub(pattern, marked.replace("MARK", mark([name])), text)
        return f"{mark(own)}\n{text}"

    def code(self, head: str, scope: Scope, length: int, start: str = "", end: str = "") -> str:
        names = [name for name, pattern in BODIES.items() if re.match(pattern, f"{head} {{\n{start}")]
        return super().code(head, scope, length, f"{start}\n{mark(names)}", end)
