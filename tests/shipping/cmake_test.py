"""Builds the game as a team would, from an installed Migoi."""
import json
import re
import shutil
import unittest
from pathlib import Path

from workshop import CMAKE, COMPILER, GREETING, ROOT, TOOL, Workshop


class Building(Workshop):
    def flags_in(self, build: str) -> str:
        commands = json.loads(self.read(f"{build}/compile_commands.json"))
        return next(str(entry["command"]) for entry in commands if "-DMIGOI_" in entry["command"])

    def follow_edits(self, generator: str) -> None:
        """Each build must bring the game up to date, so that the one after it has nothing to do."""
        def expect(compiled: list[str], prints: str) -> None:
            self.assertEqual(self.build(), compiled)
            self.expect_game("build/game", prints=prints)
            self.assertEqual(self.build(), [])

        self.install()
        self.configure_game("SOURCES scripts/main.migoi scripts/ui NAME scripts STATIC CONFIG debug",
                            generator=generator)
        precompiled = ["cmake_pch"] if generator == "Ninja" else []
        expect(["actor", *precompiled, "greeting", "guard", "main", "main", "menu", "module", "rest"], GREETING)
        self.edit("scripts/actor.migoi", "wait 2 frames;",
                  "defer { hp += 100; } race { wait 2 frames; wait 9 frames; }")
        expect(["actor"], "hello menu 191 1\n")
        self.edit("scripts/common/greeting.migoi", "hello", "hi")
        expect(["greeting"], "hi menu 191 1\n")
        self.edit("scripts/actor.migoi", "model Actor {", "model Door {}\nmodel Actor {")
        expect(["actor"], "hi menu 191 1\n")
        self.edit("scripts/actor.migoi", "int hp", "int64 before;\nint hp")
        expect(["actor", "guard", "main"], "hi menu 191 1\n")

        self.write("scripts/common/later.migoi", 'string later() { return "one"; }')
        self.write("scripts/common/greeting.migoi", 'import "later.migoi";\nstring greeting() { return later(); }')
        expect(["greeting", "module", "rest"], "one menu 191 1\n")
        self.edit("scripts/common/later.migoi", "one", "two")
        expect(["rest"], "two menu 191 1\n")
        self.write("scripts/ui/[new].migoi", "void unused() {}")
        expect(["_new_", "later", "module", "rest"], "two menu 191 1\n")
        (self.game / "scripts/ui/[new].migoi").unlink()
        expect(["module"], "two menu 191 1\n")

        self.edit("scripts/common/later.migoi", '"two"', "2")
        for _ in range(2):
            failed = self.attempt(CMAKE, "--build", "build", status=1 if generator == "Ninja" else 2)
            self.assertIn("later.migoi:1:25: error:", failed.stdout + failed.stderr)

    def test_ninja(self) -> None:
        self.follow_edits("Ninja")

    def test_make(self) -> None:
        self.follow_edits("Unix Makefiles")

    def test_options(self) -> None:
        prefix = self.install()
        self.configure_game("SOURCES scripts STATIC CONFIG final OPTIMIZE size LTO UNITY 4 PCH ON")
        self.assertEqual(self.build(), ["cmake_pch", "main", "unity_0_cxx", "unity_1_cxx"])
        self.expect_game("build/game")
        self.assertRegex(self.flags_in("build"), r"-DMIGOI_FINAL .*-flto.* -Os")
        self.edit("scripts/ui/menu.migoi", '"menu"', '"title"')
        self.assertEqual(len(self.build()), 1)
        self.expect_game("build/game", prints=GREETING.replace("menu", "title"))
        self.edit("scripts/ui/menu.migoi", '"title"', '"menu"')
        with self.subTest("the generated project"):
            self.expect_a_project_of_headers_alone(prefix)
        with self.subTest("migoi build"):
            self.expect_a_large_build_to_keep_its_objects()
        for module, message in [("SOURCES scripts", "Write migoi_add_module"),
                                ("SOURCES nowhere STATIC", "cannot find"),
                                ("SOURCES scripts STATIC OPTIMIZE fun", "speed or size"),
                                ("SOURCES scripts STATIC NAME a-b", "no C++ identifier")]:
            refused = self.attempt(CMAKE, "build", f"-DMODULE={module.replace(' ', ';')}", status=1)
            self.assertIn(message, " ".join(refused.stderr.split()))

    def expect_a_project_of_headers_alone(self, prefix: Path) -> None:
        self.run_command(prefix / "bin/migoi", "generate", "scripts", "-o", self.folder / "out")
        headers = self.folder / "headers"
        shutil.copytree(prefix / "include", headers)
        aside = prefix.rename(self.folder / "aside")
        self.configure(f"-DMIGOI_INCLUDE_DIR={headers}", "-DMIGOI_CONFIG=debug", "-DMIGOI_PCH=ON",
                       "-DCMAKE_CXX_FLAGS=-Wall -Wextra -Wshadow -Wconversion -Werror", source=self.folder / "out",
                       build="alone")
        self.build(build="alone")
        self.assertNotIn(str(ROOT), self.read("alone/compile_commands.json"))
        self.expect_game("build/game", "alone/scripts.so")
        aside.rename(prefix)

    def expect_a_large_build_to_keep_its_objects(self) -> None:
        def steps(*options: str) -> str:
            return self.attempt(TOOL, "build", "scripts", "-o", "lib/scripts.so", *options, status=0).stderr

        self.write("scripts/large.migoi", "// Makes the module large.\n" * 20000 + "void large() {}")
        self.assertEqual(re.findall(r"^\[(\d)/9\] (?:compiling|linking)", steps("--config", "debug"), re.MULTILINE),
                         list("123456789"))
        self.edit("scripts/ui/menu.migoi", '"menu"', '"title"')
        self.assertEqual(steps("--config", "debug"), "[1/2] compiling ui/menu.cpp\n[2/2] linking scripts\n")
        self.expect_game("build/game", "lib/scripts.so", prints=GREETING.replace("menu", "title"))
        self.assertEqual([file.name for file in (self.game / "lib").iterdir()], ["scripts.so"])

        self.write("noting", f'#!/bin/sh\necho "$@" >> noted\nexec {COMPILER} "$@"\n')
        (self.game / "noting").chmod(0o755)
        self.environment["CXX"] = str(self.game / "noting")
        (self.game / "scripts/large.migoi").unlink()
        self.assertEqual(steps("--config", "final", "--optimize", "size", "--lto"), "")
        self.assertRegex(self.read("noted"), "-Os .*-flto")
        self.expect_game("build/game", "lib/scripts.so", prints=GREETING.replace("menu", "title"))


if __name__ == "__main__":
    unittest.main()
