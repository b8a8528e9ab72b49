"""Finds a script's variables by its own names, wherever the C++ keeps them."""
import re
from typing import Iterator, Optional

import gdb

from . import printers, tables, world

# None stands for a value that is gone.
Variable = tuple[str, Optional[gdb.Value]]

STEP = re.compile(r'\s*(?:\.\s*(\w+)|\[\s*("[^"]*"|[^]]*?)\s*\])')


def in_scope(routine: tables.Routine, line: int) -> list[tables.Local]:
    """In the order of their declarations."""
    return sorted((local for local in routine.locals if local.first_line <= line <= local.last_line),
                  key=lambda local: local.first_line)


def own_locals(at: world.ScriptFrame, routine: tables.Routine) -> Iterator[Variable]:
    for local in in_scope(routine, at.line):
        value = at.variable("f" if local.is_in_frame else local.code)
        if value is not None and local.is_in_frame:
            yield local.name, value[local.code]
        elif value is not None:
            yield local.name, value if at.line <= local.last_kept_line else None


def outer_locals(at: world.ScriptFrame, inner: tables.Routine, frame: Optional[gdb.Value]) -> Iterator[Variable]:
    """Of the routines around a branch, `defer` or filter, outermost first. `frame` is that of the nearest."""
    outer = at.file.routines.get(inner.outer)
    kind = at.file.type(outer.frame) if outer is not None else None
    if outer is None or kind is None or frame is None:
        return
    frame = world.value_at(int(frame.address), kind)
    if outer.outer:
        yield from outer_locals(at, outer, frame["migoi_caller"].dereference())
    for local in in_scope(outer, inner.line):
        yield local.name, frame[local.code] if local.is_in_frame else None


def registers_of(at: world.ScriptFrame, me: Optional[gdb.Value]) -> Iterator[Variable]:
    """A pattern's `a` to `h` lie in an instance on its object, once it has used one."""
    if me is None or not at.file.path.lower().endswith(".shot"):
        return
    pointer = at.world.record(me)["first_instance"]
    while int(pointer) != 0:
        found = at.world.model(pointer.dereference())
        if found and found[1].name == "Registers":
            yield from printers.fields_of(at.world.as_own_model(pointer.dereference()))
        pointer = pointer["migoi_next_on_entity"]


def locals_of(at: world.ScriptFrame) -> dict[str, Optional[gdb.Value]]:
    """An inner one hides its namesakes. Hand-written code has those of its outline."""
    routine, frame = at.routine, at.variable("f")
    if routine is None:
        return dict(printers.fields_of(frame)) if frame is not None else {}
    if routine.outer_parameter:
        frame = at.variable(routine.outer_parameter)
    elif routine.outer and frame is not None:
        frame = frame["migoi_caller"].dereference()
    variables = dict([*outer_locals(at, routine, frame), *own_locals(at, routine)])
    return dict(registers_of(at, variables.get("me"))) | variables


def self_of(at: world.ScriptFrame) -> Optional[gdb.Value]:
    this = at.variable("this")
    return at.world.as_own_model(this.dereference()) if this is not None else None


def top_level(at: world.ScriptFrame, file: tables.File) -> Iterator[Variable]:
    variables = at.world.variables(file)
    return printers.fields_of(variables) if variables is not None else iter(())


def entity_of(instance: gdb.Value) -> gdb.Value:
    handle = instance["migoi_handle"]
    slot, generation = int(handle["slot"]) % 2**world.SLOT_BITS, int(handle["generation"])
    return gdb.Value((generation << 32 | slot).to_bytes(8, "little"), handle.type)


def visible(at: world.ScriptFrame) -> Iterator[Variable]:
    """Nearest first. A static is listed as `Model.name`, and in its own model also as `name`."""
    yield from locals_of(at).items()
    prefix = ""
    if (this := self_of(at)) is not None:
        yield from [("this", this), ("me", entity_of(this)), *printers.fields_of(this)]
        found = at.world.model(this)
        prefix = found[1].name + "." if found else ""
    for file in sorted(at.file.module.files.values(), key=lambda file: file is not at.file):
        for name, value in top_level(at, file):
            yield from [(name, value), (name.removeprefix(prefix), value)]
    yield from ((name, at.world.state[name]) for name in ("frame", "time", "dt", "sender"))


def is_entity(value: gdb.Value) -> bool:
    return printers.is_derived(value.type, "migoi::Entity")


def member(at: world.ScriptFrame, value: gdb.Value, name: str) -> gdb.Value:
    if printers.is_derived(value.type, "migoi::detail::Instance"):
        parts = [*printers.body_of(at.world, value["migoi_handle"]), *printers.fields_of(value)]
    elif is_entity(value):
        if not 0 != int(value["generation"]) == int(at.world.record(value)["generation"]):
            raise gdb.GdbError("The handle is null, or its entity has been destroyed.")
        instance = at.world.instance(value)
        parts = [*printers.body_of(at.world, value), *(printers.fields_of(instance) if instance is not None else ())]
    else:
        parts = list(printers.fields_of(value)) if value.type.strip_typedefs().code == gdb.TYPE_CODE_STRUCT else []
    if name not in dict(parts):
        raise gdb.GdbError(f"There is no member `{name}`.")
    return dict(parts)[name]


def element(at: world.ScriptFrame, value: gdb.Value, key: str) -> gdb.Value:
    """`key` is written as gdb prints it, or is the name of a variable."""
    variable = next((found for name, found in visible(at) if name == key), None)
    key = str(printers.as_number(variable)) if variable is not None else key
    printer = printers.printer_for(value)
    if isinstance(printer, printers.Items) and key.isdigit() and int(key) < printer.length:
        return printer.item(int(key))
    if isinstance(printer, printers.Entries):
        parts = printer.children()
        for (_, candidate), (_, mapped) in zip(parts, parts):
            if str(candidate) == key:
                return mapped
    raise gdb.GdbError(f"There is no element [{key}].")


def evaluate(at: world.ScriptFrame, path: str) -> gdb.Value:
    """A variable's name, with any number of `.member` and `[key]`."""
    path = path.strip()
    name, value = next(((name, value) for name, value in visible(at) if re.match(re.escape(name) + r"\b", path)),
                       ("", None))
    if value is None:
        raise gdb.GdbError(f"`{name}` is not kept across a wait, since nothing uses it afterwards." if name else
                           f"No script variable here matches `{path}`.")
    rest = path[len(name):]
    while step := STEP.match(rest):
        value = member(at, value, step[1]) if step[1] else element(at, value, step[2])
        rest = rest[step.end():]
    if rest:
        raise gdb.GdbError(f'Only `.member` and `[key]` may follow a name. In an expression, use $migoi("{name}").')
    return value
