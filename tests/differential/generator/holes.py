"""Fills the holes of one template."""
from dataclasses import replace
from typing import TYPE_CHECKING

from .family import from_number
from .kinds import BOOL, ENTITY, ID, INT, MOOD, NAMED, NUMBERS, STATE, STRING, Type
from .plan import Scope, Variable

if TYPE_CHECKING:
    from .writer import Writer

JUMPS = {"can_break", "can_continue"}


class NoWay(Exception):
    """The template needs something that is not in scope."""


class Holes:
    def __init__(self, writer: "Writer", scope: Scope, subject: Type | None, depth: int) -> None:
        self.writer, self.random, self.scope, self.subject, self.depth = writer, writer.random, scope, subject, depth
        self.places: list[str] = []
        self.declared: list[Variable] = []  # They come into scope after the statement.
        self.loop_variables: list[Variable] = []
        self.own_label = ""
        self.may_shadow = False

    @staticmethod
    def type_named(name: str, subject: Type | None) -> Type | None:
        if name in "TEK":
            kind = subject if name == "T" else (subject.element if name == "E" else subject.key)
            return kind if name == "T" else kind.as_read
        return NAMED.get(name)

    def fill(self, pieces: list[str]) -> str:
        self.may_shadow = "".join(pieces).count(";") == 1  # A later statement would go on naming the outer variable.
        text = "".join(self.hole(piece) if number % 2 else piece for number, piece in enumerate(pieces))
        for variable in self.declared:
            self.scope.variables[:] = [each for each in self.scope.variables if each.name != variable.name] + [variable]
        return text

    def hole(self, name: str) -> str:
        kind = self.type_named(name.lstrip("&="), self.subject)
        if not kind:
            return getattr(self, {"break": "leave", "continue": "go_on", "return": "returning"}.get(name, name))()
        if name == "=E":
            return self.writer.value_in_context(self.subject.element, self.scope, self.depth)
        if name[0] != "&":
            return (self.writer.value_in_context if name[0] == "=" else self.writer.value)(kind, self.scope, self.depth)
        self.places.append(self.writer.place(kind, self.scope, self.depth, True, kind is not INT))
        if not self.places[-1]:
            raise NoWay()
        return self.places[-1]

    def any_of(self, options: list):
        if not options:
            raise NoWay()
        return self.random.choice(options)

    def without(self, *abilities: str) -> Scope:
        return replace(self.scope, abilities=self.scope.abilities - set(abilities))

    # Values.

    def type(self) -> str:
        return self.subject.name

    def again(self) -> str:
        return self.places[-1]

    def first_place(self) -> str:
        return self.places[0]

    def bare(self) -> str:
        return str(self.random.choice([1, 2, 3, 7, 8, 10, 31, 32, 1000, 65537]))

    def number(self) -> str:
        kinds = [kind for kind in self.writer.plan.kinds if kind in NUMBERS]
        kind = self.random.choice(kinds if self.writer.chance(0.7) else NUMBERS)
        return self.writer.value(kind, self.scope, self.depth)

    def few(self) -> str:
        if self.depth > 0 and self.writer.chance(0.3):
            return f"({self.writer.value(INT, self.scope, self.depth - 1)} & 3)"
        return str(self.random.choice([0, 1, 1, 2, 2, 3]))

    def index(self) -> str:
        """Nearly always in range, so that most programs get far before they fault."""
        counters = [variable.name for variable in self.scope.variables if variable.is_index]
        if counters and self.writer.chance(0.5):
            return self.random.choice(counters)
        return "(frame + 3)" if "world" in self.scope.abilities and self.writer.chance(0.01) else self.few()

    def key(self) -> str:
        return from_number(self.subject.key, self.index())

    def subscript(self) -> str:
        return self.key() if self.subject.key else self.index()

    def new_map_key(self) -> str:
        return self.writer.value(self.subject.key, self.scope, self.depth)

    def maker(self) -> str:
        return f"{self.subject.maker}({self.random.choice([0, 0, 1, 2, 3, 4])})"

    def fields(self) -> str:
        return self.writer.struct_literal(self.subject, self.scope, self.depth)

    def constant(self) -> str:
        if self.subject is STATE:
            return self.state_name()
        spellings = {BOOL: ["true"], STRING: ['"a"', "title"], ID: ['#"Boss"'], MOOD: ["Mood.calm", "Mood.angry"]}
        return self.random.choice(spellings.get(self.subject, ["0", "1", "2 + 3"]))

    def pure_int(self) -> str:
        return self.writer.value(INT, self.without("change"), self.depth)

    def pure_bool(self) -> str:
        return self.writer.value(BOOL, self.without("change"), self.depth)

    def exactly(self, kind: Type) -> str:
        """A model's handle passes for an entity, but not within a tuple, nor where `var` takes its type."""
        value = self.writer.value(kind, self.scope, self.depth)
        return f"({value} ?? me)" if kind is ENTITY else value

    def exact(self) -> str:
        return self.exactly(self.subject)

    def exact_element(self) -> str:
        return self.exactly(self.subject.element)

    def plain_element(self) -> str:
        return self.writer.value(self.subject.element, replace(self.without("change"), callable=[]), 1)

    def model(self) -> str:
        return self.writer.value(self.any_of(self.writer.plan.models).kind, self.scope, self.depth)

    def model_name(self) -> str:
        return self.any_of(self.writer.plan.models).kind.name

    def spawn(self) -> str:
        fields = [field for field in [*self.subject.fields, ("pos", NAMED["vec3"])] if self.writer.chance(0.3)]
        given = ", ".join(f"{name}: {self.writer.value_in_context(kind, self.scope, 0)}" for name, kind in fields)
        return f"(spawn {self.subject.name}{{{given}}})"

    def state_name(self) -> str:
        return self.any_of([state for model in self.writer.plan.models for state in model.states])

    def own_state(self) -> str:
        return self.any_of(self.scope.model.states)

    # Calls.

    def call_of(self, is_task: bool, result: Type | None) -> str:
        routines = [routine for routine in self.scope.callable
                    if routine.is_task == is_task and result in (None, routine.result)
                    and (routine.is_pure or "change" in self.scope.abilities)]
        fresh = [routine for routine in routines if not routine.is_called]
        return self.writer.call(self.any_of(fresh or routines), self.scope, self.depth)

    def call(self) -> str:
        return self.call_of(False, self.subject)

    def any_call(self) -> str:
        return self.call_of(False, None)

    def task(self) -> str:
        return self.call_of(True, None)

    def task_of_type(self) -> str:
        return self.call_of(True, self.subject)

    def recursion(self) -> str:
        routine = self.scope.routine
        if not routine or (routine.is_task and "wait" not in self.scope.abilities):
            raise NoWay()
        was_called = routine.is_called
        text = self.writer.call(routine, self.scope, 1)
        routine.is_called = was_called
        return ("wait " if routine.is_task else "") + text

    # Declarations.

    def declare(self, kind: Type, can_change: bool = True) -> str:
        outer = self.scope.shadowable
        shadows = outer and self.may_shadow and self.writer.maybe("shadowing", 0.2)
        name = outer.pop() if shadows else self.writer.name("v")
        self.declared.append(Variable(name, kind, can_change, weight=2.5))
        return name

    def new(self) -> str:
        return self.declare(self.subject)

    def first_new(self) -> str:
        return self.declared[0].name

    def last_new(self) -> str:
        return self.declared[-1].name

    def new_constant(self) -> str:
        return self.declare(self.subject, False)

    def new_key(self) -> str:
        return self.declare(self.subject.key)

    def new_element(self) -> str:
        return self.declare(self.subject.element)

    def filtered(self) -> str:
        self.declared.append(Variable(self.writer.name("v"), self.subject))
        return self.declared[-1].name

    def filter(self) -> str:
        scope = self.without("change", "sender")
        test = self.writer.value(BOOL, replace(scope, variables=scope.variables + self.declared), 1)
        return f"{test} || frame % 2 == 0"

    def loop_variable(self, kind: Type, is_index: bool = False) -> str:
        self.loop_variables.append(Variable(self.writer.name("i"), kind, False, is_index))
        self.places.append(self.loop_variables[-1].name)
        return self.places[-1]

    def counter(self) -> str:
        return self.loop_variable(INT, True)

    def wide_counter(self) -> str:
        return self.loop_variable(self.subject)

    def instance(self) -> str:
        return self.loop_variable(self.subject)

    def item(self) -> str:
        return self.loop_variable(self.subject.element.as_read)

    def key_item(self) -> str:
        return self.loop_variable(self.subject.key)

    def sweep(self) -> str:
        """The counter of a loop that is simple enough for its checks to be hoisted."""
        self.depth = 0
        return "j"

    def swept(self) -> str:
        return "j"

    # Blocks and jumps.

    def label(self) -> str:
        self.own_label = self.writer.name("l")
        return self.own_label

    def body(self, scope: Scope, most: int) -> str:
        return self.writer.block(scope, self.random.randint(1, most), self.loop_variables)

    def block(self) -> str:
        return self.body(self.scope, 2)

    def line(self) -> str:
        return self.body(self.without("nest"), 1)

    def case(self) -> str:
        scope = self.without("nest")
        return self.body(replace(scope, abilities=scope.abilities | {"can_break"}, blocks=(*scope.blocks, "")), 1)

    def block_to_leave(self) -> str:
        scope = self.scope
        return self.body(replace(scope, abilities=scope.abilities | {"can_break"},
                                 blocks=(*scope.blocks, self.own_label)), 3)

    def loop(self) -> str:
        scope = self.scope
        return self.body(replace(scope, abilities=scope.abilities | JUMPS, loops=(*scope.loops, self.own_label)), 3)

    def branch(self) -> str:
        return self.body(replace(self.without(*JUMPS), loops=(), blocks=()), 3)

    def cleanup(self) -> str:
        return self.body(replace(self.without(*JUMPS, "wait", "goto", "return"), loops=(), blocks=()), 2)

    def leave(self) -> str:
        return f"break {self.any_of([*self.scope.loops, *self.scope.blocks] + [''] * len(self.scope.loops))}".strip()

    def go_on(self) -> str:
        return f"continue {self.any_of([*self.scope.loops, ''])}".strip()

    def returning(self) -> str:
        return self.writer.returning(self.scope)
