"""A script's names, strings, comments and paths stay text in all that the tool writes."""
import json
import os
import re
import unittest
import xml.etree.ElementTree as xml
from pathlib import Path

from desk import MIGOI, Desk

ROOT = Path(__file__).resolve().parents[2]
CMAKE = os.environ.get("CMAKE", "cmake")

TEXTS = ['"); abort(); ("', "\\", "a\n#error string", "??/", "a??)b???=", "\0" + "1", "*/ /*", ')"', "%s %n {0}", "\r",
         "\u202e\u2066", "\x7f\x1b", "]]> <&", "弾🎮", "\udcff\udcc3"]
COMMENTS = ["// \\", "// \\ \t", "// ??/", "// \u202e", "// \0", "// \udc94\\", "/*\n#error comment \\\n*/", "// */ /*"]
NAMES = ["a b", "it's", 'say "hi"', 'x"\n#error name\n', "$(touch made)", "${CMAKE_VERSION}", "$<BOOL:1>",
         "`touch made`", "a;b", "#1", "[", "100%=&", "a\\b", "a: b", "a|b", "-o", "@list", "??-", "\u202e", "弾",
         "\udc92e", 'x") file(WRITE made "") set(y "']


def bytes_of(text):
    return text.encode(errors="surrogateescape")


def literal(text):
    return '"' + "".join(f"\\x{byte:02x}" for byte in bytes_of(text)) + '"'


class Text(Desk):
    def write_named_scripts(self, folder):
        """Each has a folder and a file of an odd name, and says its number as the world starts. Gives what they say."""
        for number, name in enumerate(NAMES):
            script = f"int say{number}() {{ print({number}); return 0; }}\nint said{number} = say{number}();"
            self.write({f"{name}/{name}.migoi": script}, folder)
        self.write({"main.migoi": "void main() {}"}, folder)
        return self.numbers("run", folder, count=len(NAMES))

    def numbers(self, *arguments, count=None):
        numbers = sorted(map(int, self.output(*arguments).split()))
        if count is not None:
            self.assertEqual(numbers, list(range(count)))
        return numbers

    def cmake(self, *arguments, status=0):
        return "".join(self.finish(self.start(CMAKE, *arguments), status))

    def configure(self, source, *options, generator="Ninja", status=0):
        return self.cmake("-S", source, "-B", f"{source}/build", "-G", generator, *options, status=status)

    def tearDown(self):
        self.assertEqual(list(self.folder.rglob("made")), [])


