#!/usr/bin/env python3
"""Adopts Migoi as a game would, in a folder outside the checkout: packaging_test.py BUILD_FOLDER [TEST...]"""
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tarfile
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(sys.argv.pop(1)).resolve()
CACHE = dict(re.findall(r"^(\w+):\w+=(.*)$", (BUILD / "CMakeCache.txt").read_text(encoding="utf-8"), re.MULTILINE))
CMAKE = CACHE["CMAKE_COMMAND"]
DELIVERED = ["bin/migoi", "include/migoi/migoi.hpp", "libmigoi_runtime.a", "cmake/migoi/migoi-config.cmake"]
GAME_FLAGS = ["-fno-exceptions", "-fno-rtti"]


class Packaging(unittest.TestCase):
    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory(prefix="migoi-")
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name).resolve()
        self.game = self.folder / "game"
        shutil.copytree(ROOT / "examples" / "minimal", self.game)

    def run_command(self, *command: object, folder: Path | None = None) -> str:
        # Relative paths let ccache recognise what an earlier run compiled in another folder.
        environment = {**os.environ, "CCACHE_BASEDIR": str(self.folder), "MIGOI_CACHE": str(self.folder / "cache")}
        done = subprocess.run([str(word) for word in command], cwd=folder or self.game, env=environment,
                              capture_output=True, text=True, check=False)
        self.assertEqual(done.returncode, 0, f"{command}\n{done.stdout}{done.stderr}")
        return done.stdout

    def configure(self, flags: list[str], *options: str) -> None:
        kept = [f"-D{name}={CACHE.get(name, '')}" for name in ("CMAKE_CXX_COMPILER", "CMAKE_CXX_COMPILER_LAUNCHER")]
        self.run_command(CMAKE, "-B", "build", "-G", CACHE["CMAKE_GENERATOR"], "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON",
                         f"-DCMAKE_CXX_FLAGS={' '.join(flags)}", *kept, *options)

    def adopt_with(self, lines: str) -> None:
        project = self.game / "CMakeLists.txt"
        project.write_text(project.read_text(encoding="utf-8").replace("find_package(migoi REQUIRED)", lines),
                           encoding="utf-8")

    def commands(self) -> list[dict[str, str]]:
        commands: list[dict[str, str]] = json.loads((self.game / "build/compile_commands.json").read_bytes())
        return commands

    def expect_only_its_own_flags(self, flags: list[str]) -> None:
        for entry in self.commands():
            if Path(entry["file"]) == self.game / "main.cpp":
                given = [word for word in shlex.split(entry["command"]) if re.match("-[fWmO]", word)]
                self.assertEqual(given, flags)
                return
        self.fail("the game is not built")

    def expect_only_libraries(self) -> None:
        files = [entry["file"] for entry in self.commands()]
        self.assertTrue([file for file in files if "/src/runtime/" in file])
        self.assertEqual([file for file in files if re.search("/(tests|tools|examples)/", file)], [])

    def expect_it_runs(self, *programs: str) -> None:
        self.run_command(CMAKE, "--build", "build", "--parallel", os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL", "2"))
        for program in programs:
            self.assertEqual(self.run_command(self.game / "build" / program),
                             (self.game / "output.txt").read_text(encoding="utf-8"))

    def test_install(self) -> None:
        prefix = self.folder / "prefix"
        self.run_command(CMAKE, "--install", BUILD, "--prefix", prefix)
        (self.folder / "hello.migoi").write_text('task main() { wait; print("frame {frame}"); }', encoding="utf-8")
        tool = prefix / "bin" / "migoi"
        self.assertEqual(self.run_command(tool, "run", "--native", "hello.migoi", folder=self.folder), "frame 1\n")
        self.run_command(tool, "generate", "hello.migoi", "-o", "hello", folder=self.folder)
        self.assertIn(str(prefix / "include"), (self.folder / "hello/CMakeLists.txt").read_text(encoding="utf-8"))

        flags = [flag for flag in CACHE["CMAKE_CXX_FLAGS_RELEASE"].split() if "sanitize" in flag]
        self.configure(flags, f"-DCMAKE_PREFIX_PATH={prefix}")
        self.assertNotIn(str(ROOT), json.dumps(self.commands()))
        self.expect_only_its_own_flags(flags)
        self.expect_it_runs("minimal", "minimal_native")

        self.game = self.folder / "runtime_only"
        self.game.mkdir()
        (self.game / "CMakeLists.txt").write_text("cmake_minimum_required(VERSION 3.25)\nproject(game CXX)\n"
                                                  "find_package(migoi REQUIRED COMPONENTS runtime)\n", encoding="utf-8")
        self.configure([], f"-DCMAKE_PREFIX_PATH={prefix}", "-DCMAKE_DISABLE_FIND_PACKAGE_fmt=ON")

    @unittest.skipUnless(CACHE["MIGOI_BUILD_PLAYER"] == "ON", "the player is not built")
    def test_installed_player(self) -> None:
        prefix = self.folder / "prefix"
        self.run_command(CMAKE, "--install", BUILD, "--prefix", prefix)
        self.game = self.folder / "stand_alone"
        shutil.copytree(ROOT / "tests" / "player", self.game)
        (self.game / "CMakeLists.txt").write_text(
            "cmake_minimum_required(VERSION 3.25)\nproject(game CXX)\n"
            "find_package(migoi REQUIRED COMPONENTS player cli)\n"
            "migoi_add_module(scripts SOURCES walk STATIC CONFIG debug)\nadd_executable(game stand_alone.cpp)\n"
            "target_link_libraries(game PRIVATE scripts migoi::player)\n", encoding="utf-8")
        flags = [flag for flag in CACHE["CMAKE_CXX_FLAGS_RELEASE"].split() if "sanitize" in flag]
        self.configure(flags + GAME_FLAGS, f"-DCMAKE_PREFIX_PATH={prefix}", "-DCMAKE_DISABLE_FIND_PACKAGE_fmt=ON")
        self.run_command(CMAKE, "--build", "build")
        self.assertTrue(list(self.game.glob("build/game*")))

    def test_cpack(self) -> None:
        has_dpkg = shutil.which("dpkg-deb") is not None
        self.run_command(CACHE["CMAKE_CPACK_COMMAND"], "--config", BUILD / "CPackConfig.cmake", "-B", self.folder,
                         "-G", "TGZ;DEB" if has_dpkg else "TGZ")
        with tarfile.open(next(self.folder.glob("*.tar.gz"))) as tarball:
            listings = ["\n".join(tarball.getnames())]
        if has_dpkg:
            listings.append(self.run_command("dpkg-deb", "--contents", next(self.folder.glob("*.deb"))))
        for listing in listings:
            for path in DELIVERED:
                self.assertIn(path, listing)

    def test_add_subdirectory(self) -> None:
        (self.folder / "migoi").symlink_to(ROOT)
        self.adopt_with("add_subdirectory(../migoi migoi)")
        self.configure(GAME_FLAGS)
        self.expect_only_its_own_flags(GAME_FLAGS)
        self.expect_only_libraries()

    def test_fetch_content(self) -> None:
        """The repository is made of the files as they are now, committed or not."""
        repository = self.folder / "repository"
        shutil.copytree(ROOT, repository, ignore=shutil.ignore_patterns(".*", "build"))
        git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"]
        for command in (["init", "--initial-branch=main"], ["add", "."], ["commit", "--message=All"]):
            self.run_command(*git, *command, folder=repository)
        self.adopt_with(f"include(FetchContent)\nFetchContent_Declare(migoi GIT_REPOSITORY {repository.as_uri()} "
                        "GIT_TAG main)\nFetchContent_MakeAvailable(migoi)")
        self.configure(GAME_FLAGS)
        self.expect_only_its_own_flags(GAME_FLAGS)
        self.expect_only_libraries()
        self.expect_it_runs("minimal")


if __name__ == "__main__":
    unittest.main()
