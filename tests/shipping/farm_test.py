"""Builds through ccache and through a distccd on loopback, and reads errors as a build robot would."""
import json
import os
import shutil
import socket
import subprocess
import time
import unittest
from pathlib import Path
from typing import Any

from workshop import COMPILER, TOOL, Workshop

UNITS = 7


class Farm(Workshop):
    def ccache_count(self, *names: str) -> int:
        counts = dict(line.split("\t") for line in self.run_command("ccache", "--print-stats").splitlines())
        return sum(int(counts[name]) for name in names)

    def test_ccache_serves_another_checkout(self) -> None:
        self.environment = {name: value for name, value in self.environment.items() if not name.startswith("CCACHE_")}
        self.environment.update(CCACHE_DIR=str(self.folder / "ccache"), CCACHE_BASEDIR=str(self.folder))
        self.install()
        for checkout in (shutil.copytree(self.game, self.folder / "second"), self.game):
            self.game = checkout
            self.configure_game("SOURCES scripts STATIC", "-DCMAKE_CXX_COMPILER_LAUNCHER=ccache")
            self.assertEqual(len(self.build("--target", "game_scripts")), UNITS)
        self.assertEqual(self.ccache_count("cache_miss"), UNITS)
        self.assertEqual(self.ccache_count("direct_cache_hit", "preprocessed_cache_hit"), UNITS)

    def start_distccd(self) -> Path:
        """Gives its log. It runs only the one compiler, and only for this machine."""
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            port = probe.getsockname()[1]
        # Started by root, the daemon becomes another user.
        self.folder.chmod(0o755)
        allowed = self.folder / "compilers"
        allowed.write_text(f"{COMPILER}\n", encoding="utf-8")
        allowed.chmod(0o644)
        log = self.folder / "distccd.log"
        with log.open("w", encoding="utf-8") as output:
            daemon = subprocess.Popen(["distccd", "--daemon", "--no-detach", "--listen", "127.0.0.1", "--allow",
                                       "127.0.0.1/32", "--port", str(port), "--jobs", "2", "--log-stderr",
                                       "--log-level", "info"], stderr=output, stdin=subprocess.DEVNULL,
                                      env={**os.environ, "DISTCC_CMDLIST": str(allowed)}, start_new_session=True)
        self.addCleanup(daemon.wait)
        self.addCleanup(os.killpg, daemon.pid, 15)
        deadline = time.monotonic() + 60
        while "listening on" not in log.read_text(encoding="utf-8"):
            self.assertTrue(daemon.poll() is None and time.monotonic() < deadline, log.read_text(encoding="utf-8"))
            time.sleep(0.05)
        (self.folder / "distcc").mkdir()
        self.environment.update(DISTCC_HOSTS=f"127.0.0.1:{port}/2", DISTCC_FALLBACK="0",
                                DISTCC_DIR=str(self.folder / "distcc"))
        return log

    def expect_remote_jobs(self, log: Path, count: int) -> None:
        """The daemon logs a job after it has answered."""
        deadline = time.monotonic() + 30
        while log.read_text(encoding="utf-8").count("COMPILE_OK") < count and time.monotonic() < deadline:
            time.sleep(0.05)
        self.assertEqual(log.read_text(encoding="utf-8").count("COMPILE_OK"), count)

    def test_distcc_compiles_every_source(self) -> None:
        log = self.start_distccd()
        self.install()
        self.configure_game("SOURCES scripts STATIC CONFIG debug", "-DCMAKE_CXX_COMPILER_LAUNCHER=distcc")
        self.build()
        self.expect_remote_jobs(log, UNITS + 1)
        self.expect_game("build/game")
        self.environment["CMAKE_CXX_COMPILER_LAUNCHER"] = "distcc"
        self.run_command(TOOL, "build", "scripts", "-o", "scripts.so", "--config", "debug", "-j", "2")
        self.expect_remote_jobs(log, 2 * UNITS + 1)
        self.expect_game("build/game", "./scripts.so")

    def report(self, *arguments: str, status: int) -> Any:
        done = self.attempt(TOOL, *arguments, "--format", "json", status=status)
        self.assertEqual(done.stderr, "")
        return json.loads(done.stdout)

    def test_check_reports_as_json(self) -> None:
        self.assertEqual(self.report("check", "scripts", status=0),
                         {"version": 1, "errors": 0, "warnings": 0, "diagnostics": []})
        self.write("scripts/ui/menu.migoi", 'string title() { int count; return "é" + cuont; }\nint halve;')
        (self.game / "bytes.migoi").write_bytes(b'import "\xff\\t.migoi";')
        report = self.report("check", "scripts", "scripts", "nowhere", "bytes.migoi", status=1)
        self.assertEqual(report["errors"], len(report["diagnostics"]))
        misspelt, duplicate, missing, garbled, *_ = report["diagnostics"]
        place = {"file": "scripts/ui/menu.migoi", "line": 1, "column": 42, "end_line": 1, "end_column": 47}
        self.assertEqual(misspelt, {"severity": "error", "code": "unknown_name", "message": misspelt["message"],
                                    **place, "help": "did you mean `count`?", "notes": [],
                                    "fix": {"replacement": "count", **place}})
        self.assertEqual([(note["file"], note["line"]) for note in duplicate["notes"]], [("scripts/actor.migoi", 6)])
        self.assertEqual((missing["code"], "file" in missing), ("bad_input", False))
        self.assertEqual(garbled["file"], "bytes.migoi")
        self.attempt(TOOL, "check", "scripts", "--format", "xml", status=2)

    def test_verify_reports_at_script_lines(self) -> None:
        fault, = self.report("verify", "scripts", "--config", "debug", status=3)["diagnostics"]
        self.assertEqual((fault["code"], fault["file"], fault["line"]), ("fault", "scripts/main.migoi", 11))
        self.assertEqual(self.report("verify", "scripts/ui", status=1)["diagnostics"][0]["code"], "bad_input")

        # A compiler that gets a number wrong.
        self.write("faulty", f"#!/bin/sh\nfind '{self.folder}/cache' -name '*pp' -exec sed -i s/12345/54321/ {{}} + "
                             f'2>/dev/null\nexec {COMPILER} "$@"\n')
        (self.game / "faulty").chmod(0o755)
        self.environment["CXX"] = str(self.game / "faulty")
        for old, new, places in [
            ("amount: 11", "amount: 12345", [("actor", 9), ("actor", 12), ("guard", 14)]),
            ("    Guard guard", "    int kept = 12345; wait; print(kept); Guard guard", [("main", 6)]),
            ("    int kept = 12345", "    me.pos.x = 12345; int kept", [("main", 6)]),
        ]:
            self.edit("scripts/main.migoi", old, new)
            difference, = self.report("verify", "scripts", "--config", "debug", status=4)["diagnostics"]
            self.assertEqual((difference["code"], difference["line"]), ("back_ends_differ", places[0][1]))
            self.assertEqual([(Path(note["file"]).stem, note["line"]) for note in difference["notes"]], places)


if __name__ == "__main__":
    unittest.main()
