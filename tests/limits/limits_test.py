#!/usr/bin/env python3
"""What docs/limits.md promises, through the `migoi` command: limits_test.py MIGOI [--uncapped] [TEST...]

Each command runs under a cap on memory, stack and processor time. `-v` shows what it took.
"""
import base64
import os
import resource
import struct
import subprocess
import sys
import tempfile
import unittest
import zlib
from pathlib import Path

MIGOI = Path(sys.argv.pop(1)).resolve()
IS_CAPPED = "--uncapped" not in sys.argv
if not IS_CAPPED:
    sys.argv.remove("--uncapped")
MOST_SECONDS = 20
MOST_BYTES = 2 << 30
MOST_STACK = 6 << 20  # With less, the compiler would take a thread of its own in a game.
MOST_REPORTED_BYTES = 1 << 20
MEBIBYTE = 1 << 20
TURNS = "loop turns and calls without a wait"
WORK = "worth of copying, searching and printing"
EXPANDS = "constants, defaults and inherited members up to here have more than"
UPKEEP = "more than 4194304 locals to look after"


def cap():
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    if IS_CAPPED:
        resource.setrlimit(resource.RLIMIT_STACK, (MOST_STACK, MOST_STACK))
        resource.setrlimit(resource.RLIMIT_AS, (MOST_BYTES, MOST_BYTES))
        resource.setrlimit(resource.RLIMIT_CPU, (MOST_SECONDS, MOST_SECONDS))


def lines(text, count):
    """`@` is each line's number, and `%` the next."""
    return "".join(text.replace("@", str(at)).replace("%", str(at + 1)) + "\n" for at in range(count))


def main(body, before=""):
    return f"{before}\ntask main() {{\n{body}\n}}\n"


def bulletml(top, rest=""):
    return f"<bulletml><action label='top'>{top}</action>{rest}</bulletml>"


def tmx(contents, heading="width='1' height='1'"):
    return f"<map tilewidth='8' tileheight='8' {heading}><tileset firstgid='1' tilecount='9'/>{contents}</map>"


def deflated_zeros(mebibytes, compression):
    """Each mebibyte is packed apart from the others, so that packing one is enough."""
    packer = zlib.compressobj(wbits=-zlib.MAX_WBITS)
    zeros = bytes(MEBIBYTE)
    stream = (packer.compress(zeros) + packer.flush(zlib.Z_FULL_FLUSH)) * mebibytes + packer.flush()
    if compression == "zlib":
        return b"\x78\x9c" + stream + struct.pack(">HH", mebibytes * MEBIBYTE % 65521, 1)
    checksum = 0
    for _ in range(mebibytes if mebibytes <= 64 else 0):  # No reader gets to the end of a larger one.
        checksum = zlib.crc32(zeros, checksum)
    return b"\x1f\x8b\x08" + bytes(7) + stream + struct.pack("<II", checksum, mebibytes * MEBIBYTE % (1 << 32))


def zstd_zeros(mebibytes):
    """A frame of run-length blocks of 128 KiB."""
    more, last = (((128 << 10) << 3 | 2 | is_last).to_bytes(3, "little") + b"\0" for is_last in (0, 1))
    return b"\x28\xb5\x2f\xfd\x00\x38" + more * (mebibytes * 8 - 1) + last


def zeros(mebibytes, compression):
    packed = zstd_zeros(mebibytes) if compression == "zstd" else deflated_zeros(mebibytes, compression)
    return base64.b64encode(packed).decode()


def layer(width, height, compression, data):
    return (f"<layer width='{width}' height='{height}'>"
            f"<data encoding='base64' compression='{compression}'>{data}</data></layer>")


