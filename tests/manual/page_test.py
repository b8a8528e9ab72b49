"""Follows one page of the manual as a reader would, in a scratch folder."""
import argparse
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from pages import ROOT, steps_of

HERE = Path(__file__).resolve().parent
SLOT = re.compile(r"^.*The sample goes here.*\n", re.M)


class Mismatch(Exception):
    pass


def matches(shown, real):
    """A `…` stands for any text within a line, and on a line of its own for any lines."""
    pattern = "".join(r"(?:.*\n)*?" if line.strip() == "…" else ".*".join(map(re.escape, line.split("…"))) + "\n"
                      for line in map(str.rstrip, shown.splitlines()))
    return re.fullmatch(pattern, "".join(line.rstrip() + "\n" for line in real.rstrip().splitlines())) is not None


def expect_text(shown, real):
    if not matches(shown, real):
        raise Mismatch(f"the page shows\n{shown}\nbut the real text is\n{real[:8000]}")


def significant_lines(text):
    return "".join(line.strip() + "\n" for line in text.splitlines() if line.strip())


def in_batch_mode(command, shown):
    """Gives gdb the lines that the reader types. Of its answers, the page need only show some."""
    typed = re.findall(r"^\(gdb\) (.*)$", shown, re.M)
    options = shlex.join(word for line in typed for word in ("-ex", line))
    answers = re.sub(r"(^\(gdb\) .*\n)+", "…\n", shown, flags=re.M)
    return command.replace("gdb", f"gdb -nx -batch -iex 'set debuginfod enabled off' {options}", 1), answers


def environment_for(options, home):
    cache = dict(re.findall(r"^(\w+):\w+=(.*)$", (options.build / "CMakeCache.txt").read_text(encoding="utf-8"), re.M))
    foreign = re.compile(r"CCACHE_|DISTCC_|XDG_|DBUS_|CMAKE_CXX_COMPILER_LAUNCHER|(WAYLAND_)?DISPLAY")
    return {
        "MIGOI_CACHE": str(options.build / "tests/cache"),
        **{name: value for name, value in os.environ.items() if not foreign.match(name)},
        "PATH": os.pathsep.join([*map(str, options.path), os.environ["PATH"]]),
        "HOME": str(home), "SOURCE": str(ROOT), "BUILD": str(options.build),
        "CXX": cache["CMAKE_CXX_COMPILER"], "CMAKE_GENERATOR": "Ninja", "CMAKE_BUILD_PARALLEL_LEVEL": "2",
        "CXXFLAGS": " ".join(flag for flag in cache["CMAKE_CXX_FLAGS_RELEASE"].split() if "sanitize" in flag),
        "SDL_VIDEODRIVER": "dummy", "PYTHONDONTWRITEBYTECODE": "1",
        "DISTCC_HOSTS": "localhost",  # To distcc this name means: compile here, with no server.
    }


