"""Script types, each with the tags that the grammar knows it by."""
import re
from dataclasses import dataclass, field
from functools import cache


@dataclass(eq=False)
class Type:
    name: str
    tags: set[str]
    element: "Type | None" = None
    key: "Type | None" = None
    count: int = 0
    fields: list[tuple[str, "Type"]] = field(default_factory=list)
    base: "Type | None" = None

    @property
    def as_read(self) -> "Type":
        return INT if "storage" in self.tags else self

    @property
    def maker(self) -> str:
        """The function of a family that makes a value from a number."""
        return "make_" + re.sub(r"\W+", "_", self.name.replace("[]", "_list").lower()).strip("_")


def new_type(name: str, tags: str, **parts) -> Type:
    return Type(name, {name, *tags.split()}, **parts)


VALUE = "any stored"
NUMBER = f"{VALUE} scalar number ordered"
BOOL = new_type("bool", f"{VALUE} scalar")
INT, INT64 = (new_type(name, f"{NUMBER} integer signed negatable switchable") for name in ("int", "int64"))
UINT, UINT64 = (new_type(name, f"{NUMBER} integer switchable") for name in ("uint", "uint64"))
FLOAT, DOUBLE = (new_type(name, f"{NUMBER} real negatable") for name in ("float", "double"))
STORAGE = [new_type(name, "storage") for name in ("int8", "uint8", "int16", "uint16")]
VEC2 = new_type("vec2", f"{VALUE} vector", fields=[(name, FLOAT) for name in "xy"])
VEC3 = new_type("vec3", f"{VALUE} vector", fields=[(name, FLOAT) for name in "xyz"])
MAT4 = new_type("mat4", VALUE)
STRING = new_type("string", f"{VALUE} scalar ordered switchable")
ID = new_type("id", f"{VALUE} scalar switchable")
ASSET = new_type("asset", VALUE)
MOOD = new_type("Mood", f"{VALUE} scalar enum ordered switchable")
ENTITY = new_type("entity", f"{VALUE} handle world")
FIBER = new_type("fiber", f"{VALUE} world")
STATE = new_type("state", f"{VALUE} switchable world")
NUMBERS = [INT, UINT, INT64, UINT64, FLOAT, DOUBLE]


@cache
def array_of(element: Type, count: int = 0) -> Type:
    base, bracket, inner = element.name.partition("[")
    is_bits = element is BOOL and count != 0
    tags = f"{VALUE} made container sequence" + ("" if is_bits else " list") + ("" if count else " array")
    if element.as_read is element and not count:
        tags += " natural"  # A list of such elements has this type by itself.
    if element.tags & {"ordered", "storage"}:
        tags += " sortable"
    if element in (INT, INT64, FLOAT, DOUBLE):
        tags += " numbers"
    return new_type(f"{base}[{count or ''}]{bracket}{inner}", tags, element=element, count=count)


@cache
def map_of(key: Type, element: Type) -> Type:
    return new_type(f"map<{key.name}, {element.name}>", f"{VALUE} made container map", key=key, element=element)


@cache
def tuple_of(first: Type, second: Type) -> Type:
    return new_type(f"({first.name}, {second.name})", "any tuple", key=first, element=second)


INTS, STRINGS = array_of(INT), array_of(STRING)
INTS.tags.add("ints")
NAMED = {"ints": INTS, "strings": STRINGS} | {
    kind.name: kind for kind in (BOOL, *NUMBERS, VEC2, VEC3, STRING, ID, ENTITY)}

Step = tuple[Type, str]  # A container, or something with fields and the name of one.


@cache
def paths(whole: Type, part: Type, is_exact: bool) -> list[tuple[Step, ...]]:
    """The ways from a variable to its parts of a type. Unless `is_exact`, a storage type counts as `int`."""
    if (whole if is_exact else whole.as_read) is part or (not is_exact and whole.base is part):
        return [()]
    inside = [("", whole.element)] if "container" in whole.tags else whole.fields
    return [((whole, name), *rest) for name, kind in inside for rest in paths(kind, part, is_exact)]
