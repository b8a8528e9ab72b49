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

    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory(prefix="migoi-")
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name).resolve()
        self.game = self.folder / "my game"
        shutil.copytree(HERE / "game", self.game)
        self.environment = {**os.environ, "MIGOI_CACHE": str(self.folder / "cache"), "CXX": COMPILER}
        self.environment.pop("CMAKE_CXX_COMPILER_LAUNCHER", None)

    def attempt(self, *command: object, status: int) -> subprocess.CompletedProcess[str]:
        done = subprocess.run([str(word) for word in command], cwd=self.game, env=self.environment, timeout=900,
                              capture_output=True, encoding="utf-8", errors="replace", check=False)
        self.assertEqual(done.returncode, status, f"{command}\n{done.stdout}{done.stderr}")
        return done

    def run_command(self, *command: object) -> str:
        return self.attempt(*command, status=0).stdout

    def read(self, path: str) -> str:
        return (self.game / path).read_text(encoding="utf-8")

    def write(self, path: str, text: str) -> None:
        (self.game / path).parent.mkdir(parents=True, exist_ok=True)
        (self.game / path).write_text(text, encoding="utf-8")

    def edit(self, path: str, old: str, new: str) -> None:
        self.assertIn(old, self.read(path))
        self.write(path, self.read(path).replace(old, new, 1))

    def install(self) -> Path:
        prefix = self.folder / "prefix"
        self.run_command(CMAKE, "--install", BUILD, "--prefix", prefix)
        return prefix

    def configure(self, *options: str, source: object = ".", build: str = "build", generator: str = "Ninja") -> str:
        return self.run_command(CMAKE, "-S", source, "-B", build, "-G", generator, f"-DCMAKE_CXX_COMPILER={COMPILER}",
                                "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON", *options)

    def configure_game(self, module: str, *options: str, generator: str = "Ninja") -> None:
        self.configure(f"-DCMAKE_PREFIX_PATH={self.folder / 'prefix'}", f"-DCMAKE_CXX_FLAGS={SANITIZERS}",
                       f"-DMODULE={';'.join(module.split())}", *options, generator=generator)

    def build(self, *options: str, build: str = "build") -> list[str]:
        """Gives the names of the sources that it compiles, without their extensions and hashes."""
        output = self.run_command(CMAKE, "--build", build, "--parallel", "2", *options)
        return sorted(re.findall(r"Building CXX object .*/(\w+)(?:-\w{8})?\.\w+(?:\.\w+)+$", output, re.MULTILINE))

    def expect_game(self, *command: str, prints: str = GREETING) -> None:
        """The game ends in a fault, whose line shows that the compiler has seen the script's lines."""
        done = self.attempt(*command, status=0)
        self.assertEqual(done.stdout, prints)
        line = self.read("scripts/main.migoi").splitlines().index("    none[0] = 1;") + 1
        self.assertIn(f"scripts/main.migoi:{line}: fault in frame 3", done.stderr)