class Session:
    def __init__(self, options, scratch):
        self.folder = scratch / "work"
        self.environment = environment_for(options, scratch)
        self.unread = {}
        self.compiled = {}
        shutil.copytree(ROOT / "examples", self.folder / "examples")
        shutil.copytree(ROOT / "share", self.folder / "share")
        if (fixtures := HERE / "pages" / options.page.stem).is_dir():
            shutil.copytree(fixtures, self.folder, dirs_exist_ok=True)
        self.helpers = [path for path in (HERE / "steps.sh", fixtures / "steps.sh") if path.exists()]

    def shell(self, script, status=0):
        """Stops at the first line that fails, which `set -e` alone does not do for `a && b` or `! a`."""
        lines = [f"source {shlex.quote(str(path))}" for path in self.helpers] + script.replace("\\\n", "").splitlines()
        checked = "".join(f"{line}\nstatus=$?; ((status == 0)) || exit $status\n" for line in lines)
        done = subprocess.run(["bash", "-e", "-o", "pipefail", "-c", checked], cwd=self.folder, env=self.environment,
                              stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                              encoding="utf-8", errors="replace", check=False)
        if done.returncode != status:
            raise Mismatch(f"{script}\nended with status {done.returncode}, not {status}, after\n{done.stdout[-8000:]}")
        for slot in re.findall(r"\bsample (\w+)", script):
            self.compiled.pop(slot, None)
        return done.stdout

    def run(self, step):
        self.shell(step.argument)

    def exit(self, step):
        if step.language != "console":
            self.shell(step.text, int(step.argument))
            return
        before, *commands = re.split(r"^\$ ", step.text, flags=re.M)
        if before or not commands:
            raise Mismatch("a console block begins with `$ `")
        for number, text in enumerate(commands, 1):
            command, _, shown = text.partition("\n")
            if command.startswith("gdb "):
                command, shown = in_batch_mode(command, shown)
            expect_text(shown, self.shell(command, int(step.argument) if number == len(commands) else 0))

    def output(self, step):
        real = self.shell(step.argument)
        if step.language != "json":
            expect_text(step.text, real)
        elif json.loads(step.text) != json.loads(real):
            raise Mismatch(f"the real JSON is\n{real}")

    def excerpt(self, step):
        path = self.folder / step.argument if (self.folder / step.argument).exists() else ROOT / step.argument
        expect_text(f"…\n{significant_lines(step.text)}…\n", significant_lines(path.read_text(encoding="utf-8")))

    def file(self, step):
        path = self.folder / step.argument
        was_unread = self.is_unread(path)
        around = path.read_text(encoding="utf-8") if path.exists() else ""
        text, slots = SLOT.subn(lambda _: step.text, around, count=1)
        if was_unread and not slots:
            raise Mismatch(f"it replaces the block at {self.unread[path]}, which nothing has read")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text if slots else step.text, encoding="utf-8")
        os.utime(path, (0, path.stat().st_mtime))
        self.unread[path] = step.place

    def is_unread(self, path):
        return path in self.unread and path.stat().st_atime == 0 and self.notices_reads()

    def notices_reads(self):
        probe = self.folder.parent / "probe"
        probe.write_bytes(b"probe")
        os.utime(probe, (0, probe.stat().st_mtime))
        probe.read_bytes()
        return probe.stat().st_atime != 0

    def patch(self, step):
        """Each hunk begins `@@ PATH @@`, and is applied to a copy of Migoi's sources in `tree`."""
        tree = self.folder / "tree"
        if not tree.exists():
            for part in ("include", "src", "tools"):
                shutil.copytree(ROOT / part, tree / part)
        before, *hunks = re.split(r"^@@ (\S+) @@\n", step.text, flags=re.M)
        if before:
            raise Mismatch("a diff begins with `@@ PATH @@`")
        for name, hunk in zip(hunks[::2], hunks[1::2]):
            old, new = ("".join(line[1:] + "\n" for line in hunk.splitlines() if not line.startswith(sign))
                        for sign in "+-")
            text = (tree / name).read_text(encoding="utf-8") if old else ""
            if text.count(old) != 1:
                raise Mismatch(f"{name} does not hold these lines exactly once:\n{old}")
            (tree / name).parent.mkdir(exist_ok=True)
            (tree / name).write_text(text.replace(old, new), encoding="utf-8")

    def take(self, step):
        if step.kind == "compiled":
            self.compiled[step.argument] = step.place
        elif step.kind not in ("dev", "untested"):  # references_test.py has these.
            getattr(self, step.kind)(step)

    def unused_blocks(self):
        return [*self.compiled.values(), *(place for path, place in self.unread.items() if self.is_unread(path))]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("page", type=lambda path: Path(path).resolve())
    parser.add_argument("--build", type=lambda path: Path(path).resolve(), required=True, help="Migoi's build folder")
    parser.add_argument("--path", type=Path, action="append", default=[], help="where migoi and manual_samples are")
    parser.add_argument("--slow", action="store_true", help="take the slow steps too")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="migoi-") as scratch:
        session = Session(options, Path(scratch).resolve())
        for step in steps_of(options.page):
            try:
                if options.slow or not step.is_slow:
                    session.take(step)
            except Mismatch as mismatch:
                sys.exit(f"{step.place}: {mismatch}")
        if unused := session.unused_blocks():
            sys.exit("\n".join(f"{place}: no later command uses this block" for place in unused))


if __name__ == "__main__":
    main()
