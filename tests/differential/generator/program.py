"""Plans a whole program around one theme, and writes its declarations."""
from contextlib import suppress
from dataclasses import dataclass, replace
from random import Random

from .family import Family, family_of
from .grammar import GROUPS
from .holes import NoWay
from .kinds import (ASSET, BOOL, DOUBLE, ENTITY, FIBER, FLOAT, ID, INT, INT64, INTS, MAT4, MOOD, NUMBERS, STATE,
                    STORAGE, STRING, STRINGS, VALUE, VEC2, VEC3, Type, new_type, tuple_of)
from .plan import Model, Plan, Routine, Scope, Variable
from .writer import Writer

FRAMES = 10
THEMES = ["numbers", "geometry", "text", "values", "values", "loans", "hoisting", "tasks", "tasks", "machines",
          "machines", "events", "entities"]
MODEL_THEMES = {"machines", "events", "entities"}
SEALED = frozenset({"change", "return", "nest"})
WORLDLY = SEALED | {"world"}
PRIMES = Variable("primes", INTS, False, weight=0.15)

CONSTRUCTS = {group.construct(template) for group in GROUPS for template in group.templates} | {
    "list in context", "null", "default", "inout argument", "a.f(b)", "call of an own member", "call through a handle",
    "task on another entity", "return wait", "shadowing", "overload", "initialiser", "static variable",
    "static routine", "derived model", "override", "super", "override state", "override on", "init", "track", "enter",
    "exit", "initial state", "final state", "handler in a state", "handler of a built-in event"}


@dataclass
class Program:
    seed: int
    text: str  # It imports its family's as `family.migoi`.
    made: list[str]


def indented(text: str) -> str:
    lines, level = [], 0
    for line in filter(None, text.splitlines()):
        level -= line.startswith("}")
        lines.append("    " * (level - line.endswith(":")) + line + "\n")
        level += line.endswith("{")
    return "".join(lines)


def choose_kinds(random: Random, theme: str, family: Family) -> list[Type]:
    """Few, so that the code keeps meeting the same variables."""
    composites = family.composites
    kinds = {
        "numbers": [*random.sample(NUMBERS, 3), random.choice([*STORAGE, MOOD])],
        "geometry": [FLOAT, *random.sample([VEC2, VEC3, MAT4], 2)],
        "text": [STRING, random.choice([STRINGS, INTS]), random.choice([ID, ASSET, MOOD, BOOL, FLOAT, DOUBLE, INT64])],
        "values": [random.choice([INTS, STRING]), *random.sample(composites, 2)],
        "loans": [INTS, random.choice([INTS, family.pack])],
        "hoisting": [random.choice([kind for kind in family.with_parts(composites) if "numbers" in kind.tags]),
                     random.choice(composites)],
        "tasks": [FIBER, random.choice([INTS, STRING, *composites])],
    }.get(theme) or [ENTITY, STATE, FIBER, random.choice([INTS, STRING, FLOAT, VEC3, family.pack])]
    if random.random() < 0.2:
        kinds.append(tuple_of(INT, random.choice([kind for kind in kinds if "stored" in kind.tags])))
    if theme in MODEL_THEMES or (theme == "tasks" and random.random() < 0.4):
        kinds += family.events
    return list(dict.fromkeys([INT, *kinds]))


