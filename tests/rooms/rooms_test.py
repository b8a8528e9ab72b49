"""Holds the direction of includes. docs/architecture.md says what each room is for."""
import graphlib
import re
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
INCLUDE = re.compile(r'^\s*#\s*include\s*[<"]([^>"]+)[>"]', re.MULTILINE)

API = "include/migoi"
DETAIL = "include/migoi/detail"
CORE = "src/core"
RUNTIME = "src/runtime"
COMPILER = "src/compiler"


def below(folder, names):
    return [f"{folder}/{name}" for name in names.split()]


# What needs nothing of the runtime or the compiler, and so may serve those who otherwise keep to the public API.
TEXT_AND_PATHS = [*below(CORE, "paths.hpp roots.hpp characters.hpp encoding.hpp markup.hpp out_of_memory.hpp"),
                  f"{CORE}/file_size.hpp", f"{DETAIL}/text.hpp"]

# Each folder, and the folders or single headers that it may include, besides itself and the public headers.
ROOMS = {
    CORE: [DETAIL],
    RUNTIME: [DETAIL, CORE],
    f"{RUNTIME}/live": [DETAIL, CORE, RUNTIME],
    f"{RUNTIME}/embed": [DETAIL, CORE, RUNTIME, f"{RUNTIME}/live"],
    f"{RUNTIME}/replay": [CORE, RUNTIME, *below(RUNTIME, "live embed")],
    f"{RUNTIME}/profile": [DETAIL, CORE, RUNTIME, f"{RUNTIME}/embed"],
    "src/vm": [DETAIL, CORE, RUNTIME, *below(RUNTIME, "live embed")],

    f"{COMPILER}/common": [CORE],
    f"{COMPILER}/syntax": [DETAIL, CORE, f"{COMPILER}/common"],
    f"{COMPILER}/pattern": [DETAIL, f"{COMPILER}/syntax"],
    f"{COMPILER}/shot": [DETAIL, CORE, *below(COMPILER, "common syntax pattern")],
    f"{COMPILER}/bulletml": [CORE, *below(COMPILER, "syntax pattern")],
    f"{COMPILER}/format": below(COMPILER, "syntax shot"),
    f"{COMPILER}/ir": [DETAIL, CORE, *below(COMPILER, "common syntax")],
    f"{COMPILER}/check": [DETAIL, CORE, *below(COMPILER, "common syntax ir script_libraries.hpp")],
    f"{COMPILER}/select": [CORE, *below(COMPILER, "syntax check")],
    f"{COMPILER}/bytecode": [CORE, f"{COMPILER}/ir"],
    f"{COMPILER}/cpp": [DETAIL, CORE, *below(COMPILER, "common syntax ir")],
    COMPILER: [CORE, *below(COMPILER, "common syntax pattern shot bulletml ir check bytecode cpp")],
    f"{COMPILER}/editor": [DETAIL, CORE, COMPILER,
                           *below(COMPILER, "common syntax pattern shot bulletml ir check cpp")],

    "src/driver": [DETAIL, CORE, RUNTIME, *below(RUNTIME, "live embed replay"), "src/vm", COMPILER,
                   *below(COMPILER, "common syntax ir cpp")],
    "src/driver/protocol": [DETAIL, CORE],
    "src/debugger": [CORE, RUNTIME, f"{RUNTIME}/embed", "src/vm", COMPILER, f"{COMPILER}/ir", "src/driver",
                     "src/driver/protocol"],

    "src/tiled": [*TEXT_AND_PATHS, f"{DETAIL}/trigonometry.hpp"],
    "src/player/headless": TEXT_AND_PATHS,
    "src/player/draw": [*TEXT_AND_PATHS, "src/player/headless"],
    "src/player/export": ["src/player/draw"],
    "src/player/window": below("src/player", "headless draw"),
    "src/player/workshop": [*TEXT_AND_PATHS, *below("src/player", "draw window")],
    "src/player": [*TEXT_AND_PATHS, *below("src/player", "draw window")],

    "tools/lsp": [DETAIL, CORE, COMPILER, *below(COMPILER, "common syntax shot format editor"), "src/driver",
                  "src/driver/protocol"],
}

