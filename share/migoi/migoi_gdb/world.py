"""The script routines on gdb's stack, and the world that they run in."""
import struct
from typing import Iterator, NamedTuple, Optional

import gdb

from . import tables

SLOT_BITS = 24
MOST_FRAMES = 10_000
# `runtime::Track`, which a module has no debug information for: the current state, of 16 bytes.
TRACK = "<4xH10x"


def read(address: int, size: int) -> bytes:
    return bytes(gdb.selected_inferior().read_memory(address, size))


def unpack(layout: str, address: int) -> tuple[int, ...]:
    return struct.unpack(layout, read(address, struct.calcsize(layout)))


def value_at(address: int, kind: gdb.Type) -> gdb.Value:
    return gdb.Value(address).cast(kind.pointer()).dereference()


def referent(value: gdb.Value) -> gdb.Value:
    return value.referenced_value() if value.type.strip_typedefs().code == gdb.TYPE_CODE_REF else value


class World:
    """As one module's code sees it. `here` is a `Call` or a `cx`."""

    def __init__(self, module: tables.Module, here: gdb.Value) -> None:
        self.module = module
        self.links = here["links"]
        self.state = here["level"]["world"].dereference()

    def number(self, file: tables.File, link: int) -> int:
        return int(self.links[int(self.links[file.number * 2 + 1]) + link]) % 2**32

    def variables(self, file: tables.File) -> Optional[gdb.Value]:
        kind = file.type(file.variables)
        return value_at(int(self.links[file.number * 2]), kind) if kind is not None else None

    def routine(self, number: int) -> Optional[tuple[tables.File, tables.Routine]]:
        """Only those that can wait are found."""
        return next(((file, routine) for file in self.module.files.values() for routine in file.routines.values()
                     if routine.link >= 0 and self.number(file, routine.link) == number), None)

    def model(self, instance: gdb.Value) -> Optional[tuple[tables.File, tables.Model]]:
        number = int(instance["migoi_model"])
        return next(((file, model) for file in self.module.files.values() for model in file.models
                     if self.number(file, model.link) == number), None)

    def record(self, handle: gdb.Value) -> gdb.Value:
        return self.state["entities"][int(handle["slot"]) % 2**SLOT_BITS]

    def instance(self, handle: gdb.Value) -> Optional[gdb.Value]:
        """None if the entity is gone or has no model."""
        record = self.record(handle)
        if int(record["generation"]) != int(handle["generation"]):
            return None
        pointer = record["first_instance"]
        for _ in range(int(handle["slot"]) >> SLOT_BITS):
            pointer = pointer["migoi_next_on_entity"]
        return self.as_own_model(pointer.dereference()) if int(pointer) != 0 else None

    def as_own_model(self, instance: gdb.Value) -> gdb.Value:
        found = self.model(instance)
        kind = found[0].type(found[1].code) if found else None
        return value_at(int(instance.address), kind) if kind is not None else instance

    def states(self, instance: gdb.Value) -> list[Optional[str]]:
        """The current one of each track, if it has one."""
        found = self.model(instance)
        if found is None:
            return []
        model = found[1]
        tracks = read(int(instance.address) + model.size, len(model.tracks) * struct.calcsize(TRACK))
        return [model.states[at] if at < len(model.states) else None for at, in struct.iter_unpack(TRACK, tracks)]


class ScriptFrame(NamedTuple):
    """A generated routine or a hand-written member, on the C++ stack."""
    frame: gdb.Frame
    file: tables.File
    code: str
    world: World

    @property
    def routine(self) -> Optional[tables.Routine]:
        """None for hand-written code."""
        return self.file.routines.get(self.code) if self.variable("migoi_call") is not None else None

    @property
    def line(self) -> int:
        return self.frame.find_sal().line

    def variable(self, code: str) -> Optional[gdb.Value]:
        return local_variable(self.frame, code)


def local_variable(frame: gdb.Frame, code: str) -> Optional[gdb.Value]:
    block: Optional[gdb.Block] = frame.block()
    while block is not None:
        for symbol in block:
            if symbol.name == code and (symbol.is_variable or symbol.is_argument):
                return referent(symbol.value(frame))
        block = block.superblock if block.function is None else None
    return None


def script_frame(frame: gdb.Frame) -> Optional[ScriptFrame]:
    function = frame.function()
    if function is None:
        return None
    file, code = tables.find(function.symtab.objfile, function.name)
    if file is None:
        return None
    by_hand = function.name.startswith("migoi::models::")
    here = local_variable(frame, "cx" if by_hand else "migoi_call")
    if here is None or not (by_hand or code in file.routines and file.routines[code].name):
        return None
    return ScriptFrame(frame, file, code, World(file.module, here))


def script_frames(frame: Optional[gdb.Frame]) -> Iterator[ScriptFrame]:
    """From this frame outwards."""
    while frame is not None:
        if found := script_frame(frame):
            yield found
        frame = frame.older()


def current() -> Optional[World]:
    """That of the selected frame, or else of the nearest script that called it."""
    try:
        return next((found.world for found in script_frames(gdb.selected_frame())), None)
    except gdb.error:
        return None