class ProgramWriter(Writer):
    def __init__(self, seed: int, size: int, random: Random) -> None:
        self.seed, self.size, self.theme = seed, size, random.choice(THEMES)
        topics = {topic: random.choice([0.3, 1, 2]) for topic in ("control", "loops", "cleanup", "values", "numbers")}
        topics |= {"faults": random.choice([0.05, 0.05, 0.3, 1]), "hoisting": 0.3, "text": 0.3, self.theme: 2.5}
        topics |= {"values": 3, "faults": 0.7} if self.theme == "loans" else {}
        super().__init__(random, Plan(choose_kinds(random, self.theme, family_of(seed)), topics), 2 if size == 1 else 4)
        self.data = [kind for kind in self.plan.kinds if kind.tags & {"stored", "storage"} and "world" not in kind.tags]
        self.setup: list[str] = []  # What `main` begins with.
        self.handled: set[str] = set()  # The names of events.

    def top_level_name(self, prefix: str) -> str:
        """The programs of a family share one module, and so their names."""
        return f"{self.name(prefix)}_of{self.seed}"

    def length(self, least: int, most: int) -> int:
        return self.random.randint(least, most * self.size)

    def first_value(self, kind: Type) -> str:
        return self.from_grammar(kind.as_read, Scope(frozenset(), [], []), 0, True)

    # The plan.

    def plan_routine(self, is_task: bool = False, is_sealed: bool = False, model: Model | None = None) -> None:
        kinds, inout = (self.data[1:], 0.8) if self.theme == "loans" else (self.data, 0.45)
        parameters = [Variable(self.name("p"), self.random.choice(kinds), not is_task and self.chance(inout), weight=2)
                      for _ in range(self.random.randint(is_sealed, 1 if model else 2))]
        results = [kind for kind in self.plan.kinds if "any" in kind.tags and "world" not in kind.tags]
        result = None if not is_sealed and self.chance(0.5 if model else 0.2) else self.random.choice([INT, *results])
        routine = Routine((self.name if model else self.top_level_name)("t" if is_task else "f"), parameters, result,
                          is_task, is_sealed, model, bool(model) and self.maybe("static routine", 0.1))
        if self.chance(0.15):
            routine.parameters.append(Variable(self.name("p"), INT, False))
            routine.has_default = True
        last = self.plan.routines[-1] if self.plan.routines else None
        if last and (last.model, last.is_task) == (model, is_task) and self.can_overload(routine, last):
            routine.name = last.name if self.maybe("overload", 0.5) else routine.name
        self.plan.routines.append(routine)

    def can_overload(self, routine: Routine, other: Routine) -> bool:
        def sort_of(each: Routine) -> set[str]:
            return each.parameters[0].kind.as_read.tags & {"number", "string", "sequence", "struct", "map", "vector"}
        is_first = [each.name for each in self.plan.routines].count(other.name) == 1
        both_required = all(len(each.parameters) > each.has_default for each in (routine, other))
        return is_first and both_required and sort_of(routine) != sort_of(other)

    def plan_model(self, base: Model | None) -> None:
        model = Model(new_type(self.top_level_name("M"), f"{VALUE} model handle world"), base)
        model.variables = [Variable(self.name("m"), kind) for kind in ([INT] if base else self.data)]
        model.kind.base = base.kind if base else None
        model.kind.fields = (base.kind.fields if base else []) + [(each.name, each.kind) for each in model.variables]
        has_more = self.theme == "machines"
        model.has_track = base.has_track if base else has_more and self.maybe("track", 0.5)
        model.states = base.states if base else ["Idle", "Busy"][:1 + has_more] + ["Aside"] * model.has_track
        self.plan.models.append(model)
        self.plan.kinds.append(model.kind)
        actor = Variable(self.top_level_name("actor"), model.kind)
        self.plan.variables.append(actor)

    def make_plan(self) -> None:
        has_models = self.theme in MODEL_THEMES
        self.plan.variables += [Variable(self.top_level_name("g"), kind) for kind in self.plan.kinds
                                if kind in self.data[-1 if has_models else 0:] or kind is FIBER
                                or (kind is ENTITY and self.theme == "entities")]
        if has_models:
            self.plan_model(None)
            if self.maybe("derived model", 0.5):
                self.plan_model(self.plan.models[0])
            for _ in range(self.length(1, 1)):
                self.plan_routine(self.chance(0.35), model=self.plan.models[0])
        else:
            for _ in range(self.length(0 if self.theme == "tasks" else 1, 1)):
                self.plan_routine(is_sealed=True)
            for _ in range(self.length(1, 1)):
                self.plan_routine()
        for _ in range(self.length(1, 2) if self.theme == "tasks" else self.chance(0.25)):
            self.plan_routine(is_task=True)

    # Scopes and bodies.

    def world_variables(self) -> list[Variable]:
        variables = [*self.plan.variables, PRIMES]
        if self.theme == "entities":
            parts = {"me.pos": VEC3, "me.radius": FLOAT, "me.layer": INT, "aim_point": VEC3,
                     f"({self.plan.variables[-1].name} as Health).hp": INT}
            variables += [Variable(name, kind, weight=0.4) for name, kind in parts.items()]
        return variables + [Variable("rank", DOUBLE)] * (self.theme == "numbers")

    def scope_in(self, model: Model | None, *abilities: str) -> Scope:
        scope = Scope(WORLDLY | set(abilities), self.world_variables(), self.plan.routines, model=model)
        if not model:
            return replace(scope, abilities=scope.abilities - {"goto"})
        scope.variables.extend(Variable(name, kind) for name, kind in model.kind.fields)
        return replace(scope, abilities=scope.abilities | {"self"} | ({"track"} if model.has_track else set()))

    def code(self, head: str, scope: Scope, length: int, start: str = "", end: str = "") -> str:
        outer = list(scope.variables)
        lines = self.statements(scope, length)
        lines += self.shown([each for each in scope.variables if each not in outer], scope)
        if scope.routine and scope.routine.result:
            lines.append(self.returning(scope) + ";")
        return "\n".join([f"{head} {{", start, *lines, end, "}"])

    def routine(self, routine: Routine, model: Model | None = None) -> str:
        earlier = self.plan.routines[:self.plan.routines.index(routine)]
        if routine.is_sealed:
            scope = Scope(SEALED, [PRIMES], earlier)
        else:
            abilities = ["wait", "goto"] if routine.is_task else ["goto"] * (routine.result is None)
            scope = self.scope_in(None if routine.is_static else model, *abilities)
        scope = replace(scope, routine=routine, callable=earlier, variables=scope.variables + routine.parameters)
        listed = ", ".join(f"{'inout ' * each.can_change}{each.kind.name} {each.name}" for each in routine.parameters)
        words = ["override"] * (model is not routine.model) + ["static"] * routine.is_static
        words += ["task"] * routine.is_task + [routine.result.name if routine.result else "void", routine.name]
        start = ""
        if model is not routine.model and self.maybe("super", 0.7):
            names = ", ".join(each.name for each in routine.parameters)
            start = f"{'wait ' * routine.is_task}super.{routine.name}({names});"
        length = self.length(1, 2) if model else self.length(0 if routine.is_pure else 2, 3)
        return self.code(f"{' '.join(words)}({listed}{' = 2' * routine.has_default})", scope, length, start)

    def handler(self, model: Model, may_override: bool, taken: list[str]) -> str:
        """`taken` are the events that are handled beside it."""
        events = {kind.name: kind for kind in self.plan.kinds if "event" in kind.tags}
        name = self.random.choice([each for each in [*events, *events, "Destroyed", "Touch"] if each not in taken])
        taken.append(name)
        self.handled.add(name)
        scope = self.scope_in(model, "goto", "sender")
        if name in events:
            scope.variables.append(Variable("e", events[name], False))
        else:
            self.made.append("handler of a built-in event")
            scope.variables.extend([Variable("e.other", ENTITY, False)] * (name == "Touch"))
        prefix = "override " * (may_override and self.maybe("override on", 0.3))
        return self.code(f"{prefix}on {name}(e)", scope, self.length(1, 2), "if (fuel-- < -40) return;")

    def state(self, model: Model, name: str) -> str:
        words = ["override"] * bool(model.base)
        words += ["initial"] * (name == "Busy" and self.maybe("initial state", 0.2))
        words += ["final"] * (name == "Busy" and self.maybe("final state", 0.15))
        parts = []
        if self.maybe("enter", 0.3):
            parts.append(self.code("enter", self.scope_in(model, "wait", "goto"), 1))
        if self.maybe("handler in a state", 0.25):
            parts.append(self.handler(model, True, []))
        if self.maybe("exit", 0.3):
            parts.append(self.code("exit", self.scope_in(model), 1))
        return self.code(" ".join([*words, "state", name]), self.scope_in(model, "wait", "goto"), self.length(1, 2),
                         "\n".join(parts))

    def model(self, model: Model) -> str:
        members = [f"{'export ' * self.chance(0.1)}{each.kind.name} {each.name} = {self.first_value(each.kind)};"
                   for each in model.variables]
        if self.maybe("static variable", 0.2):
            name = self.name("s")
            members.append(f"static int {name} = {self.first_value(INT)};")
            self.plan.variables.insert(0, Variable(f"{model.kind.name}.{name}", INT))
        if self.maybe("init", 0.25):
            members.append(self.code("init", self.scope_in(model, "goto"), 1, "if (fuel-- < 0) return;"))
        members += [self.routine(routine, model) for routine in self.plan.routines if routine.model is model or (
            routine.model and routine.model is model.base and not routine.is_static and self.maybe("override", 0.7))]
        taken: list[str] = []
        least = self.theme == "events" and not model.base
        members += [self.handler(model, bool(model.base), taken) for _ in range(least + self.chance(0.6))]
        for name in model.states:
            if not model.base or self.maybe("override state", 0.2):
                text = self.state(model, name)
                members.append(f"track Side {{\n{text}\n}}" if name == "Aside" else text)
        head = f"model {model.kind.name}{f' : {model.base.kind.name}' if model.base else ''} {{"
        return "\n".join([head, *members, "}"])

    def variable(self, variable: Variable) -> str:
        kind, name = variable.kind, variable.name
        if "model" in kind.tags:
            self.setup.append(f"{name} = spawn {self.plan.models[-1].kind.name}{{}};")
            self.setup += [f"attach({name}, Health{{}});"] * (self.theme == "entities")
        elif kind is not FIBER:
            later = [each for each in self.plan.variables[self.plan.variables.index(variable) + 1:]
                     if each.kind in self.data and "made" not in each.kind.tags]
            if kind in self.data and self.maybe("initialiser", 0.1):
                return f"{kind.name} {name} = {self.value(kind, Scope(frozenset(), later, []), 0)};"
            self.setup.append(f"{name} = {'me' if kind is ENTITY else self.first_value(kind)};")
        return f"{kind.name} {name};"

    def provoke_handlers(self) -> None:
        """With a second instance, for which a dispatch may go on after the first has destroyed something."""
        if not self.handled:
            return
        self.setup.append(f"entity second = spawn {self.random.choice(self.plan.models).kind.name}{{}};")
        self.setup += [f"start later({self.struct_literal(kind, self.scope_in(None), 0)});"
                       for kind in self.plan.kinds if kind.name in self.handled]
        self.setup += ["start collide(second);"] * ("Touch" in self.handled)
        self.setup += ["start doom(second);"] * ("Destroyed" in self.handled)

    def main(self) -> str:
        """It ends by calling whatever nothing else has."""
        scope = self.scope_in(None, "wait")
        lines = self.statements(scope, self.length(1, 2 if self.plan.models else 4))
        for routine in reversed(self.plan.routines):
            if not routine.is_called or self.chance(0.3):
                call = self.call(routine, scope, 1)
                statement = f"print({call});" if routine.result else f"{call};"
                lines.append(f"start {call};" if routine.is_task else statement)
        self.provoke_handlers()
        lines += self.shown([each for each in scope.variables if each.name.startswith("v")], scope)
        return "\n".join([f"task main_of{self.seed}() {{", *self.setup, *lines, "}"])

    def text(self) -> str:
        self.make_plan()
        parts = ['import "family.migoi";', *map(self.variable, list(self.plan.variables))]
        parts += [self.routine(routine) for routine in self.plan.routines if not routine.model]
        parts += [*map(self.model, self.plan.models), self.main()]
        return indented("\n".join([*parts, f"// args: --frames {FRAMES} --seed {self.seed}", "// limits: tight"]))


def make_program(seed: int, size: int = 1, author: type[ProgramWriter] = ProgramWriter) -> Program:
    """`size` multiplies the most statements and routines that it may have. Above 1, blocks also nest deeper."""
    random = Random(seed)
    while True:
        writer = author(seed, size, random)
        with suppress(NoWay):
            return Program(seed, writer.text(), writer.made)
