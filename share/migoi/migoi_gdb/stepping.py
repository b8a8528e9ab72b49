"""Steps to the next line of a script. A wait is a return to the runtime, where gdb's own `next` would stop."""
from typing import Callable, Optional

import gdb

from . import printers, tables, world

# A routine, and a test of its frame.
Sequel = tuple[tables.File, tables.Routine, Callable[[gdb.Value], bool]]


class Stepper:
    """Runs the game without gdb's messages, and notices a stop that it has not asked for."""

    def __init__(self) -> None:
        self.is_interrupted = False

    def on_stop(self, event: object) -> None:
        stopped_by: list[gdb.Breakpoint] = getattr(event, "breakpoints", [])
        self.is_interrupted = isinstance(event, gdb.SignalEvent) or any(point.visible for point in stopped_by)

    def run(self, command: str) -> bool:
        """False if the game has ended, or stopped for another reason."""
        self.is_interrupted = True
        gdb.events.stop.connect(self.on_stop)
        try:
            gdb.execute(f"with suppress-cli-notifications on -- {command}", to_string=True)
        finally:
            gdb.events.stop.disconnect(self.on_stop)
        return not self.is_interrupted


class Entry(gdb.Breakpoint):
    """Stops a routine that can wait as it is entered, if its frame is the wanted one."""

    def __init__(self, file: tables.File, routine: tables.Routine, is_wanted: Callable[[gdb.Value], bool]) -> None:
        super().__init__(function=file.qualified(routine.code), internal=True)
        self.is_wanted = is_wanted

    def stop(self) -> bool:
        frame = world.local_variable(gdb.newest_frame(), "f")
        return frame is not None and self.is_wanted(frame)


def newest() -> Optional[world.ScriptFrame]:
    return world.script_frame(gdb.newest_frame())


def resumption(running: world.World, frame: gdb.Value) -> list[Sequel]:
    found = running.routine(int(frame["migoi_routine"]))
    address = int(frame.address)
    return [(*found, lambda other: int(other.address) == address)] if found else []


def state_of(routine: tables.Routine) -> Optional[str]:
    return routine.name.rpartition(".")[2] if "::state_" in routine.code and not routine.outer else None


def new_states(running: world.World, frame: gdb.Value) -> list[Sequel]:
    """Those that the frame's own track may enter. A fiber has none."""
    for _ in range(world.MOST_FRAMES):
        if int(frame["migoi_caller"]) == 0:
            break
        frame = frame["migoi_caller"].dereference()
    root = running.routine(int(frame["migoi_routine"]))
    kind = root[0].type(root[1].frame) if root and state_of(root[1]) else None
    if root is None or kind is None:
        return []
    this = running.as_own_model(world.value_at(int(frame.address), kind)["migoi_self"].dereference())
    states = running.states(this)
    if state_of(root[1]) not in states:
        return []
    address, track = int(this.address), states.index(state_of(root[1]))

    def entering(state: str) -> Callable[[gdb.Value], bool]:
        return lambda other: int(other["migoi_self"]) == address and running.states(this)[track] == state

    return [(file, routine, entering(state))
            for file in running.module.files.values() for routine in file.routines.values()
            if (state := state_of(routine)) and routine is not root[1]
            and printers.is_derived(this.type, file.qualified(routine.code.partition("::")[0]))]


def sequels_of(at: world.ScriptFrame) -> list[Sequel]:
    """Where a routine that can wait may go on: in itself, in what waits for it, or in another state."""
    frame = at.variable("f")
    if frame is None or at.routine is None or at.routine.link < 0:
        return []
    sequels = resumption(at.world, frame)
    if int(frame["migoi_caller"]) != 0:
        sequels += resumption(at.world, frame["migoi_caller"].dereference())
    return sequels + new_states(at.world, frame)


def run_to_sequel(stepper: Stepper, sequels: list[Sequel]) -> None:
    points = [Entry(*sequel) for sequel in sequels]
    try:
        has_arrived = stepper.run("continue")
    finally:
        for point in points:
            point.delete()
    at = newest() if has_arrived else None
    if at is None or at.routine is None or (frame := at.variable("f")) is None or int(frame["migoi_resume"]) == 0:
        return
    waited_at = at.routine.wait_lines[int(frame["migoi_resume"]) - 1]
    for passed in (at.routine.line, waited_at) if waited_at != at.routine.line else ():
        if (now := newest()) and now.line == passed and not stepper.run("next"):
            return


def return_to(stepper: Stepper, at: world.ScriptFrame) -> bool:
    callee = at.frame.newer()
    if callee is None:
        return True
    callee.select()
    return stepper.run("finish")


def next_line(at: world.ScriptFrame) -> None:
    stepper = Stepper()
    sequels = sequels_of(at)
    if return_to(stepper, at) and stepper.run("next") and newest() is None:
        if sequels:
            run_to_sequel(stepper, sequels)
        elif caller := next(world.script_frames(gdb.newest_frame()), None):
            return_to(stepper, caller)
    if gdb.selected_thread() is None:
        gdb.write("The game has ended.\n")
        return
    place = (gdb.execute("frame", to_string=True) or "").splitlines(keepends=True)
    now = newest()
    stays = now is not None and now.code == at.code and not stepper.is_interrupted
    gdb.write("".join(place[-1:] if stays else place))
