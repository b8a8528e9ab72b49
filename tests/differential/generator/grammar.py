"""Reads the `.grammar` files.

A group of templates begins with `== RESULT over TAG needs ABILITY… : TOPIC WEIGHT`, where `over` and `needs` are
optional. It stands once for each type `T` with the tag that a program uses. The result is `statement`, a type's name,
`T`, or its element `E` or key `K`. The topic `leaf` holds what ends an expression.

In a template, indented lines continue the one before, and backquotes hold alternatives between spaces. `@int` or `@T`
is any value of the type, `@=T` one that may take its type from where it stands, and `@&T` a place that may be changed.
Every other `@name` is the method `name` of `Holes`.
"""
import re
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

HEADING = re.compile(r"== (\w+)(?: over (\w+))?(?: needs ([\w ]+))? : (\w+) ([\d.]+)")
HOLE = re.compile(r"@([&=]?\w+)")


@dataclass(eq=False)
class Group:
    result: str
    tag: str | None
    needs: frozenset[str]
    topic: str
    weight: float
    templates: list[str] = field(default_factory=list)

    def construct(self, template: str) -> str:
        return f"{template} over {self.tag}" if self.tag else template


def alternatives(template: str) -> list[str]:
    if "`" not in template:
        return [template]
    before, choices, after = template.split("`", 2)
    return [before + choice + rest for choice in choices.split() for rest in alternatives(after)]


@cache
def pieces_of(template: str) -> list[str]:
    """Text and the names of holes by turns."""
    return HOLE.split(template)


def read_groups(path: Path) -> list[Group]:
    groups: list[Group] = []
    for line in re.split(r"\n(?! )", path.read_text(encoding="utf-8")):
        if heading := HEADING.fullmatch(line):
            result, tag, needs, topic, weight = heading.groups()
            groups.append(Group(result, tag, frozenset((needs or "").split()), topic, float(weight)))
        elif line and not line.startswith("# "):
            groups[-1].templates += alternatives(line.replace("\n    ", "\n"))
    return groups


GROUPS = [group for path in sorted(Path(__file__).parent.glob("*.grammar")) for group in read_groups(path)]
