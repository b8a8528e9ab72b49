"""The `migoi` command under Wine, beside the one for Linux."""
import os
import re
import shutil
import signal
import socket
import subprocess
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from building import ENVIRONMENT, HERE, Platform
from debug_session import DebugSession, read_message, write_message
from games import Content
from running import PATIENCE, Process, expect, probe_on

GAME = """import "lib/größe.migoi";
task main() { int kept = 7; print("ready"); wait until size() > 1; print("kept {kept}"); }"""
TICKER = 'task main() { print("ready"); while (true) { print("tick %s"); wait 6 frames; } }'
# The second byte of 表 in Shift_JIS is that of a backslash.
PATTERN = """<?xml version="1.0" encoding="%s"?>
<bulletml><action label="top"><fire><bullet><name>%s</name></bullet></fire></action></bulletml>"""
ARMOURY = """import "migoi/pattern"; import "弾.xml" as shoot;
model Armoury { on Fired(fired) { print((fired.shot as Extras).text["name"]); } }
task main() { spawn Armoury{}; wait shoot(); }"""
WORDS = {"Shift_JIS": "表の弾", "EUC-JP": "表の弾", "GBK": "子弹", "EUC-KR": "총알", "Big5": "子彈", "KOI8-R": "пуля",
         "ISO-8859-15": "œil €", "windows-1250": "střela"}
# The project names the folder that holds the tool's headers, and the list of generated files has the project's hash.
WHERE_THE_HEADERS_ARE = re.compile(rb' HINTS ".*"|[0-9a-f]{16} CMakeLists.txt')


def on_linux(argument: str) -> str:
    """Wine shows the root folder as Z:."""
    return argument.replace("\\", "/").replace("Z:/", "/")