# What a shipped game links. It builds with nothing but a C++ compiler.
WITHOUT_DEPENDENCIES = (API, CORE, RUNTIME, "src/vm")
SYSTEM_HEADER = re.compile(r"(sys|netinet)/.*|(aclapi|dirent|dlfcn|fcntl|iconv|io|pthread|pwd|sddl|shellapi|spawn"
                           r"|unistd|windows|winsock2)\.h")
# src/CMakeLists.txt builds their sources only with the compiler or the map reader.
OF_THE_READERS = below(CORE, "encoding roots system")
OF_THE_COMPILER = "sanitizer/asan_interface.h"
SEAM = re.compile(r".*(_posix\.cpp|_windows\.cpp|/windows\.hpp|/loopback\.hpp)")


def sources():
    folders = (ROOT / name for name in ("include", "src", "tools", "examples"))
    return sorted(path.relative_to(ROOT).as_posix() for folder in folders for path in folder.rglob("*.[ch]pp"))


def folder_of(path):
    return path.rpartition("/")[0]


def located(name, includer):
    """The project's file that an include names, or None."""
    places = (f"{start}/{name}" for start in (folder_of(includer), "include", "src", "tools"))
    return next((place for place in places if (ROOT / place).is_file()), None)


def is_allowed(source, header):
    room = folder_of(source)
    if folder_of(header) in (room, API):
        return True
    if source.startswith(API):
        return header.startswith(API)
    if source.startswith("tools/cli/"):
        return not header.startswith("examples/")
    return any(allowed in (header, folder_of(header)) for allowed in ROOMS.get(room, []))


class Rooms(unittest.TestCase):
    maxDiff = None

    @classmethod
    def setUpClass(cls):
        found = [(source, name, located(name, source)) for source in sources()
                 for name in INCLUDE.findall((ROOT / source).read_text(encoding="utf-8"))]
        cls.own = [(source, header) for source, _, header in found if header is not None]
        cls.foreign = [(source, name) for source, name, header in found if header is None and "." in name]

    def test_each_file_includes_only_what_its_room_may(self):
        self.assertEqual([pair for pair in self.own if not is_allowed(*pair)], [])

    def test_the_table_allows_no_folder_that_goes_unused(self):
        used = {(folder_of(source), folder_of(header)) for source, header in self.own}
        allowed = {(room, other) for room, others in ROOMS.items() for other in others if not other.endswith(".hpp")}
        self.assertEqual(sorted(allowed - used), [])

    def test_no_room_and_no_header_depends_on_itself(self):
        graphlib.TopologicalSorter(ROOMS).prepare()
        headers = graphlib.TopologicalSorter()
        for source, header in self.own:
            headers.add(source, header)
        headers.prepare()

    def test_the_runtime_and_the_interpreter_need_no_library(self):
        self.assertEqual([(source, name) for source, name in self.foreign
                          if source.startswith(WITHOUT_DEPENDENCIES) and name != OF_THE_COMPILER
                          and not SYSTEM_HEADER.fullmatch(name)], [])

    def test_the_runtime_and_the_interpreter_use_nothing_of_the_readers(self):
        uses = [*((source, header) for source, header in self.own if header.removesuffix(".hpp") in OF_THE_READERS),
                *((source, name) for source, name in self.foreign if name == "iconv.h")]
        self.assertEqual([(source, name) for source, name in uses if source.startswith(WITHOUT_DEPENDENCIES)
                          and not source.startswith(tuple(OF_THE_READERS))], [])

    def test_only_a_seam_calls_on_the_system(self):
        self.assertEqual([(source, name) for source, name in self.foreign
                          if SYSTEM_HEADER.fullmatch(name) and not SEAM.fullmatch(source)], [])

    def test_the_rule_refuses_what_points_the_wrong_way(self):
        for source, header in [(f"{RUNTIME}/world.cpp", "src/vm/vm.hpp"), (f"{API}/world.hpp", f"{CORE}/paths.hpp"),
                               (f"{COMPILER}/syntax/lexer.cpp", f"{COMPILER}/ir/tree.hpp"),
                               ("src/tiled/spawn.cpp", f"{CORE}/description.hpp"),
                               ("src/new/new.cpp", f"{CORE}/trim.hpp"),
                               ("examples/minimal/main.cpp", f"{DETAIL}/text.hpp")]:
            self.assertFalse(is_allowed(source, header), source)


if __name__ == "__main__":
    unittest.main()