def deepest_script():
    """Each way to nest or to chain, close to its limit."""
    bodies = [
        "print(" + " + ".join(["f(n)"] * 490) + ");",
        "print(" + " && ".join(["f(n) == 0"] * 490) + ");",
        "print(" + " || ".join(['"{f(n)}" == "{g()}"'] * 200) + ");",
        "print(" + " * ".join(["double(n)"] * 490) + ");",
        "print(n" + ".f()" * 245 + ");",
        "print(a" + ".other" * 495 + " == a);",
        "print((" + " ?? ".join(["a.itself()"] * 490) + ") == a);",
        "Node node; if (n > 0) node" + ".rest[0]" * 245 + ".value += 1;",
        "print(" + "f(" * 96 + "n" + ")" * 96 + ");",
        "print(" + "g() < 0 ? f(n) : " * 95 + "1);",
        "print(" + "Node{rest: [" * 48 + "]}" * 48 + ".value);",
        "if (g() < 0) {}" + lines("else if (g() == -%) { print(@); }", 2000),
        "if (n < 0) {}" + lines("else if (n == -%) { print(@); }", 2000),
        'switch ("{n}") {' + lines('case "s@": { print(@); }', 2000) + "}",
        "if (f(n) == 0) " * 96 + "print(1);",
        "var xs = [1];" + "for (var x in xs) " * 96 + "wait;",
        "for (var i in 0..1) " * 95 + "print(" + " && ".join(["g() > 0"] * 490) + ");",
        "switch (n) { case 0: {" * 48 + "print(1);" + "}}" * 48,
        "race { " * 96 + "wait;" + "}" * 96,
        "defer { " * 48 + "print(1);" + "}" * 48,
        'print("' + "{n} " * 500 + '".length);',
        "int" + "[]" * 64 + " cube; print(cube); print(c49.value); print((spawn M64{}).first);",
    ]
    declarations = (
        "int n = frame; int calls; int f(int x) { return x; } int g() { calls++; return calls; }"
        "struct Node { Node[] rest; int value; } model A { A other; A itself() { return this; } } A a;"
        "const c0 = Node{};" + lines("const c% = Node{rest: [c@]};", 49)
        + "model M0 { int first = 1; }" + lines("model M% : M@ {}", 64))
    tasks = "".join(f"task t{at}() {{ {body} }}\n" for at, body in enumerate(bodies))
    return main("a = spawn A{}; a.other = a;" + lines("wait t@();", len(bodies)), declarations + tasks)


