"""The `migoi` commands and the function `$migoi`. A docstring here is the text of gdb's `help`."""
from typing import Iterator, Optional

import gdb

from . import printers, scope, stepping, tables, world


def selected() -> world.ScriptFrame:
    """The selected frame, or else the nearest script that called it."""
    try:
        return next(world.script_frames(gdb.selected_frame()))
    except (gdb.error, StopIteration):
        raise gdb.GdbError("No script of a debug module is running here.") from None


def shown(value: Optional[gdb.Value]) -> str:
    try:
        return str(printers.as_number(value)) if value is not None else "<not kept>"
    except gdb.error:
        return printers.INVALID


def waiting_callers(at: world.ScriptFrame) -> Iterator[str]:
    """The tasks and the state that wait for this routine. They are data in the world, and on no C++ stack."""
    frame = at.variable("f")
    if frame is None or at.code not in at.file.routines or at.file.routines[at.code].link < 0:
        return
    for _ in range(world.MOST_FRAMES):
        if int(frame["migoi_caller"]) == 0:
            return
        frame = frame["migoi_caller"].dereference()
        found = at.world.routine(int(frame["migoi_routine"]))
        yield waiting_place(*found, int(frame["migoi_resume"])) if found else "a routine of another module"


def waiting_place(file: tables.File, routine: tables.Routine, wait: int) -> str:
    line = routine.wait_lines[wait - 1] if 0 < wait <= len(routine.wait_lines) else routine.line
    return f"{routine.name} ({file.path}:{line})"


class Migoi(gdb.Command):
    """Look at the scripts of a Migoi module that is built in the debug configuration."""


class Locals(gdb.Command):
    """Print the script's parameters and locals, and its instance."""

    def invoke(self, argument: str, from_tty: bool) -> None:
        at = selected()
        variables = scope.locals_of(at)
        if (this := scope.self_of(at)) is not None:
            variables["this"] = this
        gdb.write("".join(f"{name} = {shown(value)}\n" for name, value in variables.items()) or "No locals.\n")


class Print(gdb.Command):
    """Print a script's variable: a local, one of its model, or a top-level one.
Usage: migoi print NAME
Any number of .member and [key] may follow NAME. A handle shows its instance."""

    def invoke(self, argument: str, from_tty: bool) -> None:
        if not argument.strip():
            raise gdb.GdbError("Usage: migoi print NAME")
        at = selected()
        value = scope.evaluate(at, argument)
        is_alive = scope.is_entity(value) and "#" in shown(value)
        instance = at.world.instance(value) if is_alive else None
        gdb.write(f"{argument.strip()} = {shown(instance if instance is not None else value)}\n")


class Backtrace(gdb.Command):
    """Print the script's stack, with the tasks that wait for it. The numbers are those for `frame`."""

    def invoke(self, argument: str, from_tty: bool) -> None:
        frames = list(world.script_frames(gdb.newest_frame())) or [selected()]
        for at in frames:
            routine = at.file.routines.get(at.code)
            name = routine.name if routine else at.code
            gdb.write(f"#{at.frame.level():<3} {name} ({at.frame.find_sal().symtab.filename}:{at.line})\n")
        for place in waiting_callers(frames[-1]):
            gdb.write(f"     {place}, waiting\n")


class Next(gdb.Command):
    """Go to the script's next line. Across a wait, the game runs until the same fiber or track goes on."""

    def invoke(self, argument: str, from_tty: bool) -> None:
        stepping.next_line(selected())


class Variable(gdb.Function):
    """$migoi("NAME") is a script's variable, as `migoi print` finds it, for use in any expression."""

    def invoke(self, path: gdb.Value) -> gdb.Value:
        return scope.evaluate(selected(), path.string())


def register() -> None:
    Migoi("migoi", gdb.COMMAND_DATA, gdb.COMPLETE_COMMAND, True)
    Locals("migoi locals", gdb.COMMAND_DATA, gdb.COMPLETE_NONE)
    Print("migoi print", gdb.COMMAND_DATA, gdb.COMPLETE_NONE)
    Backtrace("migoi backtrace", gdb.COMMAND_STACK, gdb.COMPLETE_NONE)
    Next("migoi next", gdb.COMMAND_RUNNING, gdb.COMPLETE_NONE)
    Variable("migoi")
