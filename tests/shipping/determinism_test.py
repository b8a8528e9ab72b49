"""determinism_test.py BUILD_FOLDER OTHER_COMPILER: a tool that the other compiler has built generates the same bytes.

g++ evaluates a call's arguments from the right, and clang from the left.
"""
import shutil
import sys
import unittest
from pathlib import Path

from workshop import CACHE, CMAKE, ROOT, TOOL, Workshop

OTHER_COMPILER = sys.argv.pop(1)


class Determinism(Workshop):
    def other_tool(self) -> Path:
        self.run_command(CMAKE, "-S", ROOT, "-B", "other", "-G", "Ninja", f"-DCMAKE_CXX_COMPILER={OTHER_COMPILER}",
                         f"-DCMAKE_CXX_COMPILER_LAUNCHER={CACHE.get('CMAKE_CXX_COMPILER_LAUNCHER', '')}",
                         "-DMIGOI_BUILD_TESTS=OFF", "-DMIGOI_BUILD_PLAYER=OFF",
                         f"-DCMAKE_RUNTIME_OUTPUT_DIRECTORY={self.game / 'other/bin'}")
        self.build("--target", "migoi_cli", build="other")
        return self.game / "other/bin/migoi"

    def generated(self, tool: Path, script: Path) -> dict[Path, str]:
        out = self.game / "out"
        shutil.rmtree(out, ignore_errors=True)
        self.run_command(tool, "generate", script, "-o", out)
        return {file.relative_to(out): file.read_text(encoding="utf-8") for file in out.rglob("*.?pp")}

    def test_both_tools_generate_the_same(self) -> None:
        other = self.other_tool()
        scripts = [script for folder in ("tests/scripts", "bench/workloads") for script in (ROOT / folder).rglob("*")
                   if script.suffix in (".migoi", ".shot") and "lib" not in script.relative_to(ROOT).parts]
        self.assertGreater(len(scripts), 100)
        for script in scripts:
            ours, theirs = self.generated(TOOL, script), self.generated(other, script)
            self.assertEqual(ours.keys(), theirs.keys())
            for path in ours:
                with self.subTest(script=script.name, file=str(path)):
                    self.assertEqual(ours[path], theirs[path])


if __name__ == "__main__":
    unittest.main()
