"""Writes expressions and statements from the grammar."""
from dataclasses import replace
from itertools import accumulate, count
from random import Random

from .grammar import GROUPS, Group, pieces_of
from .holes import Holes, NoWay
from .kinds import INT, Step, Type, paths
from .plan import Plan, Routine, Scope, Variable

Choice = tuple[Group, Type | None]
DEPTH = 2


class Writer:
    def __init__(self, random: Random, plan: Plan, deepest_block: int) -> None:
        self.random, self.plan, self.deepest_block = random, plan, deepest_block
        self.made: list[str] = []  # The constructs in the text so far.
        self.numbers = count(1)
        self.last_used: Variable | None = None  # Favoured, since faults lie where one statement names it twice.
        self.menus: dict[tuple[Type | None, bool], tuple[list[Choice], list[float]]] = {}

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def maybe(self, construct: str, probability: float) -> bool:
        """For a construct that no template stands for."""
        is_made = self.chance(probability)
        self.made += [construct] * is_made
        return is_made

    def name(self, prefix: str) -> str:
        return f"{prefix}{next(self.numbers)}"

    def menu(self, wanted: Type | None, is_leaf: bool) -> tuple[list[Choice], list[float]]:
        """The groups that give a type, or for `None` a statement, with their weights summed up."""
        if (wanted, is_leaf) not in self.menus:
            kinds = list(dict.fromkeys([*self.plan.kinds, *filter(None, [wanted])]))
            choices, weights = [], []
            for group in GROUPS:
                if (group.topic == "leaf") != is_leaf or (group.result == "statement") != (wanted is None):
                    continue
                subjects = [kind for kind in kinds if group.tag in kind.tags] if group.tag else [None]
                fitting = [kind for kind in subjects if not wanted or Holes.type_named(group.result, kind) is wanted]
                for kind in fitting:
                    choices.append((group, kind))
                    weights.append(group.weight * self.plan.topics.get(group.topic, 1) / len(fitting))
            self.menus[wanted, is_leaf] = choices, list(accumulate(weights))
        return self.menus[wanted, is_leaf]

    def from_grammar(self, wanted: Type | None, scope: Scope, depth: int, is_leaf: bool = False) -> str:
        choices, weights = self.menu(wanted, is_leaf)
        for _ in range(30):
            group, subject = self.random.choices(choices, cum_weights=weights)[0]
            needs_world = subject is not None and "world" in subject.tags
            if not group.needs <= scope.abilities or (needs_world and "world" not in scope.abilities):
                continue
            template, before = self.random.choice(group.templates), len(self.made)
            try:
                text = Holes(self, scope, subject, depth).fill(pieces_of(template))
            except NoWay:
                del self.made[before:]
                continue
            self.made.append(group.construct(template))
            return text
        raise NoWay()

    def value(self, kind: Type, scope: Scope, depth: int = DEPTH) -> str:
        kind = kind.as_read
        if "event" in kind.tags:
            return self.struct_literal(kind, scope, depth - 1)
        if depth > 0 and self.chance(0.75 if "scalar" in kind.tags else 0.5):
            return self.from_grammar(kind, scope, depth - 1)
        if self.chance(0.7 if "scalar" in kind.tags else 0.9) and (place := self.place(kind, scope, depth - 1)):
            return place
        return self.from_grammar(kind, scope, 0, True)

    def value_in_context(self, kind: Type, scope: Scope, depth: int = DEPTH) -> str:
        if "sequence" in kind.tags and kind.count < 20 and depth > 0 and self.maybe("list in context", 0.08):
            items = (self.value_in_context(kind.element, scope, 0) for _ in range(kind.count or 4))
            return f"[{', '.join(items)}]"
        return "null" if "handle" in kind.tags and self.maybe("null", 0.04) else self.value(kind, scope, depth)

    def struct_literal(self, kind: Type, scope: Scope, depth: int) -> str:
        fields = self.random.sample(kind.fields, len(kind.fields))
        given = [(name, of) for name, of in fields if ("made" in of.tags and not of.count) or self.chance(0.7)]
        return f"{kind.name}{{{', '.join(f'{name}: {self.value_in_context(of, scope, depth)}' for name, of in given)}}}"

    def place(self, kind: Type, scope: Scope, depth: int, to_change: bool = False, is_exact: bool = False) -> str:
        """Empty if there is none."""
        found = [(variable, path) for variable in scope.variables
                 if variable.can_change or not to_change for path in paths(variable.kind, kind, is_exact)]
        if not found:
            return ""
        weights = [each.weight * (4 if each is self.last_used else 1) / (1 + len(path)) for each, path in found]
        variable, path = self.random.choices(found, weights)[0]
        self.last_used = variable
        return variable.name + "".join(self.step(step, scope, depth) for step in path)

    def step(self, step: Step, scope: Scope, depth: int) -> str:
        whole, field = step
        return f".{field}" if field else f"[{Holes(self, scope, whole, depth).subscript()}]"

    def arguments(self, routine: Routine, scope: Scope, depth: int) -> list[str]:
        takes_default = routine.has_default and self.maybe("default", 0.5)
        parameters = routine.parameters[:-1] if takes_default else routine.parameters
        arguments = [self.place(parameter.kind, scope, depth, True, True) if parameter.can_change
                     else self.value_in_context(parameter.kind, scope, depth) for parameter in parameters]
        if not all(arguments):
            raise NoWay()
        self.made += ["inout argument" for parameter in parameters if parameter.can_change]
        return arguments

    def call(self, routine: Routine, scope: Scope, depth: int) -> str:
        receiver = self.receiver(routine, scope, depth)
        arguments = self.arguments(routine, scope, depth)
        is_free = not receiver and not routine.model and not routine.is_task
        if is_free and arguments and arguments[0].isidentifier() and self.maybe("a.f(b)", 0.2):
            receiver = arguments.pop(0) + "."
        routine.is_called = True
        return f"{receiver}{routine.name}({', '.join(arguments)})"

    def receiver(self, routine: Routine, scope: Scope, depth: int) -> str:
        if routine.is_static:
            return routine.model.kind.name + "."
        if routine.model:
            is_own = "self" in scope.abilities and scope.model.extends(routine.model)
            if is_own and self.maybe("call of an own member", 0.7):
                return ""
            self.made.append("call through a handle")
            return self.handle(routine.model.kind, scope, depth, routine.is_task)
        if routine.is_task and self.plan.models and self.maybe("task on another entity", 0.3):
            return self.handle(self.plan.models[0].kind, scope, 0, True)
        return ""

    def handle(self, kind: Type, scope: Scope, depth: int, is_for_task: bool) -> str:
        """`start (` would be a call of a function `start`."""
        return (self.place if is_for_task else self.value)(kind, scope, depth) + "."

    def statement(self, scope: Scope) -> str:
        return self.from_grammar(None, scope, self.random.choice([1, DEPTH, DEPTH]))

    def statements(self, scope: Scope, length: int) -> list[str]:
        return [self.statement(scope) for _ in range(length)]

    def shown(self, variables: list[Variable], scope: Scope) -> list[str]:
        """No hash sees a function's locals, so they are printed."""
        return [f"print({variable.name});" for variable in variables
                if "world" in scope.abilities and variable in scope.variables and self.chance(0.7)]

    def block(self, scope: Scope, length: int, declared: list[Variable]) -> str:
        abilities = (scope.abilities | {"nested"}) - ({"nest"} if scope.nesting + 1 >= self.deepest_block else set())
        inner = replace(scope, abilities=abilities, variables=scope.variables + declared, nesting=scope.nesting + 1,
                        shadowable=[each.name for each in scope.variables if each.name.startswith("v")])
        outer = list(inner.variables)
        lines = self.statements(inner, length)
        return "\n".join(lines + self.shown([each for each in inner.variables if each not in outer], inner))

    def returning(self, scope: Scope) -> str:
        routine = scope.routine
        if not routine or not routine.result:
            return "return"
        tasks = [task for task in scope.callable if task.is_task and task.result is routine.result]
        if tasks and "wait" in scope.abilities and self.maybe("return wait", 0.3):
            return f"return wait {self.call(self.random.choice(tasks), scope, 1)}"
        return f"return {self.value_in_context(routine.result, scope, DEPTH if routine.result is INT else 1)}"
