"""The tool and CMake each list the flags of a module, and must compile it alike."""
import json
import re
import shlex
import unittest

from workshop import COMPILER, TOOL, Workshop

SHAPES_THE_CODE = re.compile(r"-[Ofm]|-g$|--param|-DMIGOI_")
# A compiler's defaults. Only CMake has to restore them, after the game's own flags.
DEFAULTS = {"-fexceptions", "-fno-fast-math"}


def flags_among(words: list[str]) -> set[str]:
    return set(filter(SHAPES_THE_CODE.match, words)) - DEFAULTS


class Flags(Workshop):
    def of_the_tool(self, config: str, goal: str) -> set[str]:
        self.write("noting", f'#!/bin/sh\n[ "$1" = --version ] && exec {COMPILER} "$1"\n'
                             'printf "%s\\n" "$@" > noted; exit 1\n')
        (self.game / "noting").chmod(0o755)
        self.environment["CXX"] = "./noting"
        self.attempt(TOOL, "build", "scripts/ui", "-o", "ui.so", "--config", config, "--optimize", goal, status=1)
        self.environment["CXX"] = COMPILER
        return flags_among(self.read("noted").splitlines())

    def of_cmake(self, config: str, goal: str) -> set[str]:
        self.configure(f"-DMIGOI_CONFIG={config}", f"-DMIGOI_OPTIMIZE={goal}", "-DMIGOI_PCH=OFF", "-DCMAKE_CXX_FLAGS=",
                       "-DCMAKE_BUILD_TYPE=", source="out")
        return flags_among(shlex.split(json.loads(self.read("build/compile_commands.json"))[0]["command"]))

    def test_each_configuration(self) -> None:
        self.run_command(TOOL, "generate", "scripts/ui", "-o", "out")
        for config, goal, level in [("debug", "speed", "-O0"), ("release", "speed", "-O2"), ("final", "speed", "-O3"),
                                    ("final", "size", "-Os")]:
            with self.subTest(config=config, goal=goal):
                flags = self.of_the_tool(config, goal)
                self.assertIn(level, flags)
                self.assertEqual(self.of_cmake(config, goal), flags)


if __name__ == "__main__":
    unittest.main()
