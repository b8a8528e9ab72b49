"""Holds what the manual's prose cites to the product: references_test.py MIGOI MANUAL_SAMPLES [TEST...]"""
import json
import re
import subprocess
import sys
import tempfile
import unittest
from collections import Counter
from pathlib import Path

from pages import PAGES, ROOT, steps_of, without_blocks

MIGOI, SAMPLES = sys.argv.pop(1), sys.argv.pop(1)
LINKED_PAGES = [*PAGES, ROOT / "tests/README.md", ROOT / "bench/workloads/README.md"]
OF_GENERATED_CODE = {"module.cpp", "ys"}
OPTION = r"(?<![\w-])(--[a-z][a-z-]*|-[a-z])\b"


def read(path):
    return (ROOT / path).read_text(encoding="utf-8")


def prose(page):
    return re.sub(r"<!--.*-->", "", without_blocks(read(page)))


def code_spans(page):
    return [" ".join(span.split()) for span in re.findall(r"`([^`]+)`", prose(page))]


def links(page):
    return re.findall(r"\]\(([^)\s]+)\)", re.sub(r"`[^`]+`", "", prose(page)))


def anchors(page):
    """As GitHub makes them of headings."""
    headings = re.findall(r"^#+ (.*)$", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def output_of(*command):
    return subprocess.run(command, stdout=subprocess.PIPE, encoding="utf-8", check=False).stdout


def options_by_command():
    commands = re.findall(r"^  ([a-z][\w-]+) ", output_of(MIGOI, "--help").split("Subcommands:")[1], re.M)
    spellings = {command: re.findall(r"^  (-\S+)", output_of(MIGOI, command, "--help"), re.M) for command in commands}
    return {command: [set(option.split(",")) for option in options] for command, options in spellings.items()}


def sources(*folders):
    return [path for folder in folders for path in (ROOT / folder).rglob("*") if path.suffix in (".cpp", ".hpp")]


class Pages(unittest.TestCase):
    maxDiff = None

    def test_links_and_anchors_resolve(self):
        broken = []
        for page in LINKED_PAGES:
            for link in (link for link in links(page) if not link.startswith("https://")):
                path, _, anchor = link.partition("#")
                target = page.parent / path if path else page
                if not target.exists() or (anchor and anchor not in anchors(target)):
                    broken.append(f"{page.name}: {link}")
        self.assertEqual(broken, [])

    def test_the_readme_links_every_page(self):
        self.assertEqual({f"docs/{page.name}" for page in PAGES[1:]} - set(links(PAGES[0])), set())

    def test_cited_paths_exist(self):
        path = re.compile(r"(bench|cmake|docs|editors|examples|include|library|share/migoi/\w+\.|src|tests|tools)"
                          r"(?:(?<=\.)|/)[\w./-]*")
        self.assertEqual([f"{page.name}: {span}" for page in PAGES for span in code_spans(page)
                          if path.fullmatch(span) and not (ROOT / span).exists()], [])

    def test_the_pages_for_contributors_cite_real_code(self):
        files = sources("src", "include", "tools")
        words = {word for path in files for word in [*re.findall(r"\w+", read(path)), path.stem]}
        words.update(re.findall(r"\w+", "".join(step.text for step in steps_of(ROOT / "docs/extending.md"))))
        paths = "".join(f"{path.as_posix()}\n" for path in files)
        missing = []
        for span in code_spans("docs/architecture.md") + code_spans("docs/extending.md"):
            if re.fullmatch(r"[\w/]+\.[ch]pp", span):
                missing += [span] if f"/{span}\n" not in paths else []
            elif re.fullmatch(r"\w+(::\w+)*", span):
                missing += [word for word in span.split("::") if word not in words]
        self.assertEqual(set(missing) - OF_GENERATED_CODE, set())

    def test_dev_has_the_cited_commands(self):
        offered = set(re.findall(r"^  (\w+)[) ]", read("dev").split("case $action in")[1], re.M))
        self.assertEqual([f"{page.name}: {command}" for page in LINKED_PAGES
                          for command in re.findall(r"\./dev (\w+)", read(page)) if command not in offered], [])

    def test_blocks_that_do_not_run_are_counted(self):
        kinds = Counter(step.kind for page in PAGES for step in steps_of(page))
        self.assertIn(f"{kinds['untested']} blocks are not tested", " ".join(read("docs/testing.md").split()))

    def test_stored_formats_have_their_versions(self):
        code = "".join(read(path) for path in sources("src"))
        versions = dict(re.findall(r"(\w+)_format_version = (\d+);", code))
        stated = re.findall(r"^\| \[(\w+)\]\S* \| (\d+) \|", read("docs/promises.md"), re.M)
        self.assertEqual({name.lower(): version for name, version in stated}, versions)


class CommandLine(unittest.TestCase):
    maxDiff = None
    options = options_by_command()

    def test_the_reference_has_every_command_and_no_other(self):
        table = re.search(r"\| Command \| Does \|\n(.*?)\n\n", read("docs/cli.md"), re.S)[1]
        listed = {span for row in table.splitlines() for span in re.findall(r"`([\w-]+)", row.split("|")[1])}
        self.assertEqual(listed, set(self.options))

    def test_the_reference_has_every_option_and_no_other(self):
        of_migoi = re.compile(r"migoi |--|-[a-z] |[a-z-]+ [A-Z]")
        cited = {option for span in code_spans("docs/cli.md") if of_migoi.match(span)
                 for option in re.findall(OPTION, span)}
        real = [spellings for options in self.options.values() for spellings in options] + [{"--version"}]
        self.assertEqual([spellings for spellings in real if not spellings & cited], [])
        self.assertEqual(cited - set().union(*real), set())

    def test_commands_in_prose_have_their_options(self):
        wrong = []
        for page, span in ((page, span) for page in PAGES for span in code_spans(page)):
            # gdb has commands that begin with `migoi` too.
            if (command := re.match(r"migoi (?:help )?([a-z][\w-]*)", span)) and page.stem != "native-debugging":
                known = set().union(*self.options.get(command[1], []))
                if not known or not known.issuperset(re.findall(OPTION, span)):
                    wrong.append(f"{page.name}: {span}")
        self.assertEqual(wrong, [])


class Library(unittest.TestCase):
    def listed(self):
        cells = re.findall(r"^\| (`.*?) \|", read("docs/library.md"), re.M)
        spans = [span for cell in cells for span in re.findall(r"`([^`]+)`", cell)]
        return {found[1] for span in spans if (found := re.fullmatch(r"(?:\w+\.)?(\w+)(\(.*\))?", span))}

    def test_the_reference_has_every_built_in(self):
        table = {name for name in output_of(SAMPLES, "built_ins").split() if name.isidentifier()}
        special = set(re.findall(r'== "(\w+)"', read("src/compiler/check/special_calls.cpp")))
        self.assertTrue("sin" in table and "sort" in special)
        self.assertEqual((table | special) - self.listed(), set())

    def test_the_compiler_knows_all_that_the_reference_lists(self):
        """A name is unknown if every way to use it gets the errors that a made-up one gets."""
        script = "model M { int[] xs; map<int, int> m; void f() { NAME(); xs.NAME(); m.NAME(); var v = NAME; } }"
        errors = {name: [] for name in {"made_up", "also_made_up", *self.listed()}}
        with tempfile.TemporaryDirectory() as folder:
            for name in errors:
                Path(folder, f"{name}.migoi").write_text(script.replace("NAME", name), encoding="utf-8")
            report = json.loads(output_of(MIGOI, "check", *Path(folder).iterdir(), "--format", "json"))
        for found in report["diagnostics"]:
            name = Path(found["file"]).stem
            errors[name].append(found["message"].replace(f"`{name}`", "NAME"))
        self.assertEqual({name for name in errors if errors[name] == errors["made_up"]}, {"made_up", "also_made_up"})

    def test_each_library_has_its_page(self):
        for library, page in {"player": "player", "tiled": "maps", "pattern": "patterns"}.items():
            declared = re.findall(r"^(?!private|//)(?:[\w\[\]]+ )+(\w+)(?:\(| \{| =)", read(f"library/{library}.migoi"),
                                  re.M)
            cited = set(re.findall(r"\w+", " ".join(code_spans(f"docs/{page}.md"))))
            self.assertTrue(declared)
            self.assertEqual(set(declared) - cited, set(), library)


if __name__ == "__main__":
    unittest.main()