class Case(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def write(self, name, text):
        (self.folder / name).write_text(text)
        return name

    def migoi(self, status, *arguments):
        """Gives what it has reported. What it prints goes to `output`."""
        with open(self.folder / "output", "wb") as output, tempfile.TemporaryFile("w+", errors="replace") as log:
            process = subprocess.Popen([MIGOI, *arguments], cwd=self.folder, stdout=output, stderr=log, preexec_fn=cap)
            _, ending, usage = os.wait4(process.pid, 0)
            process.returncode = os.waitstatus_to_exitcode(ending)
            log.seek(0)
            reported = log.read(MOST_REPORTED_BYTES)
        if "-v" in sys.argv:
            print(f"[{usage.ru_utime + usage.ru_stime:.1f} s, {usage.ru_maxrss >> 10} MiB]", end=" ", file=sys.stderr)
        self.assertEqual(process.returncode, status, reported[:2000])
        self.assertLess(len(reported), MOST_REPORTED_BYTES)
        self.assertNotIn("out of memory", reported)
        return reported

    def printed(self):
        return (self.folder / "output").read_text().split()

    def assert_says(self, message, reported):
        self.assertTrue(message in reported, f"`{message}` is not in: {reported[:2000]}")

    def fits(self, text, name="a.migoi"):
        self.assertEqual(self.migoi(0, "check", self.write(name, text)), "")

    def refused(self, text, message, name="a.migoi"):
        reported = self.migoi(1, "check", self.write(name, text))
        self.assert_says(message, reported)
        return reported

    def ends_at(self, most, make, message, name="a.migoi"):
        self.fits(make(most), name)
        self.refused(make(most + 1), message, name)

    def faults(self, text, message, *options, name="a.migoi"):
        reported = self.migoi(3, "run", self.write(name, text), *options)
        self.assert_says(message, reported)
        self.assertLess(reported.count("fault in frame"), 30)
        return reported

    def run_map(self, status, text, name="a.tmx"):
        script = self.write("a.migoi", main("", "model Guard {}"))
        return self.migoi(status, "run", script, "--map", self.write(name, text))

    def map_refused(self, text, message, name="a.tmx"):
        self.assert_says(message, self.run_map(1, text, name))


class Sizes(Case):
    def test_a_script_has_16_mib(self):
        self.ends_at(16 * MEBIBYTE, lambda size: "//".ljust(size), "larger than 16 MiB")

    def test_a_name_has_255_characters(self):
        self.ends_at(255, lambda size: f"int {'a' * size};", "more than 255 characters")

    def test_strings_nest_16_deep(self):
        self.ends_at(16, lambda depth: "string s = " + '"{' * depth + "1" + '}"' * depth + ";", "more than 16 deep")

    def test_code_nests_100_deep(self):
        message = "nested more than 100 deep"
        self.ends_at(100, lambda depth: main("{" * depth + "}" * depth), message)
        self.ends_at(50, lambda depth: main("if (frame > 0) {" * depth + "}" * depth), message)

    def test_an_expression_has_500_operations(self):
        self.ends_at(499, lambda count: main("var sum = frame" + " + frame" * count + ";"), "more than 500 operations")

    def test_the_deepest_code_fits_the_stack(self):
        self.migoi(0, "run", self.write("a.migoi", deepest_script()))
        self.migoi(0, "generate", "a.migoi", "-o", "generated")

    def test_an_expression_holds_about_60_kb(self):
        def wide(terms):
            return "n" if terms == 1 else f"({wide(terms // 2)} + {wide(terms - terms // 2)})"
        self.fits(main(f"print({wide(500)});", "int n;"))
        self.refused(main(f"print({wide(600)});", "int n;"), "works on at once are too large")

    def test_an_array_literal_has_about_300_kb(self):
        def literal(count):
            return main(f"print([{'m,' * count}].length);", "mat4 m;")
        self.fits(literal(300_000 // 64))
        self.refused(literal(320_000 // 64), "works on at once are too large")

    def test_a_routine_has_32_parameters_and_8_results(self):
        self.ends_at(32, lambda count: f"void f({lines('int p@,', count)[:-2]}) {{}}", "more than 32 parameters")
        self.ends_at(8, lambda count: f"extern ({('int,' * count)[:-1]}) f();", "2 to 8 values")

    def test_a_track_has_256_blocks(self):
        self.ends_at(256, lambda count: f"model M {{ {lines('track t { state S@ {} }', count)} }}",
                     "more than 256 blocks")

    def test_declarations_need_later_ones_175_deep(self):
        self.ends_at(175, lambda count: lines("const int c@ = c%;", count) + f"const int c{count} = 1;",
                     "too long a chain")

    def test_the_variables_of_all_files_have_1_gib(self):
        for at in range(64):
            self.write(f"f{at}.migoi", f"int[{4 * MEBIBYTE}] a{at};")
        self.write("f0.migoi", f"int[{4 * MEBIBYTE - 6}] a0;")  # The built-in variables take the rest.
        self.migoi(0, "check", ".")
        self.write("last.migoi", "int64 one_more;")
        self.assert_says("`one_more` take too much room", self.migoi(1, "check", "."))

    def test_imports_have_no_depth(self):
        for at in range(1000):
            self.write(f"f{at}.migoi", f'import "f{at + 1}.migoi";')
        self.write("f1000.migoi", 'import "f0.migoi"; int last;')
        self.fits(main("print(last);", 'import "f0.migoi";'))

    def test_a_fixed_array_has_16_mib(self):
        self.ends_at(4 * MEBIBYTE, lambda count: f"int[{count}] a;", "more than 16 MiB")
        self.refused("int[2147483647][2147483647][2147483647] a;", "more than 16 MiB")

    def test_a_type_nests_64_deep(self):
        self.ends_at(64, lambda depth: f"int{'[]' * depth} a;", "nested more than 64 deep")
        self.ends_at(64, lambda depth: "const c0 = 1;" + lines("const c% = [c@];", depth), "nested more than 64 deep")

    def test_a_value_is_written_out_100_deep(self):
        def chain(length):
            return "struct Node { Node[] rest; } const c0 = Node{};" + lines("const c% = Node{rest: [c@]};", length)
        self.ends_at(49, chain, "nested more than 100 deep")

    def test_a_type_is_written_in_4096_characters(self):
        self.ends_at(9, lambda depth: "var t0 = 1;" + lines("var t% = (t@, t@);", depth), "4096 characters")

    def test_a_function_has_256_overloads(self):
        def overloads(count):
            return main("f(S0{});", lines("struct S@ {} void f(S@ s) {}", count))
        self.ends_at(256, overloads, "more than 256 overloads")

    def test_a_program_has_256_public_overloads(self):
        for at in range(256):
            self.write(f"f{at}.migoi", f"void f(int[{at + 1}] a) {{}}")
        self.write("last.migoi", "private void f() {}")
        self.migoi(0, "check", ".")
        self.write("last.migoi", "void f() {}")
        self.assert_says("more than 256 overloads", self.migoi(1, "check", "."))

    def test_a_model_has_30000_states_and_tracks(self):
        self.ends_at(29_999, lambda count: f"model M {{ {lines('state S@ {}', count)} }}", "more than 30000 states")

    def test_waits_look_after_4194304_locals(self):
        def task(waits):
            return main(lines("int v@;", 2048) + "wait;" * waits + lines("v@++;", 2048))
        self.ends_at(2048, task, UPKEEP)
        self.refused(task(1025) + task(1024).replace("main", "other"), "with `other`, the program's waits and jumps")

    def test_locals_that_outlive_no_wait_are_not_counted(self):
        self.fits(main(lines("int v@; wait; v@++;", 5000)))

    def test_constants_that_double(self):
        def doubled(times):
            return 'const c0 = "ab";' + lines("const c% = c@ + c@;", times)
        self.ends_at(23, doubled, EXPANDS)
        self.refused(doubled(1000), EXPANDS)
        self.refused("const c0 = [1];" + lines("const c% = [c@, c@];", 60), EXPANDS)

    def test_errors_end_at_1000(self):
        def unknown(count):
            return main(lines("print(valeu_@);", count).replace("\n", " "), lines("int value_@;", 2000))
        self.assertNotIn("not shown", self.refused(unknown(1000), "`valeu_999`"))
        reported = self.refused(unknown(5000), "more than 1000 errors; the others are not shown")
        self.assertEqual((reported.count(": error: "), reported.count("did you mean")), (1001, 100))

    def test_a_pattern_has_16_mib(self):
        self.fits("//".ljust(16 * MEBIBYTE), "a.shot")
        self.refused("//".ljust(16 * MEBIBYTE + 1), "larger than 16 M", "a.shot")

    def test_a_formula_has_brackets_16_deep(self):
        self.ends_at(16, lambda depth: f"print {'(' * depth}1{')' * depth}", "over 16 deep", "a.shot")

    def test_a_pattern_shows_100_errors_and_100_warnings(self):
        reported = self.refused("wait 0.5\n" * 200 + lines("call unknown_@", 200), "unknown_99", "a.shot")
        self.assertEqual((reported.count(": error: "), reported.count(": warning: ")), (100, 100))
        mistakes = lines("<actionRef label='a@'/><wait>$unknown</wait>", 200)
        reported = self.refused(bulletml(mistakes), "a99", "a.xml")
        self.assertEqual((reported.count(": error: "), reported.count(": warning: ")), (100, 100))

    def test_an_attribute_of_ones_own_element_counts_as_an_element(self):
        def marked(count):
            return bulletml("<fire><bullet><sprite " + lines("a@='1'", count) + "/></bullet></fire>")
        self.migoi(0, "check", self.write("a.xml", marked(20_000 - 5)))
        self.refused(marked(20_000 - 4), "over 20000 elements", "a.xml")

    def test_formatting_indents_by_200_columns(self):
        aligned = main("print([" + "1," * 5000 + "max(1,\n2)].length);")
        stepped = main("if (frame == 0) {}\n" + "else\nif (frame == 1) {}\n" * 1000)
        for text in (aligned, stepped):
            self.migoi(0, "fmt", self.write("a.migoi", text))
            self.migoi(0, "fmt", "--check", "a.migoi")
            formatted = (self.folder / "a.migoi").read_text().splitlines()
            self.assertLessEqual(max(len(line) - len(line.lstrip()) for line in formatted), 200)

    def test_a_cell_lies_within_32768_of_the_origin(self):
        def chunk_at(x):
            return tmx(f"<layer><data encoding='csv'><chunk x='{x}' y='0' width='1' height='1'>1</chunk></data>"
                       "</layer>", "infinite='1'")
        for inside, outside in ((32_767, 32_768), (-32_768, -32_769)):
            self.run_map(0, chunk_at(inside))
            self.map_refused(chunk_at(outside), "-32768")


class Runaways(Case):
    def test_a_script_that_never_yields(self):
        self.faults(main("defer { print(turns); } while (true) turns++;", "int turns;"), "more than 250000000 " + TURNS)
        self.assertEqual(self.printed(), ["249999999"])  # The resume itself is a turn.

    def test_a_script_that_takes_all_it_can(self):
        count = "defer { print(count); } for (count = 1; ; count++) "
        self.faults(main(count + "spawn entity{};", "int count;"), "more than 2097152 entities")
        self.assertEqual(self.printed(), ["2097152"])
        self.faults(main(count + "start idle();", "int count; task idle() {}"), "more than 2097152 fibers")
        self.assertEqual(self.printed(), ["2097152"])
        self.faults(main('print("x".repeat(1073741824).length);'), "more than its 1024 MiB of memory")

    def test_a_pattern_that_doubles_for_ever(self):
        pattern = "call split\npattern split\nfire split, 0, 1\nfire split, 90, 1\nvanish\nend\n"
        self.assert_says("faults here in all", self.faults(pattern, "more than 2097152", name="a.shot"))

    def test_compression_bombs(self):
        for compression in ("zlib", "gzip", "zstd"):
            with self.subTest(compression):
                self.run_map(0, tmx(layer(512, 512, compression, zeros(1, compression))))
                bomb = zeros(8192, compression)
                self.map_refused(tmx(layer(4096, 4096, compression, bomb)), "does not hold the 16777216 cells")
                self.map_refused(tmx(layer(32768, 32768, compression, bomb)), "at most 16777216 cells")

    def test_thousands_of_runaways_spare_the_others(self):
        body = "for (var i in 0..5000) start spin(); start work(); wait; print(done);"
        tasks = "int done; task spin() { while (true) {} } task work() { for (var i in 0..500) done++; }"
        self.faults(main(body, tasks), "5000 faults here in all")
        self.assertEqual(self.printed(), ["500"])

    def test_a_runaway_in_every_frame(self):
        self.faults(main("while (true) { start spin(); wait; }", "task spin() { while (true) {} }"),
                    "600 faults here in all", "--frames", "600")

    def test_templates_that_name_themselves(self):
        self.write("t.tx",
                   "<template><tileset firstgid='1' source='t.tx'/><object template='t.tx' gid='1'/></template>")
        self.map_refused(tmx("<objectgroup><object template='t.tx'/></objectgroup>"), "t.tx")
        self.write("t.tx", "<template><object template='t.tx' class='Guard'/></template>")
        self.run_map(0, tmx("<objectgroup><object template='t.tx'/></objectgroup>"))


class MoreRunaways(Case):
    def test_patterns_that_double(self):
        self.faults("call p\npattern p\nloop\nfire p, 0, 1\nwait 1\nend\nend\n", "more than 2097152", name="a.shot")
        self.faults("call p\npattern p\nfiber p\nfiber p\nend\n", "more than 2097152", name="a.shot")
        fire = "<fire><bulletRef label='b'/></fire>"
        self.faults(bulletml(fire, f"<bullet label='b'><action>{fire}{fire}<vanish/></action></bullet>"),
                    "more than", name="a.xml")

    def test_references_that_expand(self):
        actions = lines("<action label='a@'><actionRef label='a%'/><actionRef label='a%'/></action>", 60)
        self.faults(bulletml("<actionRef label='a0'/>", actions + "<action label='a60'/>"), TURNS, name="a.xml")

    def test_turns_that_copy(self):
        self.faults(main("var a = filled(10000000, 1); while (true) { var b = a; b[0]++; }"), WORK)
        self.faults(main('var a = "x".repeat(10000000); while (true) { var b = a + "y"; }'), WORK)
        self.faults(main("while (true) { a = b; b = a; }", "int[2000000] a, b;"), TURNS)

    def test_turns_that_search(self):
        self.faults(main("var a = filled(10000000, 1); while (!a.contains(2)) {}"), WORK)
        self.faults(main('print("a".repeat(100000000).contains("a".repeat(50000000) + "b"));'), WORK)
        self.faults(main("var a = filled(1000000, 1); while (true) { a.shuffle(); a.sort(); }"), WORK)

    def test_turns_that_are_long(self):
        self.faults(main("int x; while (true) {" + "x = x * 3 + 1;" * 5000 + "}"), TURNS)
        self.faults(main('float x; while (true) { x = sin(x) + 1; var s = "{x}"; }'), TURNS)

    def test_turns_that_print(self):
        self.faults(main('while (true) print("four");'), WORK)
        self.assertAlmostEqual((self.folder / "output").stat().st_size // len("four\n"), 250_000_000 // 65, delta=2)

    def test_turns_that_spawn(self):
        self.faults(main("while (true) destroy(spawn M{});", "model M {}"), "more than 2097152 entities")
        self.faults(main("while (true) spawn M{};", "model M { int[1000] a; }"), "1024 MiB of memory")

    def test_turns_that_broadcast(self):
        model = "event E {} model M { int n; on E(e) { n++; } }"
        self.faults(main("for (var i in 0..100000) spawn M{}; while (true) broadcast(E{});", model), WORK)
        echo = "event E {} model M { on E(e) { broadcast(e); } }"
        self.faults(main("for (var i in 0..1000000) spawn M{}; broadcast(E{});", echo),
                    "unfinished events have more than 4194304 receivers")

    def test_fibers_that_start_fibers(self):
        self.faults(main("start again(); wait;", "task again() { start again(); }"), "started in one step")
        self.faults(main("start again(); wait;", "task again() { for (var i in 0..1000000) {} start again(); }"), TURNS)

    def test_fibers_that_each_nearly_spend_the_budget(self):
        work = "task work() { for (var i in 0..249000000) {} }"
        self.faults(main("for (var i in 0..5000) start work(); wait;", work), "all that other scripts have left")

    def test_a_million_bodies_that_all_touch(self):
        for radius in (0, 1):
            body = f"for (var i in 0..1000000) spawn M{{radius: {radius}, layer: 1, mask: 1}}; wait 5 frames;"
            self.faults(main(body, "model M { int n; on Touch(t) { n++; } }"), "pairs of bodies")

    def test_memory_and_entities_together(self):
        fill = "string[] kept; task fill() { while (true) kept.push(\"x\".repeat(1000000)); } model M { state S {} }"
        self.faults(main("start fill(); wait; while (true) spawn entity{vel: vec3(1)};", fill), "2097152 entities")

    def test_structs_that_double(self):
        self.refused("struct S0 { int8 x = 1; }" + lines("struct S% { S@ a; S@ b; }", 60), EXPANDS)
        self.refused("struct S0 { int x = 1; }" + lines("struct S% { S@[] a = [S@{}, S@{}]; }", 60), EXPANDS)
        self.refused("struct S0 {}" + lines("struct S% { S@ a; S@ b; }", 60), "more than 16 MiB")

    def test_many_models_with_a_large_base(self):
        self.refused(f"model B {{ {lines('int v@; state S@ {}', 5000)} }}" + lines("model M@ : B {}", 5000), EXPANDS)

    def test_floods_of_errors(self):
        self.refused("` " * 2_000_000, "more than 1000 errors")
        self.refused(main(lines("print(valeu_@);", 50_000), lines("int value_@;", 50_000)), "more than 1000 errors")
        self.refused(main("{" * 1_000_000), "nested more than 100 deep")
        self.refused(main("print(" + "1+" * 1_000_000 + "1);"), "more than 500 operations")

    def test_floods_of_missing_imports(self):
        for at in range(5000):
            self.write(f"f{at}.migoi", "")
        self.refused(lines('import "g@.migoi";', 100_000), "more than 1000 errors")

    def test_the_longest_chain_of_includes(self):
        for at in range(32_768):
            self.write(f"f{at}.shot", f'include "f{at + 1}.shot"' if at < 32_767 else "")
        self.assert_says("indirect includes", self.migoi(1, "check", "f0.shot"))

    def test_many_uses_of_a_member_that_many_models_have(self):
        self.write("a.migoi", lines("model M@ { int hp; void hit() {} }", 256))
        for use in ("hp = 1\n", "call hit\n"):
            self.refused('include "a.migoi"\n' + use * 100_000, "a.shot:258:", "a.shot")
            self.fits(f'include "a.migoi"\npattern p : M0\n{use * 1000}end', "a.shot")

    def test_jumps_past_many_defers(self):
        self.fits(main("while (true) {" + "defer {}" * 50_000 + "if (frame > 0) break;" * 50_000 + "wait; }"))

    def test_initialisers_that_recurse(self):
        self.faults(main("spawn M{};", "model M { M next = spawn M{}; }"), "nested more than 1000 deep")
        self.faults(main("", "int spin() { while (true) {} }" + lines("int v@ = spin();", 1000)), TURNS)

    def test_layers_and_chunks_that_each_fit(self):
        data = zeros(63, "zstd")
        self.map_refused(tmx(layer(4096, 4032, "zstd", data) * 1000), "at most 16777216 cells")
        chunks = f"<chunk x='0' y='0' width='4096' height='4032'>{data}</chunk>" * 1000
        self.map_refused(tmx(f"<layer><data encoding='base64' compression='zstd'>{chunks}</data></layer>",
                             "infinite='1'"), "at most 16777216 cells")

    def test_a_large_template_that_each_object_overrides(self):
        self.write("t.tx", f"<template><object name='{'a' * 30_000_000}'/></template>")
        objects = "<object template='t.tx' name='b'/>" * 200_000
        self.map_refused(tmx(f"<objectgroup>{objects}</objectgroup>"), "bytes of objects")

    def test_a_map_of_nothing_but_elements(self):
        self.map_refused(tmx("<a/>x" * 13_000_000), "XML tags")
        self.map_refused(tmx("<tileset firstgid='10'/>" * 2_500_000), "tilesets")


class Largest(Case):
    def test_a_script_has_4194304_tokens(self):
        def script(tokens):
            return "void f() { int x;" + "x++;" * 1_398_098 + ";" * (tokens - 4_194_303) + "}"
        self.ends_at(4_194_304, script, "more than 4194304 words, numbers and signs")

    def test_a_pattern_is_held_to_them_too(self):
        self.refused("a=b\n" * 1_000_000, "more than 4194304 words, numbers and signs", "a.shot")

    def test_a_routine_has_65534_defers(self):
        self.ends_at(65_534, lambda count: main("defer {}" * count), "more than 65534 waits or `defer`s")

    def test_jumps_look_after_4194304_locals(self):
        def loop(jumps):
            return main("while (true) {" + lines("string v@;", 2048) + "if (frame > 0) break;" * jumps + "wait; }")
        self.ends_at(2048, loop, UPKEEP)

    def test_patterns_test_for_a_model_in_65536_places(self):
        self.write("a.migoi", lines("model M@ { int hp; }", 256))
        self.ends_at(256, lambda uses: 'include "a.migoi"\n' + "hp = 1\n" * uses, "more than 65536 places", "a.shot")

    def test_patterns_have_4194304_indirect_includes(self):
        # Each file of a chain reaches all the later ones, so 2897 includes come to 2896 * 2897 / 2 indirect ones.
        for at in range(2897):
            self.write(f"f{at}.shot", f'include "f{at + 1}.shot"\npattern p{at}\ncall p{at + 1}\nend')
        self.write("f2897.shot", "pattern p2897\nend")
        self.migoi(0, "check", "f1.shot")
        self.assert_says("more than 4194304 indirect includes", self.migoi(1, "check", "f0.shot"))

    def test_a_full_world_is_saved_and_loaded(self):
        body = "for (var i in 1..2097152) { spawn entity{}; start idle(); } wait 2 frames; spawn entity{};"
        script = self.write("a.migoi", main(body, "task idle() { wait 100 frames; }"))
        self.migoi(0, "run", script, "--frames", "1", "--save", "a.save")
        self.assert_says("more than 2097152 entities", self.migoi(3, "run", script, "--load", "a.save"))

    def test_a_program_has_32768_files(self):
        for at in range(32_768):
            self.write(f"f{at}.migoi", "")
        self.migoi(0, "check", ".")
        self.write("last.migoi", "")
        self.assert_says("more than 32768 files", self.migoi(1, "check", "."))

    def test_a_program_has_128_mib(self):
        for at in range(8):
            self.write(f"f{at}.migoi", "//".ljust(16 * MEBIBYTE))
        self.migoi(0, "check", ".")
        self.write("last.migoi", " ")
        self.assert_says("more than 128 MiB", self.migoi(1, "check", "."))

    def test_a_map_has_16777216_cells(self):
        whole = layer(4096, 4096, "zstd", zeros(64, "zstd"))
        self.run_map(0, tmx(whole))
        self.map_refused(tmx(whole + layer(1, 1, "", "AAAAAA==")), "at most 16777216 cells")

    def test_a_json_map_has_4194304_objects_and_arrays(self):
        def containers(count):
            return '{"width":1,"height":1,"tilewidth":8,"tileheight":8,"other":[' + "[]," * (count - 3) + "[]]}"
        self.run_map(0, containers(4_194_304), "a.tmj")
        self.map_refused(containers(4_194_305), "at most 4194304", "a.tmj")

    def test_a_map_has_262144_objects(self):
        self.run_map(0, tmx("<objectgroup>" + "<object class='Guard'/>" * 262_144 + "</objectgroup>"))
        self.map_refused(tmx("<objectgroup>" + "<object/>" * 262_145 + "</objectgroup>"), "at most 262144 objects")

    def test_final_native_code_counts_work_but_no_turns(self):
        body = "for (var i in 0..300000000) {} print(1); var a = filled(10000000, 1); while (!a.contains(2)) {}"
        done = subprocess.run([MIGOI, "run", self.write("a.migoi", main(body)), "--native", "--config", "final"],
                              cwd=self.folder, capture_output=True, text=True, timeout=10 * MOST_SECONDS,
                              env=os.environ | {"MIGOI_CACHE": str(self.folder / "cache")})
        self.assertEqual((done.returncode, done.stdout), (3, "1\n"), done.stderr)
        self.assert_says(WORK, done.stderr)

    def test_the_deepest_code_compiles_as_cpp(self):
        script = self.folder / self.write("a.migoi", deepest_script())
        self.migoi(0, "run", script)
        for compiler in os.environ["COMPILERS"].split(":"):
            with self.subTest(compiler):
                done = subprocess.run([MIGOI, "verify", script, "--config", "debug"], capture_output=True, text=True,
                                      env=os.environ | {"CXX": compiler, "MIGOI_CACHE": str(self.folder / "cache")})
                self.assertEqual(done.returncode, 0, done.stderr[:3000])


if __name__ == "__main__":
    unittest.main()
