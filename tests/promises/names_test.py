"""Holds the product to each release's names.ini: names_test.py MIGOI [TEST...]"""
import configparser
import json
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

MIGOI = sys.argv.pop(1)
HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]


def read(path):
    return (ROOT / path).read_text(encoding="utf-8")


def promised(section):
    """Each entry of that section, with the words that any release lists for it."""
    entries = {}
    for path in HERE.glob("release_*/names.ini"):
        names = configparser.ConfigParser()
        names.read_string(read(path))
        for key, words in names.items(section) if section in names else ():
            entries.setdefault(key, set()).update(words.split())
    assert entries, f"no release has the section {section}"
    return entries


def output_of(*arguments):
    return subprocess.run([MIGOI, *arguments], stdout=subprocess.PIPE, encoding="utf-8", check=False).stdout


def options_of(*command):
    return set(",".join(re.findall(r"^  (-\S+)", output_of(*command, "--help"), re.M)).split(","))


def refused_as_names(words):
    words = sorted(words)
    with tempfile.TemporaryDirectory() as folder:
        # The files are numbered, since words may differ only in their case.
        for number, word in enumerate(words):
            Path(folder, f"{number}.migoi").write_text(f"int f() {{ int {word} = 1; {word} += 1; return {word}; }}",
                                                       encoding="utf-8")
        report = json.loads(output_of("check", *Path(folder).iterdir(), "--format", "json"))
    return {words[int(Path(found["file"]).stem)] for found in report["diagnostics"] if found["severity"] == "error"}


class Names(unittest.TestCase):
    def expect_among(self, names, present, where=None):
        self.assertEqual(names - set(present), set(), where)

    def test_each_command_keeps_its_options(self):
        commands = promised("commands")
        self.expect_among(set(commands), re.findall(r"^  ([a-z][\w-]+) ", output_of("--help"), re.M))
        self.expect_among(promised("tool")["options"], options_of())
        for command, options in commands.items():
            self.expect_among(options, options_of(command), command)

    def test_cmake_keeps_its_options(self):
        cmake = promised("cmake")
        self.expect_among(cmake["options"], re.findall(r"^option\((\w+)", read("CMakeLists.txt"), re.M))
        self.expect_among(cmake["variables"], re.findall(r"\$\{(\w+)", read("cmake/migoi-modules.cmake")))
        template = read("cmake/templates/CMakeLists.txt.in")
        self.expect_among(cmake["generated_project"], re.findall(r"^(?:option|set|find_path)\((\w+)", template, re.M))

    def test_no_further_word_is_reserved(self):
        """The compiler can reserve only a word that it spells."""
        reserved = promised("language")["reserved"]
        spelt = {word for path in (ROOT / "src/compiler").rglob("*.?pp")
                 for word in re.findall(r'"([A-Za-z_]\w*)"', read(path))}
        self.expect_among({"model", "race", "sort"}, spelt)
        self.assertEqual(refused_as_names(spelt | reserved), reserved)

    def test_the_reference_keeps_every_built_in(self):
        """tests/manual holds the compiler to that reference."""
        first_cells = " ".join(re.findall(r"^\| (`.*?) \|", read("docs/library.md"), re.M))
        self.expect_among(promised("language")["built_ins"], re.findall(r"`(?:\w+\.)?(\w+)[(`]", first_cells))

    def test_each_import_keeps_its_declarations(self):
        declaration = re.compile(r"^(?!private|//)(?:[\w\[\]]+ )+(\w+)(?:\(| \{| =)", re.M)
        for library, names in promised("imports").items():
            self.expect_among(names, declaration.findall(read(f"library/{library}.migoi")), library)


if __name__ == "__main__":
    unittest.main()
