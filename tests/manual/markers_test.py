"""Each kind of check fails on a page that is wrong: markers_test.py BUILD_FOLDER"""
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
BUILD = sys.argv.pop(1)

WRONG_PAGES = {
    "```c\nint x;\n```": "page.md:1: nothing checks this block",
    "1. Do\n\n   ~~~\n   this\n   ~~~": "page.md:3: nothing checks this block",
    "<!-- flie: a -->\n```sh\ntrue\n```": "this is no marker",
    "<!-- output: true -->\n\nProse.": "not directly above a block",
    "```sh\nfalse && true\ntrue\n```": "status 1, not 0",
    "<!-- exit: 3 -->\n```sh\ntrue\n```": "status 0, not 3",
    "<!-- run: ! true -->": "status 1, not 0",
    "```console\n$ echo one two\none … three\n```": "the real text is",
    "<!-- output: seq 3 -->\n```\n1\n2\n```": "the real text is",
    '<!-- output: echo [1] -->\n```json\n[2]\n```': "the real JSON is",
    "<!-- excerpt: dev -->\n```\nno such line\n```": "the real text is",
    "`a.migoi`\n```c\nint x;\n```": "no later command uses this block",
    "`a`\n```\n1\n```\n`a`\n```\n2\n```\n<!-- run: cat a -->": "which nothing has read",
    "<!-- compiled: slot -->\n```cpp\nint x;\n```": "no later command uses this block",
    "```diff\n@@ src/CMakeLists.txt @@\n no such line\n+more\n```": "does not hold these lines",
}


class Markers(unittest.TestCase):
    def test_wrong_pages_fail(self):
        for text, reason in WRONG_PAGES.items():
            with self.subTest(text), tempfile.TemporaryDirectory() as folder:
                Path(folder, "page.md").write_text(text + "\n", encoding="utf-8")
                done = subprocess.run([sys.executable, "-B", HERE / "page_test.py", "page.md", "--build", BUILD],
                                      cwd=folder, capture_output=True, encoding="utf-8", check=False)
                self.assertNotEqual(done.returncode, 0)
                self.assertIn(reason, done.stderr)


if __name__ == "__main__":
    unittest.main()
