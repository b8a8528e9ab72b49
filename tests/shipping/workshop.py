"""A copy of the game in `game/` for each test, and ways to build it. The first argument is Migoi's build folder."""
import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
BUILD = Path(sys.argv.pop(1)).resolve()
CACHE = dict(re.findall(r"^(\w+):\w+=(.*)$", (BUILD / "CMakeCache.txt").read_text(encoding="utf-8"), re.MULTILINE))
CMAKE = CACHE["CMAKE_COMMAND"]
COMPILER = CACHE["CMAKE_CXX_COMPILER"]
TOOL = Path(os.environ["MIGOI_TOOL"])
SANITIZERS = " ".join(flag for flag in CACHE["CMAKE_CXX_FLAGS_RELEASE"].split() if "sanitize" in flag)
GREETING = "hello menu 91 1\n"


class Workshop(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        scratch = tempfile.TemporaryDirectory(prefix="migoi-")
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name).resolve()
        self.game = self.folder / "my game"
        shutil.copytree(HERE / "game", self.game)
        self.environment = {**os.environ, "MIGOI_CACHE": str(self.folder / "cache"), "CXX": COMPILER}
        self.environment.pop("CMAKE_CXX_COMPILER_LAUNCHER", None)

    def attempt(self, *command, status):
        done = subprocess.run([str(word) for word in command], cwd=self.game, env=self.environment, timeout=900,
                              capture_output=True, encoding="utf-8", errors="replace", check=False)
        self.assertEqual(done.returncode, status, f"{command}\n{done.stdout}{done.stderr}")
        return done

    def run_command(self, *command):
        return self.attempt(*command, status=0).stdout

    def read(self, path):
        return (self.game / path).read_text(encoding="utf-8")

    def write(self, path, text):
        (self.game / path).parent.mkdir(parents=True, exist_ok=True)
        (self.game / path).write_text(text, encoding="utf-8")

    def edit(self, path, old, new):
        self.assertIn(old, self.read(path))
        self.write(path, self.read(path).replace(old, new, 1))

    def install(self):
        prefix = self.folder / "prefix"
        self.run_command(CMAKE, "--install", BUILD, "--prefix", prefix)
        return prefix

    def configure(self, *options, source=".", build="build", generator="Ninja"):
        return self.run_command(CMAKE, "-S", source, "-B", build, "-G", generator, f"-DCMAKE_CXX_COMPILER={COMPILER}",
                                "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON", *options)

    def configure_game(self, module, *options, generator="Ninja"):
        self.configure(f"-DCMAKE_PREFIX_PATH={self.folder / 'prefix'}", f"-DCMAKE_CXX_FLAGS={SANITIZERS}",
                       f"-DMODULE={';'.join(module.split())}", *options, generator=generator)

    def build(self, *options, build="build"):
        """Gives the names of the sources that it compiles, without their extensions and hashes."""
        output = self.run_command(CMAKE, "--build", build, "--parallel", "2", *options)
        return sorted(re.findall(r"Building CXX object .*/(\w+)(?:-\w{8})?\.\w+(?:\.\w+)+$", output, re.MULTILINE))

    def expect_game(self, *command, prints=GREETING):
        """The game ends in a fault, whose line shows that the compiler has seen the script's lines."""
        done = self.attempt(*command, status=0)
        self.assertEqual(done.stdout, prints)
        line = self.read("scripts/main.migoi").splitlines().index("    none[0] = 1;") + 1
        self.assertIn(f"scripts/main.migoi:{line}: fault in frame 3", done.stderr)