class WindowsTool:
    def __init__(self, platform: Platform, linux_tool: Path) -> None:
        self.platform = platform
        self.linux: list[str | Path] = [linux_tool]
        self.windows: list[str | Path] = ["wine", platform.folder / "migoi" / "bin" / "migoi.exe"]
        self.folder = platform.folder / "Überall & ゲーム"
        self.compilers = self.folder / "my compilers"
        self.environment = {"WINEPATH": f"Z:{self.compilers}", "CXX": "g++", "MIGOI_CACHE": f"Z:{self.folder}/cache",
                            "CMAKE_CXX_COMPILER_LAUNCHER": ""}
        self.last_arguments: list[str] = []

    def write(self, name: str, text: str, encoding: str = "utf-8") -> None:
        (path := self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode(encoding))

    def run(self, tool: list[str | Path], *arguments: str, **more: str) -> tuple[int, bytes, bytes]:
        environment = ENVIRONMENT | (self.environment if tool is self.windows else {}) | more
        result = subprocess.run([*tool, *arguments], cwd=self.folder, env=environment, capture_output=True,
                                stdin=subprocess.DEVNULL, timeout=PATIENCE)
        return result.returncode, result.stdout, result.stderr

    def expect_alike(self, status: int, *arguments: str) -> None:
        """To the byte, so line ends and encodings count."""
        found = self.run(self.windows, *arguments)
        wanted = self.run(self.linux, *(on_linux(word) for word in arguments if word != "--native"))
        expect(found == wanted and found[0] == status, f"{arguments}:\n  found  {found}\n  wanted {wanted}")

    def watch(self, *arguments: str) -> Process:
        return Process([*self.windows, "run", "--watch", *arguments], self.folder, self.environment)

    def check_all(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)
        shutil.copytree(HERE / "scenes", self.folder / "scenes")
        self.check_diagnostics()
        self.check_running()
        self.check_encodings()
        self.check_roots()
        self.check_replacing_files()
        self.check_generating()
        self.check_watching()
        self.check_debugging()
        self.check_attaching()
        with self.relayed_compiler():
            self.check_compiling()
            self.check_the_cache()
            self.check_building_over_a_loaded_module()

    def check_diagnostics(self) -> None:
        self.write("脚本/main.migoi", GAME.replace("\n", "\r\n"))
        self.write("脚本/lib/größe.migoi", "// Ünï\r\nint size() { return ohne; }\r\n")
        self.expect_alike(1, "check", "脚本\\main.migoi")
        self.write("脚本/lib/größe.migoi", "int size() { return 2; }\r\n")
        self.expect_alike(0, "check", "脚本", "scenes")
        self.expect_alike(1, "check", "nirgendwo ✓.migoi")
        self.expect_alike(2, "check", "--größe")

    def check_running(self) -> None:
        self.expect_alike(0, "run", "scenes", "--frames", "30", "--trace", "-", "--hash", "--save", "spär.save")
        self.expect_alike(0, "run", "scenes", "--frames", "30", "--load", "spär.save", "--hash")
        self.expect_alike(0, "run", "scenes\\rosette.xml", "--hash")
        self.write("fault.migoi", 'int down(int n) { return down(n) + 1; } void main() { print("é\\n✓"); down(0); }')
        self.expect_alike(3, "run", "fault.migoi")

    def check_encodings(self) -> None:
        self.write("文字/main.migoi", ARMOURY, "utf-16")
        for encoding, word in WORDS.items():
            self.write("文字/弾.xml", PATTERN % (encoding, word), encoding)
            expect((result := self.run(self.windows, "run", "文字"))[:2] == (0, f"{word}\n".encode()), result)
        self.write("文字/弾.xml", PATTERN % ("Shift_JIS", "\x81"), "latin-1")
        self.expect_alike(1, "check", "文字")

    def check_roots(self) -> None:
        self.write("外/far.migoi", "void far() {}")
        self.write("内/奥/near.migoi", "void near() {}")
        for status, path in ((0, r"奥\\near"), (1, r"..\\外\\far"), (1, "奥/../../外/far"), (1, r"Z:\\far"), (1, "nul")):
            self.write("内/main.migoi", f'import "{path}.migoi";')
            found = self.run(self.windows, "check", "内\\main.migoi")
            expect(found[0] == status and (status == 0 or b"main.migoi:1:8: error" in found[2]), (path, found))
        self.write("内/main.migoi", r'import "..\\外\\far.migoi";')
        self.expect_alike(1, "check", "内")
        self.expect_alike(0, "check", "内", "--root", "外")

    def check_replacing_files(self) -> None:
        def save(frames: int, name: str) -> tuple[int, bytes, bytes]:
            return self.run(self.windows, "run", "scenes", "--frames", str(frames), "--save", name)

        self.write("保存/.migoi-0.tmp", "What a killed process has left, which is longer than a save." * 9999)
        expect(save(2, "保存\\枠.save")[0] == save(1, "保存\\枠.save")[0] == 0, "saving has failed")
        self.run(self.linux, "run", "scenes", "--frames", "1", "--save", "linux.save")
        wanted = {"枠.save": (self.folder / "linux.save").read_bytes()}
        (self.folder / "保存/枠.save").chmod(0o444)
        for name, reason in (("保存/枠.save", b"it is read-only"), ("保存", b"it is a folder")):
            expect((result := save(3, name))[0] == 1 and reason in result[2], result)
        found = {file.name: file.read_bytes() for file in (self.folder / "保存").iterdir()}
        expect(found == wanted, f"the last save is not all that is left: {list(found)}")

    def check_generating(self) -> None:
        def generated(tool: list[str | Path], source: str) -> dict[Path, bytes]:
            shutil.rmtree(output := self.folder / "出力", ignore_errors=True)
            for _ in range(2):
                expect((result := self.run(tool, "generate", source, "-o", output.name))[0] == 0, result)
            expect((result := self.run(tool, "build", "--bytecode", source, "-o", "出力/all.mgpack"))[0] == 0, result)
            return {file.relative_to(output): WHERE_THE_HEADERS_ARE.sub(b"", file.read_bytes())
                    for file in output.rglob("*") if file.is_file()}

        for source in ("scenes", "脚本"):
            found, wanted = generated(self.windows, source), generated(self.linux, source)
            differing = [name for name in found.keys() | wanted.keys() if found.get(name) != wanted.get(name)]
            expect(len(wanted) > 3 and not differing, f"Windows generates other files from {source}: {differing}")

    def check_watching(self) -> None:
        self.write("脚本/lib/größe.migoi", "int size() { return 1; }")
        with self.watch("脚本\\main.migoi") as tool:
            tool.lines_before("ready")
            # Each edit keeps the size, and may come within the same second.
            self.write("脚本/lib/größe.migoi", "int size() { return x; }")
            tool.lines_before("migoi: not reloaded")
            self.write("脚本/lib/größe.migoi", "int size() { return 2; }")
            tool.lines_before("kept 7")
            expect(tool.child.wait() == 0, "run --watch has failed")

        self.write("ticker.migoi", TICKER % "a")
        with self.watch("ticker.migoi", "--hash", "--save", "interrupted.save") as tool:
            tool.lines_before("tick a")
            tool.child.send_signal(signal.SIGINT)
            tool.lines_before("hash: ")
            expect(tool.child.wait() == 0, "Ctrl-C does not end the run in order")
        self.expect_alike(0, "inspect", "interrupted.save")

    def check_debugging(self) -> None:
        self.write("脚本/lib/größe.migoi", "int size() {\r\n    int two = 2;\r\n    return two;\r\n}\r\n")
        source = {"path": f"Z:{self.folder}/脚本/lib/größe.migoi".replace("/", "\\")}
        with DebugSession(self.windows, self.folder) as session:
            session.send("launch", program="脚本")
            session.take("event", "initialized")
            session.ask("setBreakpoints", source=source, breakpoints=[{"line": 3}])
            session.ask("configurationDone")
            thread = session.take("event", "stopped")["threadId"]
            top = session.ask("stackTrace", threadId=thread)["stackFrames"][0]
            expect((top["source"]["path"], top["line"]) == (source["path"], 3), top)
            value = session.ask("evaluate", expression="two * 21", frameId=top["id"])
            expect(value["result"] == "42", value)
            session.ask("continue", threadId=thread)
            expect(session.take("event", "exited") == {"exitCode": 0}, "the debugged run has failed")

    def check_attaching(self) -> None:
        """To a stand-in for a game, which answers one request and hangs up."""
        with socket.create_server(("127.0.0.1", 0)) as game, DebugSession(self.windows, self.folder) as session:
            game.settimeout(PATIENCE)
            session.send("attach", port=game.getsockname()[1])
            with game.accept()[0] as connection, connection.makefile("rwb") as stream:
                for command in ("initialize", "attach"):
                    expect((request := read_message(stream))["command"] == command, request)
                    write_message(stream, {"seq": request["seq"], "type": "response", "request_seq": request["seq"],
                                           "command": command, "success": True})
            session.take("command", "attach")
            session.take("event", "terminated")

    def answer(self, request: Path) -> None:
        self.last_arguments = request.read_text(encoding="utf-8").split("\0")[:-1]
        request.unlink()
        # As a launcher, the relay is given the compiler's name first.
        arguments = [on_linux(argument) for argument in self.last_arguments if argument != "g++"]
        for listing in (Path(argument[1:]) for argument in arguments if argument.startswith("@")):
            listing.write_bytes(listing.read_bytes().replace(b"Z:/", b"/"))
        status, output, errors = self.run(["x86_64-w64-mingw32-g++-posix"], *arguments)
        (draft := request.with_suffix(".draft")).write_bytes(b"%d\n%s\0%s\0" % (status, output, errors))
        draft.rename(request.with_suffix(".answer"))

    @contextmanager
    def relayed_compiler(self) -> Iterator[None]:
        """See game/relay.cpp."""
        def serve() -> None:
            while not finished.wait(0.02):
                for request in self.compilers.glob("*.request"):
                    self.answer(request)

        self.compilers.mkdir()
        shutil.copy(self.platform.program("relay"), self.compilers / "g++.exe")
        finished = threading.Event()
        server = threading.Thread(target=serve)
        server.start()
        try:
            yield
        finally:
            finished.set()
            server.join()

    def check_compiling(self) -> None:
        self.expect_alike(0, "run", "脚本", "--hash", "--native")
        piecewise = self.run(self.windows, "run", "脚本", "--native", "--config", "debug",
                             CMAKE_CXX_COMPILER_LAUNCHER="g++")
        expect(piecewise[:2] == (0, b"ready\nkept 7\n") and any(self.folder.glob("cache/*/object.o")), piecewise)

        awkward = ["--unknown", '-DA="b\\"', "-DC=%PATH%^&|d\\", "-DE=*'é'\\\\"]
        status, _, errors = self.run(self.windows, "run", "脚本", "--native", CXX=" ".join(["g++", *awkward]))
        expect(status == 1 and self.last_arguments[:len(awkward)] == awkward, f"{errors!r} {self.last_arguments}")

        self.write("my compilers/script.bat", "echo through a shell > shell.txt")
        for compiler, reason in (("script.bat", b"it is not an .exe file"), ("absent", b"No such file")):
            status, _, errors = self.run(self.windows, "run", "脚本", "--native", CXX=compiler)
            expect(status == 1 and reason in errors and not (self.folder / "shell.txt").exists(), errors)

        with self.watch("ticker.migoi", "--native") as tool:
            tool.lines_before("tick a")
            self.write("ticker.migoi", TICKER % "b")
            tool.lines_before("migoi: swapped new native code in")
            tool.lines_before("tick b")

    def check_the_cache(self) -> None:
        """A library that is cut short is built again, and one that is used counts as new."""
        def run_natively() -> None:
            found = self.run(self.windows, "run", "脚本", "--native", MIGOI_CACHE="倉庫")
            expect(found == (0, b"ready\nkept 7\n", b""), found)

        run_natively()
        library, = self.folder.glob("倉庫/*/library.dll")
        os.truncate(library, 2000)
        run_natively()
        os.utime(library.parent, (0, 0))
        self.last_arguments = []
        run_natively()
        expect("-o" not in self.last_arguments, "the cached module was built again")
        expect(library.parent.stat().st_mtime > 0, "an entry that is in use will be dropped")

    def check_building_over_a_loaded_module(self) -> None:
        with probe_on(self.platform, self.folder) as probe:
            for word in "ab":
                self.write("ticker.migoi", TICKER % word)
                expect((result := self.run(self.windows, "build", "ticker.migoi", "-o", "ticker.dll"))[0] == 0, result)
                probe.ask("new", Content.scenes)  # Lets go of the old DLL.
                lines = probe.ask("new", "ticker.dll") + probe.ask("main") + probe.ask("step", 1)
                expect(f"print: tick {word}" in lines, lines)
