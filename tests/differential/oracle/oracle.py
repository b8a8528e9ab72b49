#!/usr/bin/env python3
"""Makes random programs, works their output out in Python, and holds both back ends to it."""
import argparse
import subprocess
import sys
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

from expressions import Expressions, Routine
from statements import Allowed, Statements
from values import GRID, INT, INTS, PACK, PACK_DECLARATION, PACKS, STORED, STRING, TABLE, TRIO
from values import Fault, Return, State, TooLong, Variable, show

SHARED = f"""{PACK_DECLARATION}
int[3] trio(int[3] items) {{ return items; }}
map<int, string> table() {{ map<int, string> made; made[1] = "one"; made[0] = "zero"; return made; }}
"""
FUEL = 3000


@dataclass
class Case:
    seed: int
    declarations: str
    start: str
    output: list[str]


def make_routine(statements: Statements, name: str, is_entry: bool) -> tuple[Routine, str]:
    random = statements.random
    is_task = is_entry or random.random() < 0.25
    result = None if is_entry else random.choice([None, *STORED])
    parameters = [statements.local("p", random.choice(STORED), not is_task and random.random() < 0.35)
                  for _ in range(0 if is_entry else random.randrange(4))]
    body = statements.block(Allowed(result, is_task, depth=3 if is_entry else random.randrange(3)), parameters, result)

    def call(caller: State, arguments: list[Any]) -> tuple[Any, list[Any]]:
        state = State(caller.world, caller.output, caller.fuel, {p.name: a for p, a in zip(parameters, arguments)})
        value = None
        try:
            body.run(state)
        except Return as returned:
            value = returned.value
        return value, [state.variables[parameter.name] for parameter in parameters]
    listed = ", ".join(f"{'inout ' if p.can_change else ''}{p.kind} {p.name}" for p in parameters)
    text = f"{'task ' if is_task else ''}{result or 'void'} {name}({listed}) {body.text}\n"
    return Routine(name, result, parameters, is_task, call), text


def make_case(seed: int) -> Case:
    """Half of the cases lie in a model, and the other half at the top level."""
    random = Random(seed)
    state = State({}, [], [FUEL])
    expressions = Expressions(random, [], [])
    text = ""
    for kind in (INT, STRING, INTS, TRIO, GRID, PACK, PACKS, TABLE, INT):
        variable = Variable(f"g{seed}_{len(state.world)}", kind, False)
        first = expressions.value(kind, 0) if expressions.variables else expressions.literal(kind, 0)
        assert first
        state.world[variable.name] = first.run(state)
        text += f"{kind} {variable.name} = {first.text};\n"
        expressions.variables.append(variable)
    statements = Statements(expressions)
    for number in reversed(range(6)):
        routine, declaration = make_routine(statements, f"f{seed}_{number}", number == 0)
        expressions.routines.append(routine)
        text += declaration
    with suppress(Fault):
        expressions.routines[-1].call(state, [])
    state.output += [show(variable.kind, state.world[variable.name]) for variable in expressions.variables]
    prints = " ".join(f"print({variable.name});" for variable in expressions.variables)
    text += f"task case{seed}() {{ var running = start f{seed}_0(); wait running; {prints} }}\n"
    if seed % 2 == 0:
        return Case(seed, text, f"wait case{seed}();", state.output)
    return Case(seed, f"model M{seed} {{\n{text}}}\n", f"wait (spawn M{seed}{{}}).case{seed}();", state.output)


def write_script(cases: list[Case], path: Path) -> None:
    main = "".join(f"    {case.start}\n" for case in cases)
    path.write_text(SHARED + "".join(case.declarations for case in cases) + f"task main() {{\n{main}}}\n")


def complaint(migoi: Path, cases: list[Case], path: Path, native: bool) -> str:
    write_script(cases, path)
    expected = [line for case in cases for line in case.output]
    commands = [["run"], ["run", "--config", "debug"]]
    commands += [["verify", "--config", native_config(cases)]] if native else []
    for command in commands:
        result = subprocess.run([migoi, *command, path], capture_output=True, text=True, errors="replace")
        if result.returncode not in (0, 3):
            return f"{' '.join(command)} ended with status {result.returncode}:\n{result.stderr[-3000:]}"
        for line, (got, wanted) in enumerate(zip([*result.stdout.splitlines(), None], [*expected, None]), 1):
            if command[0] == "run" and got != wanted:
                return f"{' '.join(command)}: line {line} is {got!r}, not {wanted!r}"
    return ""


def native_config(cases: list[Case]) -> str:
    return "debug" if len(cases) > 1 and cases[0].seed // len(cases) % 4 != 0 else "final"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--migoi", type=Path, required=True)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--cases", type=int, default=100)
    parser.add_argument("--batch", type=int, default=10, help="cases in one script")
    parser.add_argument("--no-native", action="store_true")
    parser.add_argument("--keep", type=Path, default=Path("failure.migoi"), help="where a failing script goes")
    options = parser.parse_args()
    ran = 0
    for first in range(options.first, options.first + options.cases, options.batch):
        cases = []
        for seed in range(first, first + options.batch):
            with suppress(TooLong):
                cases.append(make_case(seed))
        with TemporaryDirectory() as folder:
            found = complaint(options.migoi, cases, Path(folder) / "cases.migoi", not options.no_native)
        if found:
            alone = (complaint(options.migoi, [case], options.keep, not options.no_native) for case in cases)
            smallest = next(filter(None, alone), "") or complaint(options.migoi, cases, options.keep, True)
            print(f"{options.keep}: {smallest}")
            return 1
        ran += len(cases)
    print(f"{ran} programs gave the output that was worked out for them")
    return 0 if ran > 0 else 1


if __name__ == "__main__":
    sys.exit(main())
