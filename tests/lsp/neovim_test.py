"""Headless Neovim, with the plug-in from editors/neovim, works on a copy of the example game."""
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from client import ROOT


class Neovim(unittest.TestCase):
    def test_a_session_in_the_example_game(self):
        tool = Path(os.environ["MIGOI"])
        original = ROOT / "examples/nightjar/game"
        with tempfile.TemporaryDirectory() as scratch:
            game = Path(shutil.copytree(original.parent, Path(scratch) / "night jar")) / "game"
            homes = {f"XDG_{kind}_HOME": f"{scratch}/{kind}" for kind in ("CACHE", "CONFIG", "DATA", "STATE")}
            session = subprocess.run(
                ["nvim", "--headless", "--clean", "-n", "--cmd", "lua vim.opt.runtimepath:append(vim.env.PLUG_IN)",
                 "-c", "lua dofile(vim.env.SESSION)"],
                cwd=game.parent, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=200,
                env={**os.environ, **homes, "PATH": f"{tool.parent}{os.pathsep}{os.environ['PATH']}",
                     "PLUG_IN": str(ROOT / "editors/neovim"), "SESSION": str(Path(__file__).with_name("session.lua"))})
            self.assertEqual(session.returncode, 0, session.stderr)
            changed = {path.name for path in original.iterdir()
                       if path.is_file() and path.read_bytes() != (game / path.name).read_bytes()}
            self.assertLessEqual({"bolts.migoi", "rifle.shot", "warden.shot"}, changed)
            self.assertIn("fire Slug, aim", (game / "rifle.shot").read_text(encoding="utf-8"))
            subprocess.run([tool, "check", game], check=True)


if __name__ == "__main__":
    unittest.main()
