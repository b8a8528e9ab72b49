"""Fills the disk, or kills the tool, at each call with which a command writes. The arguments are the tool and the
library built from failing_disk.cpp."""
import fcntl
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

TOOL = Path(sys.argv.pop(1)).resolve()
FAILING_DISK = Path(sys.argv.pop(1)).resolve()
TEMPORARY = re.compile(r"\.migoi-\d+\.tmp$")
OLD = b"the previous contents"
GAME = """model Moth { initial state Flying { me.vel = vec3(1, 2, 0); } }
task main() { for (var i in 0..200) spawn Moth{}; wait 2 frames; }
"""


class Disk(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory(prefix="migoi-")
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name) / "work"
        self.lay_out({"game.migoi": GAME.encode(), "out": OLD})

    def lay_out(self, files):
        shutil.rmtree(self.folder, ignore_errors=True)
        for name, contents in files.items():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name).write_bytes(contents)

    def files(self):
        return {str(path.relative_to(self.folder)): path.read_bytes()
                for path in self.folder.rglob("*") if path.is_file()}

    def migoi(self, command, **faults):
        environment = {**os.environ, "LD_PRELOAD": str(FAILING_DISK), **faults,
                       "ASAN_OPTIONS": os.environ.get("ASAN_OPTIONS", "") + ":verify_asan_link_order=0"}
        return subprocess.run([TOOL, *command.split()], cwd=self.folder, env=environment, capture_output=True,
                              text=True, check=False)

    def succeed(self, command):
        """Gives its calls to the disk."""
        result = self.migoi(command)
        self.assertEqual(result.returncode, 0, result.stderr)
        return re.findall(r"^disk: (\w+)$", result.stderr, re.MULTILINE)

    def check(self, command, is_flushed=True, is_sound=lambda name, contents: False, can_follow_kill=True):
        """After any fault each file is the old one, the new one or else `is_sound`, and the command works again."""
        before = self.files()
        calls = self.succeed(command)
        after = self.files()
        self.assertNotEqual(after, before)
        self.assertIn("rename", calls)
        if is_flushed:
            self.assertNotRegex(" ".join(calls), "write rename")
        for number in range(1, len(calls) + 1):
            for fault in ("DISK_FULL_AT", "DISK_KILL_AT"):
                with self.subTest(fault=fault, number=number):
                    self.lay_out(before)
                    self.check_failure(self.migoi(command, **{fault: str(number)}), fault)
                    left = self.files()
                    for name in {*before, *left}:
                        if not TEMPORARY.search(name) and left.get(name) not in (before.get(name), after.get(name)):
                            self.assertTrue(is_sound(name, left.get(name)), f"{name} is damaged")
                    if fault == "DISK_FULL_AT" or can_follow_kill:
                        self.succeed(command)
                        self.assertEqual(self.files(), after)

    def check_failure(self, result, fault):
        if fault == "DISK_KILL_AT":
            self.assertEqual(result.returncode, -signal.SIGKILL)
            return
        self.assertEqual(result.returncode, 1, result.stderr)
        self.assertRegex(result.stderr, r"cannot write `.+`: No space left on device")
        self.assertEqual([name for name in self.files() if TEMPORARY.search(name)], [])

    def test_save(self):
        self.check("run game.migoi --save out")

    def test_a_write_removes_all_that_kills_have_left(self):
        self.lay_out({"game.migoi": GAME.encode(), **{f".migoi-{number}.tmp": OLD for number in (0, 1, 2, 9, 25)}})
        with (self.folder / ".migoi-2.tmp").open("ab") as draft_of_a_rival:
            fcntl.flock(draft_of_a_rival, fcntl.LOCK_EX)
            self.succeed("run game.migoi --save out")
        self.assertEqual(set(self.files()), {"game.migoi", "out", ".migoi-2.tmp"})

    def test_trace(self):
        self.check("run game.migoi --frames 3 --trace out")

    def test_a_run_that_cannot_start_keeps_the_old_trace(self):
        self.assertEqual(self.migoi("run game.migoi --load missing --trace out").returncode, 1)
        self.assertEqual(self.files()["out"], OLD)

    def test_a_recording_keeps_its_whole_frames(self):
        def replays(name, _):
            return self.migoi(f"run game.migoi --replay {name}").returncode == 0
        self.check("run game.migoi --record out", is_sound=replays)

    def test_package(self):
        self.check("build game.migoi --bytecode -o out")

    def test_types_for_tiled(self):
        self.lay_out({"game.migoi": GAME.encode(), "out.json": b"[]"})
        self.check("types game.migoi -o out.json")

    def test_picture(self):
        (self.folder / "out").rename(self.folder / "out.png")
        if "MIGOI_BUILD_PLAYER" in self.migoi("render game.migoi -o probe.png").stderr:
            self.skipTest("the tool has no player")
        self.check("render game.migoi --frames 1 -o out.png")

    def test_fmt(self):
        self.lay_out({"a.migoi": b"int  a ;\n", "b.shot": b"wait   1\n"})
        self.check("fmt .")

    def test_to_cpp(self):
        self.check("to-cpp game.migoi --model Moth", can_follow_kill=False)

    def test_new(self):
        self.check("new project", can_follow_kill=False)

    def test_generate_after_an_edit_beside_hand_written_code(self):
        self.succeed("to-cpp game.migoi --model Moth")
        self.succeed("generate game.migoi -o cpp")
        with (self.folder / "game.migoi").open("a") as script:
            script.write("int added;\n")
        self.check("generate game.migoi -o cpp", is_flushed=False, is_sound=lambda name, _: "migoi-files" in name)

    def test_links_and_permissions_stay(self):
        for command in ("run game.migoi --save", "run game.migoi --record", "run game.migoi --trace",
                        "build game.migoi --bytecode -o"):
            with self.subTest(command):
                self.lay_out({"game.migoi": GAME.encode(), "far/real": OLD})
                real, link = self.folder / "far/real", self.folder / "link"
                link.symlink_to("far/real")
                real.chmod(0o440)
                self.assertIn("cannot write `link`: it is read-only", self.migoi(command + " link").stderr)
                real.chmod(0o600)
                self.succeed(command + " link")
                self.assertNotEqual(real.read_bytes(), OLD)
                self.assertEqual(real.stat().st_mode & 0o777, 0o600)
                real.unlink()
                self.succeed(command + " link")
                self.assertTrue(link.is_symlink() and real.exists())

    def test_streams_may_go_to_a_device(self):
        self.succeed("run game.migoi --trace /dev/null")
        self.succeed("run game.migoi --record /dev/null")


if __name__ == "__main__":
    unittest.main()
