#!/usr/bin/env python3
"""Maps through the `migoi` command: tool_test.py MIGOI [TEST...]"""
import json
import shutil
import subprocess
import sys
import tempfile
import unittest
import xml.etree.ElementTree as xml
from pathlib import Path

import export

HERE = Path(__file__).resolve().parent
KEEP = HERE / "keep"
MAP = KEEP / "source/keep.tmx"
MIGOI = Path(sys.argv.pop(1)).resolve()


class Case(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def migoi(self, *arguments, status=0):
        done = subprocess.run([MIGOI, *arguments], cwd=self.folder, capture_output=True, encoding="utf-8", timeout=600)
        self.assertEqual(done.returncode, status, f"{arguments}\n{done.stderr}")
        return done

    def write(self, name, text):
        (self.folder / name).parent.mkdir(exist_ok=True)
        (self.folder / name).write_text(text, encoding="utf-8")


class Tool(Case):
    def test_both_back_ends_agree_on_a_map(self):
        expected = (KEEP / "output.txt").read_text(encoding="utf-8")
        self.assertEqual(self.migoi("run", KEEP, "--map", MAP).stdout, expected)
        self.migoi("verify", KEEP, "--map", MAP, "--config", "debug")

    def test_a_load_spawns_nothing_and_answers_queries(self):
        whole = self.migoi("run", KEEP, "--map", MAP, "--frames", "80", "--hash").stdout.splitlines()[-1]
        self.migoi("run", KEEP, "--map", MAP, "--frames", "30", "--save", "half.save")
        rest = self.migoi("run", KEEP, "--map", MAP, "--frames", "50", "--load", "half.save", "--hash")
        self.assertEqual(rest.stdout, whole + "\n")
        self.assertIn("--map FILE", self.migoi("run", KEEP, "--load", "half.save", status=3).stderr)

    def test_a_recording_holds_the_objects_and_the_answers(self):
        first = self.migoi("run", KEEP, "--map", MAP, "--record", "run.replay", "--hash")
        # It begins with the world as the `init` blocks left it.
        self.assertEqual(self.migoi("run", KEEP, "--replay", "run.replay", "--hash").stdout,
                         first.stdout[first.stdout.index("true 33023"):])

    def test_check_and_run_report_a_maps_mistakes_alike(self):
        self.write("main.migoi", 'model Guard { export int hp; init { print("ran"); } } void main() {}')
        frame = "<map width='1' height='1' tilewidth='8' tileheight='8'><objectgroup>{}</objectgroup></map>"
        self.write("slip.tmx", frame.format("<object id='2' type='Gaurd'/>"))
        self.write("bad.tmx", frame.format(
            "<object id='3' type='Guard'><properties><property name='hp' value='x'/></properties></object>"))
        for command in "check", "run":
            self.assertEqual(self.migoi(command, "main.migoi", "--map", "slip.tmx").stderr,
                             "migoi: warning: slip.tmx: object 2: no model is named `Gaurd`; did you mean `Guard`?\n")
            self.assertIn("bad.tmx: object 3: property `hp`: its type in Tiled is `string`",
                          self.migoi(command, "main.migoi", "--map", "bad.tmx", status=1).stderr)
            self.assertIn("gone.tmx: there is no such file",
                          self.migoi(command, "main.migoi", "--map", "gone.tmx", status=1).stderr)
        both = self.migoi("check", "main.migoi", "--map", "bad.tmx", "--map", "slip.tmx", "--format", "json", status=1)
        self.assertEqual([(one["severity"], one["code"]) for one in json.loads(both.stdout)["diagnostics"]],
                         [("error", "bad_map"), ("warning", "map_warning")])
        self.assertEqual(self.migoi("check", KEEP, "--map", MAP).stdout, "")

    def test_types_lists_the_export_variables(self):
        self.migoi("types", KEEP, "-o", "types.json")
        types = {one["name"]: one for one in json.loads((self.folder / "types.json").read_text(encoding="utf-8"))}
        self.assertEqual(set(types), {"Actor", "Guard", "Kit", "Lamp", "Mood", "Trigger"})
        self.assertEqual(len({one["id"] for one in types.values()}), len(types))
        self.assertEqual(types["Mood"]["values"], ["calm", "wary"])
        self.assertEqual(types["Guard"]["useAs"], ["object", "tile"])
        self.assertEqual(types["Kit"]["members"][1], {"name": "weight", "type": "float", "value": 0.1})
        members = {one.pop("name"): one for one in types["Guard"]["members"]}
        self.assertNotIn("seen", members)
        self.assertEqual(members["hp"], {"type": "int", "value": 10})
        self.assertEqual(members["route"], {"type": "object", "value": 0})
        self.assertEqual(members["mood"], {"type": "string", "propertyType": "Mood", "value": "calm"})
        self.assertEqual(members["kit"], {"type": "class", "propertyType": "Kit", "value": {"weight": 2}})

    def test_types_replaces_only_types(self):
        for name in "types.json", "types.xml", "types.json", "types.xml":
            self.migoi("types", KEEP, "-o", name)
        hp = xml.parse(self.folder / "types.xml").find("objecttype[@name='Guard']/property[@name='hp']")
        self.assertEqual(hp.attrib, {"name": "hp", "type": "int", "default": "10"})
        self.write("spiral.xml", "<bulletml/>")
        for name in "spiral.xml", "main.migoi":
            self.migoi("types", KEEP, "-o", name, status=1)
        self.assertEqual((self.folder / "spiral.xml").read_text(encoding="utf-8"), "<bulletml/>")


class RealTiled(Case):
    def test_fresh_exports_give_the_same_world(self):
        subprocess.run([sys.executable, HERE / "export.py", self.folder], check=True)
        expected = self.migoi("run", KEEP, "--map", MAP, "--hash").stdout
        exports = sorted((self.folder / "keep/exports").iterdir())
        self.assertEqual([path.name for path in exports], sorted(path.name for path in (KEEP / "exports").iterdir()))
        for path in exports:
            self.assertEqual(self.migoi("run", "keep", "--map", path, "--hash").stdout, expected, path.name)

    def test_tiled_takes_our_object_types_and_their_defaults_change_nothing(self):
        shutil.copytree(KEEP, self.folder / "keep")
        self.migoi("types", KEEP, "-o", "home/tiled/objecttypes.xml")
        resolved = self.folder / "keep/exports/resolved.tmx"
        export.tiled(self.folder / "home", "--detach-templates", "--resolve-types-and-properties",
                     "--export-map", "tmx", self.folder / "keep/source/keep.tmx", resolved)
        self.assertEqual(xml.parse(resolved).find(".//object[@id='1']//property[@name='hp']").get("value"), "10")
        self.assertEqual(self.migoi("run", "keep", "--map", resolved, "--hash").stdout,
                         self.migoi("run", KEEP, "--map", MAP, "--hash").stdout)


if __name__ == "__main__":
    unittest.main()
