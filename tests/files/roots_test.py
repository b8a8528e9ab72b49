"""An import, an include or a map's reference stays within the roots."""
import unittest

from desk import MIGOI, Desk

MAP = '<map width="1" height="1" tilewidth="8" tileheight="8">{}</map>'
OUTSIDE = {"secret.migoi": "int secret = 7;", "secret.shot": "wait 1",
           "secret.xml": '<bulletml><action label="top"/></bulletml>',
           "secret.tsx": '<tileset tilewidth="8" tileheight="8" tilecount="1"/>',
           "secret.tx": "<template><object/></template>", "secret.png": ""}


class Roots(Desk):
    def setUp(self):
        super().setUp()
        # Its name begins like the root's.
        self.write(OUTSIDE, "game2")
        self.write({"game/main.migoi": "void main() {}"})
        (self.folder / "game/door").symlink_to("../game2")

    def ways_out(self, name):
        """The relative ones, which a root makes good, and the absolute ones."""
        (self.folder / "game" / f"link-{name}").symlink_to(f"../game2/{name}")
        return ([f"../game2/{name}", f"..\\game2\\{name}", f"a/../../game2/{name}", f"door/{name}", f"link-{name}"],
                [f"{self.folder}/game2/{name}", f"C:\\game2\\{name}", f"C:{name}"])

    def test_imports_and_includes(self):
        for source, line, name in [("a.migoi", 'import "{}";', "secret.migoi"),
                                   ("a.migoi", 'import "{}" as b;', "secret.xml"),
                                   ("a.shot", 'include "{}"', "secret.shot")]:
            relative, absolute = self.ways_out(name)
            for path in relative + absolute:
                with self.subTest(path):
                    self.write({source: line.format(path)}, "game")
                    cause = "outside the roots" if path in relative else "absolute path"
                    refusal = self.refusal("check", f"game/{source}")
                    self.assertRegex(refusal, f"^game/{source}:1:[89]: error: .*{cause}")
                    if path in relative:
                        self.output("check", f"game/{source}", "--root", "game2")

    def test_a_refusal_tells_nothing_of_what_is_outside(self):
        refusals = set()
        for name in "secret", "absent":
            self.write({"game/a.migoi": f'import "../game2/{name}.migoi"; import "door/secrte.migoi";'})
            refusals.add(self.refusal("check", "game/a.migoi").replace(f"{name}.migoi\"", "").replace(f"/{name}", ""))
        self.assertEqual(len(refusals), 1)
        self.assertNotIn("did you mean", refusals.pop())

    def test_a_folder_is_no_way_to_what_its_links_lead_to(self):
        self.write({"notes.txt": "private words"})
        (self.folder / "game/a.migoi").symlink_to("../notes.txt")
        refusal = self.refusal("check", "game")
        self.assertIn("a link leads `game/a.migoi` outside the roots", refusal)
        self.assertNotIn("private words", refusal)

    def test_fmt_rewrites_what_a_link_leads_to_only_if_the_user_names_it(self):
        self.write({"other.migoi": "int  a;\n"})
        (self.folder / "game/a.migoi").symlink_to("../other.migoi")
        self.assertIn("`game/a.migoi`: a link leads it outside its folder", self.refusal("fmt", "game"))
        self.assertEqual(self.read("other.migoi"), b"int  a;\n")
        self.output("fmt", "game/a.migoi")
        self.assertEqual(self.read("other.migoi"), b"int a;\n")

    def test_links_that_stay_inside_or_that_the_user_names_are_followed(self):
        self.write({"game/ai/a.migoi": 'import "../same/lib/b.migoi"; void main() { print(b); }',
                    "game/lib/b.migoi": "int b = 3;"})
        (self.folder / "game/main.migoi").unlink()
        (self.folder / "game/same").symlink_to(".")
        (self.folder / "current").symlink_to("game")
        (self.folder / "game/ai/named.migoi").symlink_to("../../game2/secret.migoi")
        self.output("check", "game/ai/named.migoi")
        (self.folder / "game/ai/named.migoi").unlink()
        self.assertEqual(self.output("run", "current"), "3\n")
        self.assertIn("`--root`", self.refusal("run", "game/ai/a.migoi"))
        self.assertEqual(self.output("run", "game/ai/a.migoi", "--root", "current/"), "3\n")

    def test_an_add_on_reaches_only_a_base_that_is_open(self):
        self.write({"game/migoi.module": "name mod\nbase ../game2", "game2/migoi.module": "name base",
                    "game/main.migoi": 'import "../game2/secret.migoi"; void main() { print(secret); }'})
        (self.folder / "game/door").unlink()
        self.assertIn("this base is closed", self.refusal("run", "game"))
        self.write({"game2/migoi.module": "name base\nopen"})
        self.assertEqual(self.output("run", "game"), "7\n")
        self.write({"game/migoi.module": f"name mod\nbase {self.folder}/game2"})
        self.assertIn("2:6: error: a base is named by its path from this folder", self.refusal("run", "game"))

    def test_the_references_of_a_map(self):
        for part, name in [('<tileset firstgid="1" source="{}"/>', "secret.tsx"),
                           ('<objectgroup><object id="1" template="{}"/></objectgroup>', "secret.tx"),
                           ('<imagelayer><image source="{}"/></imagelayer>', "secret.png"),
                           ('<properties><property name="a" type="file" value="{}"/></properties>', "secret.xml")]:
            relative, absolute = self.ways_out(name)
            check = ["check", "game/main.migoi", "--map", "game/a.tmx"]
            for path in relative + absolute:
                with self.subTest(path):
                    self.write({"game/a.tmx": MAP.format(part.format(path))})
                    self.assertIn("outside the map's folder and the roots", self.refusal(*check))
                    if path in relative:
                        self.output(*check, "--root", "game2")

    def test_a_map_that_chooses_what_is_built(self):
        self.write({"game/a.tmx": MAP.format('<tileset firstgid="1" source="door/secret.tsx"/>')})
        generate = ["generate", "game", "-o", "out", "--only", "game/a.tmx"]
        self.assertIn("outside the map's folder and the roots", self.refusal(*generate))
        self.finish(self.start(MIGOI, *generate, "--root", "game2"))


if __name__ == "__main__":
    unittest.main()