class Cpp(Text):
    def test_strings_comments_and_names(self):
        lines = [f"{COMMENTS[number % len(COMMENTS)]}\n"
                 f"print({literal(text)}); {COMMENTS[(number + 1) % len(COMMENTS)]}\n"
                 f"print(asset({literal(text + '!')}));" for number, text in enumerate(TEXTS)]
        self.write({"a.migoi": bytes_of("""
            struct std { int errno; int NULL; }  // \\
            model module { int template = 1; int __FILE__ = 2; int _Pragma = 3; int MIGOI_WAIT = 4; }  // ??/
            void main() {
                var operator = spawn module{};
                var asm = std{errno: 5};
                print(operator.template + operator.__FILE__ + operator._Pragma + operator.MIGOI_WAIT + asm.errno);
                print("raw \0 \u202e");
            """ + "\n".join(lines) + "\n}")})
        self.environment["CXX"] = self.environment.get("CXX", "c++") + " -trigraphs -Wall -Werror"
        expected = "15\nraw \0 \u202e\n" + "".join(f"{text}\n{text}!\n" for text in TEXTS)
        self.assertEqual(self.output("run", "a.migoi"), expected)
        self.assertEqual(self.output("run", "a.migoi", "--native", "--config", "debug"), expected)
        for source in (self.folder / "cache").rglob("*.?pp"):
            self.assertNotRegex(source.read_bytes().decode(), "[\0-\x08\x0b-\x1f\u202a-\u202e\u2066-\u2069]", source)

    def test_a_patterns_labels_comments_and_extras(self):
        text = '");} \\ {rank} */'
        self.write({"a.xml": f"""<bulletml><!-- one\n}} two \\ --><action label='top{text}&#10;x'>
                        <fire><bullet><name>{text}</name></bullet></fire></action></bulletml>""",
                    "main.migoi": """import "migoi/pattern"; import "a.xml" as a;
                        model Gun { on Fired(e) { print((e.shot as Extras).text["name"]); } state On { wait a(); } }
                        task main() { spawn Gun{}; wait 2 frames; }"""})
        self.assertEqual(self.finish(self.start(MIGOI, "run", "main.migoi"))[0].splitlines()[0], text)

    def test_a_header_is_only_a_relative_path(self):
        for header in "a>\n#error <b", "/a.hpp", "C:/a.hpp", "a/*b", "a??/":
            self.write({"a.migoi": f"@header({literal(header)}) extern int f();"})
            self.assertIn("this is not the path of a header", self.refusal("check", "a.migoi"))

    def test_paths_with_native(self):
        folder = 'my "game" $x; #弾\\'
        self.write_named_scripts(folder)
        self.write({'"\n#error folder\n/gun.migoi': "extern model Gun { init; }"}, folder)
        self.finish(self.start(MIGOI, "generate", folder, "-o", "out"))
        self.numbers("run", folder, "--native", "--config", "debug", count=len(NAMES))

    def test_objects_in_a_cache_of_an_odd_name_are_linked(self):
        self.environment |= {"MIGOI_CACHE": "-a \"b\" 'c' \\ $d; @弾", "CMAKE_CXX_COMPILER_LAUNCHER": "env"}
        self.write({"a.migoi": "void main() { print(1); }"})
        self.assertEqual(self.output("run", "a.migoi", "--native", "--config", "debug"), "1\n")


class CMake(Text):
    def write_project(self, project, sources):
        self.write({"CMakeLists.txt": f"""cmake_minimum_required(VERSION 3.21)
            project(game CXX)
            add_library(migoi::runtime INTERFACE IMPORTED)
            target_include_directories(migoi::runtime INTERFACE [[{ROOT}/include]])
            set(MIGOI_EXECUTABLE [[{MIGOI}]])
            include([[{ROOT}/cmake/migoi-modules.cmake]])
            migoi_add_module(game SOURCES [=[{sources}]=] NAME game SHARED CONFIG debug UNITY 999 PCH OFF)"""}, project)

    def test_the_generated_project(self):
        self.write_named_scripts("my scripts")
        out = "it's $1 #弾"
        self.output("generate", "my scripts", "-o", out, "--name", "game", "--config", "debug")
        self.configure(out, "-DMIGOI_UNITY=999", "-DMIGOI_PCH=OFF")
        self.cmake("--build", f"{out}/build")
        self.numbers("run", "my scripts", "--native", "--config", "debug", "--module", f"{out}/build/game.so",
                     count=len(NAMES))

    def follow_edits(self, generator):
        project, sources = "my 弾", "it's $1 [#2]"
        scripts = f"{project}/{sources}"

        def generated():
            self.cmake("--build", f"{project}/build", "--target", "game_generate")
            units = b"".join(path.read_bytes() for path in (self.folder / project).glob("build/*/units/*.cpp"))
            self.assertNotIn(b"#error", units.replace(b"_error", b""))
            return b"".join(path.read_bytes() for path in (self.folder / project).glob("build/*/cpp/**/*.cpp"))

        self.write_project(project, sources)
        self.write({"main.migoi": "void main() {}"}, scripts)
        self.configure(project, generator=generator)
        generated()
        for number, name in enumerate(["[/a", "a;b", "a: b|\n", "$<BOOL:1>", NAMES[-1], "after the quote"]):
            for word in "new", "edited":
                self.write({f"{name}.migoi": f"void {word}{number}() {{}}"}, scripts)
                self.assertIn(f"{word}{number}".encode(), generated(), name)
        self.write_named_scripts(scripts)
        self.configure(project, generator=generator)
        self.cmake("--build", f"{project}/build")
        self.numbers("run", scripts, "--native", "--config", "debug", "--module", f"{project}/build/game/game.so",
                     count=len(NAMES))
        with self.subTest("what CMake cannot pass on"):
            for unfit in "a;b", "$<1:a>", "$(a)", "a[b", "a]b":
                self.write({f"{unfit}/a.migoi": ""}, project)
                self.write_project(project, unfit)
                refusal = " ".join(self.configure(project, generator=generator, status=1).split())
                self.assertRegex(refusal, "CMake cannot pass on a path .* rename .*" + re.escape(unfit))

    def test_migoi_add_module_with_ninja(self):
        self.follow_edits("Ninja")

    @unittest.skipUnless(os.environ.get("MIGOI_SLOW_TESTS") == "ON", "slow")
    def test_migoi_add_module_with_make(self):
        self.follow_edits("Unix Makefiles")


