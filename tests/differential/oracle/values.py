"""Script values as immutable Python ones, and the state that a generated program runs on."""
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

INT, BOOL, STRING, INTS, GRID, TRIO, PACK, PACKS, TABLE = (
    "int", "bool", "string", "int[]", "int[][]", "int[3]", "Pack", "Pack[]", "map<int, string>")
STORED = [INT, INT, INT, STRING, INTS, INTS, GRID, TRIO, PACK, PACKS, TABLE]
ELEMENT = {INTS: INT, GRID: INTS, TRIO: INT, PACKS: PACK, TABLE: STRING}
PACK_FIELDS = [("n", INT), ("s", STRING), ("xs", INTS)]
PACK_DECLARATION = "struct Pack { int n; string s; int[] xs; }"


class Fault(Exception):
    pass


class Return(Exception):
    def __init__(self, value: Any) -> None:
        self.value = value


class Jump(Exception):
    def __init__(self, label: str, continues: bool) -> None:
        self.label, self.continues = label, continues


class TooLong(Exception):
    """The case is not worth running."""


@dataclass
class State:
    """`variables` holds the locals of the running routine, and `world` everything else."""
    world: dict[str, Any]
    output: list[str]
    fuel: list[int]
    variables: dict[str, Any] = field(default_factory=dict)
    defers: list[Callable[["State"], Any]] = field(default_factory=list)

    def spend(self, amount: int) -> None:
        self.fuel[0] -= amount
        if self.fuel[0] < 0:
            raise TooLong()


@dataclass
class Code:
    """A piece of script, and what it does."""
    text: str
    run: Callable[[State], Any]


def wrap(number: int) -> int:
    return (number + 2**31) % 2**32 - 2**31


def divide(left: int, right: int) -> int:
    if right == 0:
        raise Fault()
    return wrap(abs(left) // abs(right) * (1 if (left < 0) == (right < 0) else -1))


OPERATORS: dict[str, Callable[[int, int], int]] = {
    "+": lambda a, b: wrap(a + b), "-": lambda a, b: wrap(a - b), "*": lambda a, b: wrap(a * b),
    "/": divide, "%": lambda a, b: wrap(a - divide(a, b) * b),
    "&": lambda a, b: a & b, "|": lambda a, b: a | b, "^": lambda a, b: a ^ b,
    "<<": lambda a, b: wrap(a << (b & 31)), ">>": lambda a, b: a >> (b & 31),
}


def show(kind: str, value: Any, is_part: bool = False) -> str:
    if kind == STRING:
        return f'"{value}"' if is_part else str(value)
    if kind == PACK:
        fields = (f"{name}: {show(of, part, True)}" for (name, of), part in zip(PACK_FIELDS, value))
        return "Pack{" + ", ".join(fields) + "}"
    if kind == TABLE:
        return "{" + ", ".join(f"{key}: {show(STRING, text, True)}" for key, text in value) + "}"
    if kind in ELEMENT:
        return "[" + ", ".join(show(ELEMENT[kind], item, True) for item in value) + "]"
    return str(value).lower()


def part_of(kind: str, whole: Any, key: int) -> Any:
    parts = dict(whole) if kind == TABLE else dict(enumerate(whole))
    if key not in parts:
        raise Fault()
    return parts[key]


def with_part(kind: str, whole: Any, key: int, part: Any) -> Any:
    if kind == TABLE:
        return tuple((dict(whole) | {key: part}).items())
    part_of(kind, whole, key)
    return (*whole[:key], part, *whole[key + 1:])


@dataclass
class Variable:
    name: str
    kind: str
    is_local: bool
    can_change: bool = True

    def home(self, state: State) -> dict[str, Any]:
        return state.variables if self.is_local else state.world


@dataclass
class Place:
    """A variable, and the type and key of each step into it. The keys come first, and the checks last."""
    text: str
    kind: str
    root: Variable
    steps: list[tuple[str, Callable[[State], int]]]

    def keys(self, state: State) -> list[int]:
        return [key(state) for _, key in self.steps]

    def read(self, state: State, keys: list[int]) -> Any:
        value = self.root.home(state)[self.root.name]
        for (kind, _), key in zip(self.steps, keys):
            value = part_of(kind, value, key)
        return value

    def write(self, state: State, keys: list[int], value: Any) -> None:
        state.spend(len(str(value)) // 20)
        for depth in reversed(range(len(keys))):
            value = with_part(self.steps[depth][0], self.read(state, keys[:depth]), keys[depth], value)
        self.root.home(state)[self.root.name] = value
