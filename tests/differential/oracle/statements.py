"""Random statements: scopes, loops, jumps, `defer`s, waits and branches."""
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from itertools import count
from typing import Any

from expressions import Expressions
from values import BOOL, ELEMENT, GRID, INT, INTS, PACKS, STORED, Code, Fault, Jump, Return, State, Variable, show

DEPTH = 3


@dataclass(frozen=True)
class Allowed:
    result: str | None
    can_wait: bool
    can_return: bool = True
    labels: tuple[str, ...] = ()
    depth: int = 3


def run_in_scope(state: State, statements: list[Code]) -> None:
    """A `defer` that faults lets the others run, and then the fault stands."""
    outer, ending = len(state.defers), None
    try:
        for statement in statements:
            state.spend(1)
            statement.run(state)
    except (Fault, Return, Jump) as reason:
        ending = reason
    while len(state.defers) > outer:
        try:
            state.defers.pop()(state)
        except Fault as fault:
            ending = fault
    if ending:
        raise ending


class Statements:
    def __init__(self, expressions: Expressions) -> None:
        self.expressions, self.random, self.numbers = expressions, expressions.random, count()

    def block(self, allowed: Allowed, declared: Iterable[Variable] = (), ending: str | None = None) -> Code:
        variables = self.expressions.variables
        outer = len(variables)
        variables += declared
        inner = replace(allowed, depth=allowed.depth - 1)
        length = self.random.randint(1 + allowed.depth, 2 + 3 * allowed.depth)
        statements = [self.statement(inner) for _ in range(length)]
        statements += [self.returning(ending)] if ending else []
        del variables[outer:]
        lines = "".join(f"    {line}\n" for statement in statements for line in statement.text.splitlines())
        return Code(f"{{\n{lines}}}", lambda state: run_in_scope(state, statements))

    def statement(self, allowed: Allowed) -> Code:
        ways: list[Callable[[Allowed], Code | None]] = [
            self.declare, self.declare, self.assign, self.assign, self.assign, self.push, self.call, self.show,
            self.show]
        ways += [self.wait, self.wait_task] if allowed.can_wait else []
        if allowed.depth > 0:
            ways += [self.if_else, self.for_range, self.for_each, self.while_loop, self.defer, self.leave, self.sync]
        while True:
            if code := self.random.choice(ways)(allowed):
                return code

    def local(self, prefix: str, kind: str, can_change: bool) -> Variable:
        return Variable(f"{prefix}{next(self.numbers)}", kind, True, can_change)

    def declare(self, allowed: Allowed) -> Code:
        variable = self.local("v", self.random.choice(STORED), True)
        task = allowed.can_wait and self.expressions.call(variable.kind, DEPTH, True)
        source = task or self.expressions.value(variable.kind, DEPTH)
        self.expressions.variables.append(variable)
        return Code(f"{variable.kind} {variable.name} = {'wait ' if task else ''}{source.text};",
                    lambda state: state.variables.update({variable.name: source.run(state)}))

    def assign(self, _: Allowed) -> Code | None:
        code = self.expressions.assignment(self.random.choice(STORED), self.random.randint(1, DEPTH))
        return code and Code(code.text[1:-1] + ";", code.run)

    def push(self, _: Allowed) -> Code | None:
        kind = self.random.choice([INTS, GRID, PACKS])
        place, item = self.expressions.place(kind, DEPTH, True), self.expressions.value(ELEMENT[kind], DEPTH - 1)
        if not place:
            return None

        def run(state: State) -> None:
            keys, added = place.keys(state), item.run(state)
            place.write(state, keys, (*place.read(state, keys), added))
        return Code(f"{place.text}.push({item.text});", run)

    def call(self, _: Allowed) -> Code | None:
        code = self.expressions.call(None, DEPTH)
        return code and Code(code.text + ";", code.run)

    def show(self, _: Allowed) -> Code:
        kind = self.random.choice(STORED)
        code = self.expressions.value(kind, DEPTH)
        return Code(f"print({code.text});", lambda state: state.output.append(show(kind, code.run(state))))

    def wait(self, _: Allowed) -> Code:
        frames = self.expressions.value(INT, 2)
        return Code(f"wait {frames.text} & 1 frames;", frames.run)

    def wait_task(self, _: Allowed) -> Code | None:
        code = self.expressions.call(None, DEPTH, True)
        return code and Code(f"wait {code.text};", code.run)

    def if_else(self, allowed: Allowed) -> Code:
        arms = [(self.expressions.value(BOOL, 2), self.block(allowed)) for _ in range(self.random.choice([1, 1, 2, 5]))]
        otherwise = self.block(allowed)
        text = "".join(f"if ({test.text}) {body.text} else " for test, body in arms) + otherwise.text
        return Code(text, lambda state: next((body for test, body in arms if test.run(state)), otherwise).run(state))

    def loop(self, allowed: Allowed, head: str, variable: Variable, values: Callable[[State], Iterable[Any]]) -> Code:
        label = f"loop{next(self.numbers)}"
        body = self.block(replace(allowed, labels=(*allowed.labels, label)), [variable])

        def run(state: State) -> None:
            for state.variables[variable.name] in values(state):
                try:
                    body.run(state)
                except Jump as jump:
                    if jump.label != label:
                        raise
                    if not jump.continues:
                        break
        return Code(f"{label}: {head} {body.text}", run)

    def for_range(self, allowed: Allowed) -> Code:
        counter, end = self.local("i", INT, False), self.expressions.value(INT, 1)
        head = f"for (var {counter.name} in 0..1 + ({end.text} & 1))"
        shallow = replace(allowed, depth=self.random.choice([0, allowed.depth]))
        return self.loop(shallow, head, counter, lambda state: range(1 + (end.run(state) & 1)))

    def for_each(self, allowed: Allowed) -> Code:
        kind = self.random.choice([INTS, GRID, PACKS])
        item, items = self.local("e", ELEMENT[kind], False), self.expressions.value(kind, 1)
        return self.loop(allowed, f"for (var {item.name} in {items.text})", item, items.run)

    def while_loop(self, allowed: Allowed) -> Code:
        counter = self.local("k", INT, False)
        test, step = self.expressions.value(BOOL, 2), self.expressions.value(INT, 1)
        name = counter.name

        def values(state: State) -> Iterable[int]:
            turn = 0
            while turn < 3 and test.run(state):
                yield turn
                turn += 1 + (step.run(state) & 1)
        head = f"for (int {name} = 0; {name} < 3 && {test.text}; {name} += 1 + ({step.text} & 1))"
        return self.loop(allowed, head, counter, values)

    def defer(self, allowed: Allowed) -> Code:
        body = self.block(Allowed(None, False, False, (), allowed.depth))
        return Code(f"defer {body.text}", lambda state: state.defers.append(body.run))

    def sync(self, allowed: Allowed) -> Code | None:
        """Only the last branch waits, so the branches run one after another."""
        if not allowed.can_wait:
            return None
        branches = [self.block(replace(allowed, can_wait=is_last, labels=())) for is_last in (False, True)]
        return Code(f"sync {{ {branches[0].text} {branches[1].text} }}", lambda s: [each.run(s) for each in branches])

    def returning(self, kind: str | None) -> Code:
        result = self.expressions.value(kind, DEPTH) if kind else Code("", lambda _: None)

        def run(state: State) -> None:
            raise Return(result.run(state))
        return Code(f"return {result.text};", run)

    def leave(self, allowed: Allowed) -> Code | None:
        label, continues = self.random.choice([*allowed.labels, ""]), self.random.random() < 0.5

        def jump(_: State) -> None:
            raise Jump(label, continues)
        if not label and not allowed.can_return:
            return None
        word = "continue" if continues else "break"
        code = Code(f"{word} {label};", jump) if label else self.returning(allowed.result)
        test = self.expressions.value(BOOL, 2)
        return Code(f"if ({test.text}) {code.text}", lambda state: test.run(state) and code.run(state))
