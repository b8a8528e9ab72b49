"""Random expressions, rich in side effects and in values that alias."""
import operator
from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import Any

from values import (BOOL, ELEMENT, GRID, INT, INTS, OPERATORS, PACK, PACK_FIELDS, PACKS, STORED, STRING, TABLE, TRIO,
                    Code, Fault, Place, State, Variable, part_of, show, wrap)

COMPARISONS = {"==": operator.eq, "!=": operator.ne, "<": operator.lt, "<=": operator.le, ">": operator.gt}
NUMBERS = [0, 1, 1, 2, 2, 3, 5, 7, 31, 33, -1, -4, 1000003, 2**31 - 1, -2**31]
TEXTS = ["", "a", "bc", "fifteen letters", "more than fits inline"]


@dataclass
class Routine:
    name: str
    result: str | None
    parameters: list[Variable]
    is_task: bool
    call: Callable[[State, list[Any]], tuple[Any, list[Any]]]  # Gives the result and the parameters' last values.


class Expressions:
    def __init__(self, random: Random, variables: list[Variable], routines: list[Routine]) -> None:
        self.random, self.variables, self.routines = random, variables, routines

    def place(self, kind: str, depth: int, to_change: bool = False) -> Place | None:
        for _ in range(20):
            root = self.random.choice(self.variables)
            place = Place(root.name, root.kind, root, [])
            while place.kind != kind and (place.kind in ELEMENT or place.kind == PACK):
                self.step_into(place, depth)
            if place.kind == kind and (root.can_change or not to_change):
                return place
        return None

    def step_into(self, place: Place, depth: int) -> None:
        if place.kind == PACK:
            number = self.random.randrange(len(PACK_FIELDS))
            place.steps.append((PACK, lambda _: number))
            place.text, place.kind = f"{place.text}.{PACK_FIELDS[number][0]}", PACK_FIELDS[number][1]
        else:
            index = self.index(depth - 1)
            place.steps.append((place.kind, index.run))
            place.text, place.kind = f"{place.text}[{index.text}]", ELEMENT[place.kind]

    def index(self, depth: int) -> Code:
        """Nearly always 0 or 1, so that most cases get far before they fault."""
        counters = [variable for variable in self.variables if variable.name.startswith("i")]
        if counters and self.random.random() < 0.4:
            name = self.random.choice(counters).name
            return Code(name, lambda state: state.variables[name])
        if depth <= 0 or self.random.random() < 0.5:
            number = self.random.randrange(2)
            return Code(str(number), lambda _: number)
        any_number, mask = self.value(INT, depth), self.random.choice([1] * 20 + [7])
        return Code(f"{any_number.text} & {mask}", lambda state: any_number.run(state) & mask)

    def value(self, kind: str, depth: int) -> Code:
        ways: list[Callable[[str, int], Code | None]] = [self.literal, self.read, self.read]
        if depth > 0:
            ways += [self.call, self.call, self.choice, self.assignment, self.popped, self.part_of_result]
            ways += {INT: [self.arithmetic] * 4 + [self.length, self.increment], STRING: [self.joined] * 3,
                     BOOL: [self.comparison] * 4 + [self.logic] * 2}.get(kind, [])
        while True:
            if code := self.random.choice(ways)(kind, depth):
                return code

    def literal(self, kind: str, depth: int) -> Code | None:
        if kind in (INT, STRING, BOOL):
            fixed: Any = self.random.choice({INT: NUMBERS, STRING: TEXTS, BOOL: [True, False]}[kind])  # type: ignore
            return Code(f"({show(kind, fixed, True)})", lambda _: fixed)
        if kind == TABLE:
            return Code("table()", lambda _: ((1, "one"), (0, "zero")))
        if kind == PACK:
            order = self.random.sample(range(3), 3)
            fields = {number: self.value(PACK_FIELDS[number][1], depth - 1) for number in order}
            text = ", ".join(f"{PACK_FIELDS[number][0]}: {code.text}" for number, code in fields.items())
            return Code(f"Pack{{{text}}}",
                        lambda s: tuple(v for _, v in sorted((n, c.run(s)) for n, c in fields.items())))
        items = [self.value(ELEMENT[kind], depth - 1) for _ in range(3 if kind in (TRIO, INTS) else 2)]
        listed = "[" + ", ".join(item.text for item in items) + "]"
        return Code(f"trio({listed})" if kind == TRIO else listed, lambda state: tuple(i.run(state) for i in items))

    def read(self, kind: str, depth: int) -> Code | None:
        place = self.place(kind, depth)
        return place and Code(place.text, lambda state: place.read(state, place.keys(state)))

    def call(self, kind: str | None, depth: int, is_task: bool = False) -> Code | None:
        routines = [r for r in self.routines if r.is_task == is_task and kind in (r.result, None)]
        if not routines:
            return None
        routine = self.random.choice(routines)
        arguments = [self.place(p.kind, depth, True) if p.can_change else self.value(p.kind, depth - 1)
                     for p in routine.parameters]
        present = [argument for argument in arguments if argument]

        def run(state: State) -> Any:
            given, keys = [], []
            for argument in present:
                keys.append(argument.keys(state) if isinstance(argument, Place) else [])
                given.append(argument.read(state, keys[-1]) if isinstance(argument, Place) else argument.run(state))
            result, last_values = routine.call(state, given)
            for argument, its_keys, last in zip(present, keys, last_values):
                if isinstance(argument, Place):
                    argument.write(state, its_keys, last)
            return result
        return Code(f"{routine.name}({', '.join(a.text for a in present)})", run) if present == arguments else None

    def part_of_result(self, kind: str, depth: int) -> Code | None:
        wholes = [whole for whole, element in ELEMENT.items() if element == kind]
        of = self.random.choice(wholes or [PACK])
        whole, index = self.call(of, depth) if wholes else None, self.index(depth - 1)
        return whole and Code(f"{whole.text}[{index.text}]", lambda s: part_of(of, whole.run(s), index.run(s)))

    def choice(self, kind: str, depth: int) -> Code:
        test, yes, no = self.value(BOOL, depth - 1), self.value(kind, depth - 1), self.value(kind, depth - 1)
        return Code(f"({test.text} ? {yes.text} : {no.text})", lambda s: yes.run(s) if test.run(s) else no.run(s))

    def assignment(self, kind: str, depth: int) -> Code | None:
        place, source = self.place(kind, depth, True), self.value(kind, depth - 1)
        symbol = self.random.choice({INT: ["", "", *OPERATORS], STRING: ["", "+"]}.get(kind, [""]))
        combine: Callable[[Any, Any], Any] | None = operator.add if kind == STRING else OPERATORS.get(symbol)
        if not place:
            return None

        def run(state: State) -> Any:
            keys = place.keys(state)
            result = combine(place.read(state, keys), source.run(state)) if symbol and combine else source.run(state)
            place.write(state, keys, result)
            return result
        return Code(f"({place.text} {symbol}= {source.text})", run)

    def increment(self, kind: str, depth: int) -> Code | None:
        place, comes_first = self.place(kind, depth, True), self.random.random() < 0.5
        if not place:
            return None

        def run(state: State) -> int:
            keys = place.keys(state)
            before: int = place.read(state, keys)
            place.write(state, keys, wrap(before + 1))
            return wrap(before + 1) if comes_first else before
        return Code(f"(++{place.text})" if comes_first else f"({place.text}++)", run)

    def popped(self, kind: str, depth: int) -> Code | None:
        array = {INT: INTS, INTS: GRID, PACK: PACKS}.get(kind)
        place = self.place(array, depth, True) if array and self.random.random() < 0.2 else None
        if not place:
            return None

        def run(state: State) -> Any:
            keys = place.keys(state)
            items = place.read(state, keys)
            if not items:
                raise Fault()
            place.write(state, keys, items[:-1])
            return items[-1]
        return Code(f"{place.text}.pop()", run)

    def arithmetic(self, _: str, depth: int) -> Code:
        symbol = self.random.choice(list(OPERATORS))
        left, right = self.value(INT, depth - 1), self.value(INT, depth - 1)
        low_bit = 1 if symbol in "/%" and self.random.random() < 0.9 else 0
        text = f"({left.text} {symbol} ({right.text} | 1))" if low_bit else f"({left.text} {symbol} {right.text})"
        return Code(text, lambda state: OPERATORS[symbol](left.run(state), right.run(state) | low_bit))

    def length(self, _: str, depth: int) -> Code:
        whole = self.value(self.random.choice([STRING, INTS, GRID, TRIO, PACKS, TABLE]), depth - 1)
        return Code(f"{whole.text}.length", lambda state: len(whole.run(state)))

    def joined(self, _: str, depth: int) -> Code:
        kind = self.random.choice([STRING, STRING, INT, INTS, BOOL])
        left, right = self.value(STRING, depth - 1), self.value(kind, depth - 1)
        return Code(f"({left.text} + {right.text})", lambda state: left.run(state) + show(kind, right.run(state)))

    def comparison(self, _: str, depth: int) -> Code:
        kind = self.random.choice([of for of in STORED if of != TABLE])
        symbol = self.random.choice(list(COMPARISONS) if kind in (INT, STRING) else ["==", "!="])
        left, right = self.value(kind, depth - 1), self.value(kind, depth - 1)
        return Code(f"({left.text} {symbol} {right.text})", lambda s: COMPARISONS[symbol](left.run(s), right.run(s)))

    def logic(self, _: str, depth: int) -> Code:
        left, right = self.value(BOOL, depth - 1), self.value(BOOL, depth - 1)
        if self.random.random() < 0.5:
            return Code(f"(!{left.text} && {right.text})", lambda state: not left.run(state) and right.run(state))
        return Code(f"({left.text} || {right.text})", lambda state: left.run(state) or right.run(state))
