"""What a game must do alike on every platform."""
import re
import shutil
from dataclasses import dataclass
from pathlib import Path

from building import HERE, ROOT, WORK, Platform, build, run
from running import Process, expect, expect_same, probe_on

SAVED_FRAME, FRAMES_AFTER = 120, 60
SCRIPT_FRAMES = 40
KIB = 1024
BEACON = 'task main() { int turns; while (true) { turns += 1; print("%s {turns}"); wait; } }\n'


@dataclass(frozen=True)
class Content:
    """Packages and generated C++, which are made once and serve every platform."""

    tool: Path
    folder = WORK / "content"
    scenes = folder / "scenes.mgpack"

    def make(self) -> None:
        shutil.rmtree(self.folder / "scripts", ignore_errors=True)
        run(self.tool, "build", "--bytecode", HERE / "scenes", "-o", self.scenes)
        run(self.tool, "generate", HERE / "scenes", "-o", self.folder / "scenes")
        self.write_beacon("old")
        for script in (ROOT / "tests" / "scripts").glob("*/*.migoi"):
            # The probe binds none of their externs, and passing a limit takes an emulator minutes.
            needs_more = re.search(r'\bextern\b|--root|"migoi/', script.read_text(encoding="utf-8"))
            if not needs_more and script.parent.name != "limits" and "runaway" not in script.name:
                run(self.tool, "build", "--bytecode", script, "-o", self.folder / "scripts" / f"{script.stem}.mgpack")

    def write_beacon(self, word: str) -> Path:
        script, package = self.folder / "beacon.migoi", self.folder / f"{word}.mgpack"
        script.write_text(BEACON % word, encoding="utf-8")
        run(self.tool, "generate", script, "-o", self.folder / "beacon")
        run(self.tool, "build", "--bytecode", script, "-o", package)
        return package

    @property
    def modules(self) -> list[Path]:
        return [self.folder / "scenes", self.folder / "beacon"]

    def back_ends(self, platform: Platform) -> dict[str, Path]:
        return {"interpreted": self.scenes, "native": platform.module("scenes")}


def save_of(platform: Platform, back_end: str) -> Path:
    return WORK / "saves" / f"{platform.name} {back_end} ✓セーブ.save"


def play_scenes(probe: Process, content: Content, platform: Platform, back_end: str) -> list[str]:
    probe.ask("new", content.back_ends(platform)[back_end])
    expect(set(probe.ask("backend")) == {back_end}, f"not every routine is {back_end}")
    save = save_of(platform, back_end)
    probe.ask("save", save)  # So that the next one replaces a file.
    hashes = probe.ask("main") + probe.ask("step", SAVED_FRAME) + probe.ask("save", save)
    expect(save.exists(), f"there is no {save}")
    hashes += probe.ask("step", FRAMES_AFTER)
    expect(len({line.split()[-1] for line in hashes}) == len(hashes) == SAVED_FRAME + FRAMES_AFTER,
           f"the scenes do not simply run: {hashes}")
    return hashes


def play_scripts(probe: Process, content: Content) -> list[str]:
    """The output, faults and hashes of the script tests."""
    lines = []
    for package in sorted((content.folder / "scripts").iterdir()):
        answers = probe.ask("new", package) + probe.ask("main") + probe.ask("step", SCRIPT_FRAMES)
        lines += [f"{package.stem}: {line}" for line in answers]
    return lines


def check_saves(content: Content, platform: Platform, writers: list[Platform], hashes: list[str]) -> None:
    with probe_on(platform, WORK) as probe:
        for back_end, program in content.back_ends(platform).items():
            for save in (save_of(writer, kind) for writer in writers for kind in content.back_ends(writer)):
                probe.ask("new", program)
                expect(len(report := probe.ask("load", save)) == 1, f"{save.name} does not load whole: {report}")
                expect_same(f"{back_end} code on {platform.name}, from {save.name}", probe.ask("step", FRAMES_AFTER),
                            hashes[SAVED_FRAME:])


def check_replacing_a_module(probe: Process, content: Content, platform: Platform) -> None:
    def next_print() -> str:
        expect(set(probe.ask("backend")) == {"native"}, "the module is not running")
        return probe.ask("step", 1)[0]

    built = platform.module("beacon")
    installed = platform.folder / "Spiel für ゲーム" / built.name
    installed.parent.mkdir(exist_ok=True)
    shutil.copyfile(built, installed)
    probe.ask("new", installed)
    probe.ask("main")
    expect(next_print() == "print: old 1", "the first module does not run")
    try:
        content.write_beacon("new")
        build(platform.folder / "game", "all")
    finally:
        old_package = content.write_beacon("old")
    if platform.is_windows:
        expect(probe.attempt("overwrite", built, installed), "a loaded DLL is not locked, so this proves nothing")
    probe.ask("swap", old_package)
    expect(probe.ask("step", 1)[0] == "print: old 2", "the game does not go on without the module")
    probe.ask("overwrite", built, installed)
    probe.ask("reload", installed)
    expect(next_print() == "print: new 3", "the game does not go on in the new module")

    (damaged := installed.with_stem("damaged")).write_text("This is no library.", encoding="utf-8")
    for bad in (damaged, installed.with_stem("missing")):
        expect(f"cannot load the module: {bad}" in (answer := "".join(probe.attempt("reload", bad))), answer)
    expect(next_print() == "print: new 4", "a failed reload has changed the game")


def check_stacks(probe: Process, content: Content, platform: Platform) -> None:
    """Wine gives no stack less than the 1 MiB that Windows does by default."""
    size = 1024 * KIB if platform.is_windows else 128 * KIB
    stacks = [("thread", size, 0), ("fiber", size, 0), ("fiber", 96 * KIB, 80 * KIB)]
    for program in content.back_ends(platform).values():
        for kind, size, declared in stacks:
            probe.ask("new", program, declared)
            for way in ("calls", "overrides", "events", "the_game", "branches", "values"):
                place = f"{program.name} through {way} on a {kind} of {size} bytes"
                faults = probe.ask(kind, size, f"through_{way}", 5000)
                expect(faults and re.search("nested (too deeply|more than)", faults[0]), f"{place}: {faults}")
                expect_same(place, probe.ask(kind, size, f"through_{way}", 4), [])


def check_crash_reports(content: Content, platform: Platform) -> None:
    for program in content.back_ends(platform).values():
        with probe_on(platform, WORK) as probe:
            probe.ask("new", program)
            print("crash", file=probe.child.stdin, flush=True)
            report = probe.lines_before("    in through_the_game (")
            expect("migoi: crash in frame 0, in the bound function `call_back`" in report, report)
            expect(probe.child.wait() != 0, "the game has outlived its crash")
