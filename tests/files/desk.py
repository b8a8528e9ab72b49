"""A temporary folder for each test, and the `migoi` command in it."""
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

MIGOI = Path(os.environ["MIGOI"]).resolve()
PATIENCE = 900


class Desk(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        scratch = tempfile.TemporaryDirectory(prefix="migoi-")
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name).resolve()
        self.environment = {**os.environ, "MIGOI_CACHE": str(self.folder / "cache")}
        self.environment.pop("CMAKE_CXX_COMPILER_LAUNCHER", None)

    def write(self, files, below=""):
        """Text is saved as UTF-8, and bytes as they are."""
        for name, content in files.items():
            path = self.folder / below / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content.encode() if isinstance(content, str) else content)

    def read(self, name):
        return (self.folder / name).read_bytes()

    def start(self, *command):
        process = subprocess.Popen([str(word) for word in command], cwd=self.folder, env=self.environment,
                                   stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        self.addCleanup(process.kill)
        return process

    def finish(self, process, status=0):
        """Gives the output and the errors."""
        output, errors = (part.decode(errors="surrogateescape") for part in process.communicate(timeout=PATIENCE))
        self.assertEqual(process.returncode, status, f"{process.args}\n{output!r}\n{errors!r}")
        return output, errors

    def output(self, *arguments):
        """What the tool prints, which must succeed and report nothing."""
        output, errors = self.finish(self.start(MIGOI, *arguments))
        self.assertEqual(errors, "")
        return output

    def refusal(self, *arguments):
        output, errors = self.finish(self.start(MIGOI, *arguments), status=1)
        self.assertEqual(output, "")
        return errors
