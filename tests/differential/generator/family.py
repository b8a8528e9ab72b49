"""The types and helpers that neighbouring seeds share, so that C++ instantiates its templates once for many."""
from functools import lru_cache
from pathlib import Path
from random import Random

from .kinds import (ASSET, BOOL, DOUBLE, FLOAT, ID, INT, INT64, INTS, MOOD, NUMBERS, STORAGE, STRING, STRINGS, UINT64,
                    VALUE, VEC2, VEC3, Type, array_of, map_of, new_type)

FAMILY_SIZE = 100
HELPERS = (Path(__file__).parent / "helpers.migoi").read_text(encoding="utf-8")
KEY = new_type("Key", f"{VALUE} made struct", fields=[("a", INT), ("b", STORAGE[1])])


def from_number(kind: Type, number: str) -> str:
    """A value that differs with the `int`."""
    if "made" in kind.tags:
        return f"{kind.maker}({number})"
    spellings = {INT: number, BOOL: f"{number} % 2 == 0", STRING: f'"k{{{number}}}".repeat(1 + {number} % 2 * 8)',
                 ID: f'to_id("k{{{number}}}")', ASSET: 'asset("hero")'}
    return spellings.get(kind, f"{kind.name}({number})" if kind.as_read is kind else f"{number} * 50")


def maker_of(kind: Type) -> str:
    """What it makes has at least four elements. From 0, an array of plain data is large enough to be lent."""
    if kind.element is None:
        fields = ", ".join(f"{name}: {from_number(of, 'k')}" for name, of in kind.fields if of.count < 100)
        return f"{kind.name} {kind.maker}(int k) {{ return {kind.name}{{{fields}}}; }}"
    element = from_number(kind.element, "(k + i) % 5")
    if kind.key:
        turns, add = "4", f"made[{from_number(kind.key, 'i')}] = {element}"
    elif kind.count:
        turns, add = str(kind.count), f"made[i] = {element}"
    else:
        turns, add = "(k == 0 ? 260 : 4 + k % 3)" if "numbers" in kind.tags else "5", f"made.push({element})"
    return (f"{kind.name} {kind.maker}(int k) {{\n{kind.name} made;\nfor (var i in 0..{turns}) {add};\n"
            "return made;\n}")


class Family:
    def __init__(self, number: int) -> None:
        random = Random(f"family {number}")
        plain = [BOOL, *NUMBERS, *STORAGE, VEC2, VEC3, MOOD, ID, ASSET]
        cell = new_type("Cell", f"{VALUE} made struct", fields=list(zip("abc", random.sample(plain, 3))))
        table = map_of(random.choice([INT, STRING, KEY, MOOD, ID, INT64]), random.choice([INT, STRING, INTS, cell]))
        extra = random.choice([cell, INTS, table, array_of(INT, 4), DOUBLE])
        self.pack = new_type("Pack", f"{VALUE} made struct pack",
                             fields=[("n", INT), ("s", STRING), ("xs", INTS), ("extra", extra)])
        big = new_type("Big", f"{VALUE} made struct pack",
                       fields=[("n", INT), ("wide", array_of(INT, random.choice([100, 300]))), ("xs", INTS)])
        others = [array_of(element) for element in (self.pack, cell, FLOAT, INT64, BOOL, VEC2, random.choice(STORAGE))]
        others += [array_of(element, 4) for element in (INT, STRING, INTS, cell, DOUBLE, array_of(INT, 5))]
        others += [array_of(BOOL, 11), map_of(random.choice([INT, STRING, UINT64]), self.pack)]
        self.composites = [INTS, STRINGS, array_of(INTS), cell, table, self.pack, big, *random.sample(others, 4)]
        self.events = [new_type("Ping", "event struct world", fields=[("n", INT)]),
                       new_type("Load", "event struct world", fields=[("s", STRING), ("xs", INTS)])]
        self.text = "\n".join([
            f"enum Mood {{ calm, angry = {random.randint(1, 4)}, sleepy }}",
            *(self.declaration(kind, random) for kind in (KEY, cell, self.pack, big)),
            *(maker_of(kind) for kind in self.with_parts(self.composites)), HELPERS])

    @staticmethod
    def declaration(kind: Type, random: Random) -> str:
        fields = (f"{of.name} {name}{' = 3' if 'number' in of.tags and random.random() < 0.4 else ''};"
                  for name, of in kind.fields)
        return f"struct {kind.name} {{ {' '.join(fields)} }}"

    @staticmethod
    def with_parts(kinds: list[Type]) -> list[Type]:
        found = list(kinds)
        for kind in found:
            parts = dict.fromkeys([kind.key, kind.element, *(of for _, of in kind.fields)])
            found += [part for part in parts if part and "made" in part.tags and part not in found]
        return found


@lru_cache(maxsize=4)
def family_numbered(number: int) -> Family:
    return Family(number)


def family_of(seed: int) -> Family:
    return family_numbered(seed // FAMILY_SIZE)
