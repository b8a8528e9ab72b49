"""Which files `migoi generate` writes, leaves and removes."""
import os
import shutil
import unittest
from collections.abc import Sequence

from workshop import ROOT, TOOL, Workshop

ACTOR = "scripts/actor.migoi"
GUARD = "scripts/ai/guard.migoi"
MAIN = "scripts/main.migoi"
MENU = "scripts/ui/menu.migoi"


class Generating(Workshop):
    def generate(self, *options: object, paths: Sequence[str] = ("scripts",)) -> set[str]:
        """Gives the files that it writes or removes, but for the list of them."""
        out = self.game / "out"
        before = {file for file in out.rglob("*") if file.is_file()}
        for file in before:
            os.utime(file, (1, 1))
        self.run_command(TOOL, "generate", *paths, "-o", "out", *options)
        after = {file for file in out.rglob("*") if file.is_file()}
        touched = (before - after) | {file for file in after if file.stat().st_mtime != 1}
        return {file.relative_to(out).as_posix() for file in touched} - {"migoi-files.txt"}

    def refusal(self, *options: str) -> str:
        return self.attempt(TOOL, "generate", "scripts", "-o", "out", *options, status=1).stderr

    def expect_edits(self, expected: set[str], *edits: tuple[str, str, str]) -> None:
        self.generate()
        for path, old, new in edits:
            with self.subTest(new):
                self.edit(path, old, new)
                self.assertEqual(self.generate(), expected)

    def test_it_mirrors_the_folders_and_then_writes_nothing(self) -> None:
        self.assertLessEqual({"actor.cpp", "actor.Actor.hpp", "ai/guard.cpp", "ai/guard.hpp", "ui/menu.cpp",
                              "module.cpp", "common/greeting.cpp", "CMakeLists.txt"}, self.generate())
        self.assertEqual(self.generate(), set())

    def test_another_checkout_gives_the_same_bytes(self) -> None:
        self.generate()
        self.game = shutil.copytree(self.game, self.folder / "elsewhere" / "game")
        self.assertEqual(self.generate(), set())

    def test_an_edit_to_a_body_changes_one_source(self) -> None:
        wait = "        wait 2 frames;\n"
        statements = [
            "\n\n// Moves all that follows.",
            "defer { hp += 1; }",
            "race { wait 1 frames; { defer { Actor same = this; hp = same.hp; } wait 2 frames; } }",
            "sync { wait 1 frames; var d = wait Damage if (d.amount > 3); }",
            'map<id, (int, Post)[]> fresh; fresh[#"unheard"] = []; print(fresh);',
            "int Entity = 1; int halve_ = 2; int Frame = 3; wait; print(Entity + halve_ + Frame);",
            'print(asset("art/new.png"));',
            "for (int i = 0; i < 3; i++) { switch (i) { case 1: continue; default: wait; } }",
        ]
        self.expect_edits({"actor.cpp"}, (ACTOR, "value / 2", "value / 2 + 1"),
                          (ACTOR, "{ return value", "{ int[1000] large; large[1] = 2; return value"),
                          (ACTOR, "{ hp -= absorb", "{ defer { hp += 1; } hp -= absorb"),
                          *((ACTOR, wait, f"{wait}        {statement}\n") for statement in statements))

    def test_new_effects_reach_only_the_callers(self) -> None:
        self.expect_edits({"ui/menu.hpp", "ui/menu.cpp", "main.cpp"}, (MENU, '"menu"', '"menu {me.pos}"'))

    def test_a_new_model_leaves_the_other_models_alone(self) -> None:
        door = "model Door { const int width = 2; state Shut { wait; } }"
        self.expect_edits({"actor.cpp", "actor.Door.hpp"}, (ACTOR, "model Actor", f"{door}\nmodel Actor"))
        self.expect_edits({"ui/menu.cpp", "ui/menu.Cursor.hpp"},
                          (MENU, "string title", 'import "../actor.migoi";\nmodel Cursor : Actor {}\nstring title'))

    def test_a_new_file_changes_only_the_lists_even_if_its_names_clash(self) -> None:
        self.generate()
        self.write("scripts/aardvark.migoi", """
            private int bonus() { return 2; }
            int halve(float value) { return 0; }
            int hp;
            int amount() { return 1; }
            void text() {}
            struct ActorRestFrame { (int, int)[] pairs; }
            model Array { state Patrol { print(asset("a.png")); } }""")
        self.assertEqual(self.generate(),
                         {"aardvark.cpp", "aardvark.hpp", "aardvark.Array.hpp", "module.cpp", "CMakeLists.txt"})

    def test_the_order_of_imports_reaches_only_the_list_of_files_and_the_importers_hash(self) -> None:
        self.generate(paths=[MAIN])
        before = self.read("out/main.cpp").splitlines()
        self.edit(MAIN, 'import "ai/guard.migoi";\nimport "ui/menu.migoi";',
                  'import "ui/menu.migoi";\nimport "ai/guard.migoi";')
        self.assertEqual(self.generate(paths=[MAIN]), {"main.cpp", "module.cpp"})
        # Saves and add-ons know a script by the hash of its text, which ends the description of its file.
        changed = [new for old, new in zip(before, self.read("out/main.cpp").splitlines(), strict=True) if old != new]
        self.assertRegex("\n".join(changed), r'\A.*"main\.migoi\\" -?\d+}.*\Z')

    def test_several_paths_keep_their_folders(self) -> None:
        self.write("tools/ui/menu.migoi", "void debug_menu() {}")
        files = self.generate("--name", "both", paths=["scripts/ui", "tools/ui/menu.migoi"])
        self.assertLessEqual({"scripts/ui/menu.cpp", "tools/ui/menu.cpp"}, files)
        self.assertIn("migoi_module_both()", self.read("out/module.cpp"))
        self.attempt(TOOL, "generate", "scripts", "-o", "out", "--name", "a-b", status=2)

    def test_it_removes_its_own_stale_files_and_no_others(self) -> None:
        for name in ("old/gone", "old/kept/gone", "edited"):
            self.write(f"scripts/{name}.migoi", "private void nothing() {}")
        self.generate()
        self.write("out/old/kept/mine.cpp", self.read("out/old/gone.cpp"))
        self.write("out/edited.cpp", "// My work.")
        shutil.rmtree(self.game / "scripts/old")
        (self.game / "scripts/edited.migoi").unlink()
        self.assertEqual(self.generate(), {"old/gone.cpp", "old/gone.hpp", "old/kept/gone.cpp", "old/kept/gone.hpp",
                                           "edited.hpp", "module.cpp", "CMakeLists.txt"})
        shutil.rmtree(self.game / "scripts/ui")
        self.write(MAIN, "")
        self.generate()
        self.assertFalse((self.game / "out/ui").exists())

    def test_it_replaces_nothing_of_the_users(self) -> None:
        self.write("out/main.cpp", "int main() {}")
        self.assertIn("`out/main.cpp`: Migoi did not write it", self.refusal())
        self.assertEqual([file.name for file in (self.game / "out").iterdir()], ["main.cpp"])
        self.assertEqual(self.read("out/main.cpp"), "int main() {}")

    def test_its_list_cannot_name_a_file_outside(self) -> None:
        self.generate()
        listed = self.read("out/migoi-files.txt")
        line = next(line for line in listed.splitlines() if line.endswith(" main.cpp"))
        self.write("copy.cpp", self.read("out/main.cpp"))
        self.write("out/migoi-files.txt", listed + line.replace("main.cpp", "../copy.cpp"))
        self.assertIn("not a hash and a path below the folder", self.refusal())
        self.assertTrue((self.game / "copy.cpp").exists())

    def test_an_error_in_a_script_leaves_the_output(self) -> None:
        self.generate()
        self.edit(MENU, '"menu"', "3")
        self.assertIn("menu.migoi:1:", self.refusal())
        self.edit(MENU, "3", '"menu"')
        self.assertEqual(self.generate(), set())

    def test_a_team_replaces_the_templates(self) -> None:
        self.write("own/banner.txt", "(c) Studio, legal@example.com\r\n\r\n@NAME@: @SOURCE@ \\\r\n")
        self.generate("--templates", "own")
        self.assertRegex(self.read("out/ai/guard.Guard.hpp"),
                         r"\A// \(c\) Studio, legal@example.com\n//\n// scripts: ai/guard.migoi \\\.\n#pragma once")
        self.assertRegex(self.read("out/CMakeLists.txt"), r"\A# \(c\) Studio, legal@example.com\n#\n# scripts: all")
        self.write("own/CMakeLists.txt.in", "studio_library(@NAME@ @CONFIG@ @OPTIMIZE@ @LTO@@SOURCES@)")
        self.assertEqual(self.generate("--templates", "own", "--config", "final", "--optimize", "size", "--lto"),
                         {"CMakeLists.txt"})
        self.assertRegex(self.read("out/CMakeLists.txt"), r'\Astudio_library\(scripts final size ON\n  "actor.cpp"\n')
        self.write("own/banner.txt", "one\n@YEAR@")
        self.assertIn("own/banner.txt:2: this template has no `@YEAR@`", self.refusal("--templates", "own"))
        self.assertIn("holds neither", self.refusal("--templates", "scripts"))
        self.generate()
        self.assertEqual(self.generate("--templates", ROOT / "cmake/templates"), set())

    def test_only_final_is_tuned(self) -> None:
        self.assertIn("need `--config final`", self.refusal("--lto"))


if __name__ == "__main__":
    unittest.main()