class Reports(Text):
    """What JSON or XML cannot hold becomes U+FFFD or a space. All else must come back from a strict parser."""
    TEXT = '"}], \\ <a b=\'&\'> ]]> 弾'
    UNFIT = "\x01\udcff"

    def test_a_profile_and_diagnostics(self):
        name = self.TEXT + self.UNFIT + ";\n"
        self.write({name + ".shot": "wait 1"})
        self.output("profile", name + ".shot", "--frames", "2", "--trace", "trace.json", "--folded", "folded")
        names = {event.get("name", "") for event in json.loads(self.read("trace.json").decode())["traceEvents"]}
        self.assertTrue(any(self.TEXT + " \ufffd; " in each for each in names), names)
        for line in self.read("folded").decode().splitlines():
            self.assertRegex(line, r"^\S.* \d+$")
        self.write({name + ".shot": "oops"})
        report, _ = self.finish(self.start(MIGOI, "check", name + ".shot", "--format", "json"), status=1)
        self.assertEqual(json.loads(report.encode())["diagnostics"][0]["file"], self.TEXT + "\x01\ufffd;\n.shot")

    def test_types_saves_and_test_results(self):
        text = literal(self.TEXT + self.UNFIT)
        self.write({self.TEXT + ".migoi": f"""model Sign {{ export string words = {text}; }}
            void main() {{ spawn Sign{{}}; }}
            @test task speaks() {{ print({text}); }}"""})
        for command in (["types", ".", "-o", "types.json"], ["types", ".", "-o", "types.XML"],
                        ["test", ".", "--junit", "results.XML"], ["run", ".", "--save", "save"]):
            self.output(*command)
        members = json.loads(self.read("types.json").decode())[0]["members"]
        self.assertEqual(members[0]["value"], self.TEXT + "\x01\ufffd")
        self.assertEqual(xml.fromstring(self.read("types.XML")).find(".//property").get("default"),
                         self.TEXT + "\ufffd\ufffd")
        suite = xml.fromstring(self.read("results.XML")).find("testsuite")
        self.assertEqual(suite.get("name"), self.TEXT + ".migoi")
        self.assertEqual(suite.findtext(".//system-out"), self.TEXT + "\ufffd\ufffd\n")
        save = json.loads(self.output("inspect", "save", "--json").encode())
        self.assertIn(json.dumps(self.TEXT + "\x01")[:-1], json.dumps(save))

    def test_a_string_inside_a_printed_value_is_escaped(self):
        self.write({"a.migoi": r"""struct Line { string words; }
            void main() {
                map<string, Line> lines;
                lines["a\", \"b"] = Line{words: "c:\\new\n\t\r\x01 {{弾}}"};
                print(lines);
                print("a\"b");
            }"""})
        self.assertEqual(self.output("run", "a.migoi"), r'{"a\", \"b": Line{words: "c:\\new\n\t\r\x01 {弾}"}}' '\na"b\n')


if __name__ == "__main__":
    unittest.main()
