"""One function, expression, model, pattern or map at a large size and at ten times that, through each command."""
import argparse
import shutil
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from contest import Command, best_times, command_text, cost_of, print_table

FACTOR = 10
MOST_RATIO = 15  # The larger size no longer fits the processor's caches.


@dataclass(frozen=True)
class Sample:
    text: str
    output: int  # What `run` must print.
    suffix: str = ".migoi"
    map: str = ""


def lines(text: str, count: int) -> str:
    """`@` is each line's number, and `%` the next."""
    return "".join(text.replace("@", str(at)).replace("%", str(at + 1)) + "\n" for at in range(count))


def script(declarations: str, body: str, output: int) -> Sample:
    return Sample(f"int x;\n{declarations}\ntask main() {{\n{body}\nprint(x);\n}}\n", output)


def function(size: int) -> Sample:
    body = lines("int v% = v@ + 1; if (v% > 0) { var text = \"{v@}\"; x += min(text.length, 1); }", size)
    return script(f"void f() {{\nint v0;\n{body}}}", "f();", size)


def expression(size: int) -> Sample:
    """Each term has a call and a local of its own."""
    def sum_of(first: int, end: int) -> str:
        middle = (first + end) // 2
        return f"v{first} * next()" if middle == first else f"({sum_of(first, middle)} +\n{sum_of(middle, end)})"
    body = f"{lines('int v@ = frame + 1;', size)}x = {sum_of(0, size)};"
    return script("int calls; int next() { calls++; return 1; }", body, size)


def array(size: int) -> Sample:
    return script("", f"x = [{lines('frame + @,', size)}].length;", size)


def else_if(size: int) -> Sample:
    return script("", f"int n = frame + {size}; if (n == 0) {{}}\n{lines('else if (n == %) { x = %; }', size)}", size)


def enum_and_switch(size: int) -> Sample:
    body = f"switch (E(frame + {size - 1})) {{\n{lines('case E.m@: { x = %; }', size)}}}"
    return script(f"enum E {{\n{lines('m@,', size)}}}", body, size)


def task(size: int) -> Sample:
    return script("", lines("int v@ = 1; wait; x += v@;", size), size)


def struct(size: int) -> Sample:
    return script(f"struct S {{\n{lines('int v@ = 1;', size)}}}\nS s;", lines("x += s.v@;", size), size)


def model(size: int) -> Sample:
    members = lines("int v@ = 1; int f@() { return v@; } on E@(e) { x += f@(); } state S@ { goto next S%; }", size)
    declarations = f"{lines('event E@ {}', size)}model M {{\n{members}state S{size} {{}}\n}}"
    return script(declarations, f"var m = spawn M{{}};\n{lines('send(m, E@{});', size)}", size)


def pattern(size: int) -> Sample:
    commands = lines("a = a + 1\nif a < 0\nfire bullet, @, 1\nwait 1\nend", size)
    return Sample(f"{commands}print a\n", size, ".shot")


def tiled_map(size: int) -> Sample:
    """Each object has a property and a reference, and there are 100 cells to each."""
    guard = ("<object id='%' name='guard@' class='Guard' x='@'><properties><property name='hp' type='int' value='1'/>"
             "<property name='boss' type='object' value='1'/></properties></object>")
    rows = max(size // 10, 1)
    text = (f"<map width='1000' height='{rows}' tilewidth='8' tileheight='8'><tileset firstgid='1' tilecount='1'/>"
            f"<layer width='1000' height='{rows}'><data encoding='csv'>{','.join('1' * 1000 * rows)}</data></layer>"
            f"<objectgroup>{lines(guard, size)}</objectgroup></map>")
    guards = script("model Guard { export int hp; export Guard boss; init { x += hp; } }", "", size)
    return Sample(guards.text, size, map=text)


# The smaller sizes. Ten times as much is still within the limits.
SHAPES: dict[str, tuple[Callable[[int], Sample], int]] = {
    "function": (function, 1000),
    "expression": (expression, 2500),
    "array": (array, 2500),
    "else-if": (else_if, 2500),
    "enum-and-switch": (enum_and_switch, 2500),
    "task": (task, 2500),
    "struct": (struct, 2500),
    "model": (model, 1000),
    "pattern": (pattern, 500),
    "map": (tiled_map, 5000),
}


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--shapes", nargs="+", choices=SHAPES, default=list(SHAPES), metavar="SHAPE",
                        help=f"some of: {' '.join(SHAPES)}")
    parser.add_argument("--growth-scale", type=float, default=1, help="multiplies the sizes")


def commands_for(sample: Sample, folder: Path, options: argparse.Namespace) -> dict[str, Command]:
    folder.mkdir()
    source = folder / f"sample{sample.suffix}"
    source.write_text(sample.text)
    if sample.map:
        level = folder / "sample.tmx"
        level.write_text(sample.map)
        return {command: [options.migoi, command, source, "--map", level] for command in ("check", "run")}
    return {"check": [options.migoi, "check", source], "run": [options.migoi, "run", source],
            "generate": [options.migoi, "generate", source, "-o", folder / "generated"]}


def seconds_of(command: Command, sample: Sample, folder: Path) -> float:
    cost = cost_of(command)
    shutil.rmtree(folder / "generated", ignore_errors=True)
    if command[1] == "run" and cost.output != f"{sample.output}\n":
        raise SystemExit(f"`{command_text(command)}` printed {cost.output!r}, not {sample.output}")
    return cost.seconds


def measure(name: str, size: int, options: argparse.Namespace) -> dict[str, tuple[float, float]]:
    """For each command the two times, less that of the smallest sample, which is all starting and ending."""
    contenders: dict[str, dict[str, Callable[[], float]]] = {}
    for label, count in {"least": 1, "large": size, "larger": size * FACTOR}.items():
        sample = SHAPES[name][0](count)
        folder = options.scratch / f"{name}-{label}"
        for command, arguments in commands_for(sample, folder, options).items():
            contenders.setdefault(command, {})[label] = partial(seconds_of, arguments, sample, folder)
    best = {command: best_times(sizes, options.runs) for command, sizes in contenders.items()}
    return {command: (times["large"] - times["least"], times["larger"] - times["least"])
            for command, times in best.items()}


def run(options: argparse.Namespace) -> None:
    print(f"Processor time at {FACTOR} times the size, and its ratio to the time at the size.\n", flush=True)
    commands = ["check", "run", "generate"]
    rows = [["Shape", "Size", *commands]]
    misses = []
    for name in options.shapes:
        size = max(round(SHAPES[name][1] * options.growth_scale), 1)
        times = measure(name, size, options)
        ratios = {command: larger / max(large, 1e-4) for command, (large, larger) in times.items()}
        rows.append([name, f"{size:,}",
                     *(f"{times[each][1]:.2f} s ({ratios[each]:.1f})" if each in times else "" for each in commands)])
        misses += [f"Missed: {name} ({command}) takes {ratio:.1f} times as long, not at most {MOST_RATIO}.\n"
                   for command, ratio in ratios.items() if ratio > MOST_RATIO]
    print_table(rows)
    print("".join(misses))
