"""The names that a debug module carries. src/compiler/cpp/debug_names.hpp describes them."""
import re
from typing import Any, NamedTuple, Optional
from urllib.parse import unquote

import gdb

VERSION = 1
SCRIPT_NAME = re.compile(r"migoi::(?:scripts|models)::(\w+)::(\w+)::([\w:]+)")


class Local(NamedTuple):
    code: str
    name: str
    is_in_frame: int
    first_line: int
    last_line: int
    last_kept_line: int


class Routine(NamedTuple):
    code: str
    name: str
    line: int
    link: int
    wait_lines: list[int]
    frame: str
    outer: str
    outer_parameter: str
    locals: list[Local]


class Model(NamedTuple):
    code: str
    name: str
    link: int
    size: int
    tracks: list[str]
    states: list[str]


def parse_archive(text: str) -> list[Any]:
    """Gives records and lists alike as lists."""
    nested: list[list[Any]] = [[]]
    for token in re.findall(r'"[^"]*"|-?\d+|[][{}]', text):
        if token in "[{":
            nested.append([])
        elif token in "]}":
            nested[-2].append(nested.pop())
        else:
            nested[-1].append(unquote(token[1:-1]) if token[0] == '"' else int(token))
    return nested[0]


def id_of(name: str) -> int:
    """As `migoi::make_id`."""
    hashed = 0xcbf29ce484222325
    for byte in reversed(name.encode()):
        hashed = (hashed ^ byte) * 0x100000001b3 % 2**64
    return hashed


class File:
    """One script's part of a module."""

    def __init__(self, module: "Module", number: int, text: str) -> None:
        version, *fields = parse_archive(text)
        if version != VERSION:
            raise gdb.GdbError(f"The module `{module.name}` is from another version of Migoi than this gdb script.")
        path, space, variables, models, routines, renamed, ids = fields
        self.module = module
        self.number = number
        self.path: str = path
        self.space: str = space
        self.variables: str = variables
        self.models = [Model(*model) for model in models]
        self.routines: dict[str, Routine] = {
            routine[0]: Routine._make([*routine[:-1], [Local(*local) for local in routine[-1]]]) for routine in routines
        }
        self.renamed: dict[str, str] = dict(renamed)
        self.ids: list[str] = ids

    def qualified(self, code: str) -> str:
        return f"migoi::scripts::{self.module.name}::{self.space}::{code}"

    def type(self, code: str) -> Optional[gdb.Type]:
        """None if no code uses it."""
        symbol = self.module.objfile.lookup_static_symbol(self.qualified(code), gdb.SYMBOL_VAR_DOMAIN) \
            or self.module.objfile.lookup_global_symbol(self.qualified(code), gdb.SYMBOL_VAR_DOMAIN)
        return symbol.type if symbol is not None else None


def names_after(description: gdb.Value) -> str:
    """They follow the description, and both end in null."""
    texts: list[list[str]] = [[], []]
    for text in texts:
        while int(description.dereference()) != 0:
            text.append(description.dereference().string() if text is texts[1] else "")
            description += 1
        description += 1
    return "".join(texts[1])


class Module:
    def __init__(self, objfile: gdb.Objfile, name: str, files: gdb.Value) -> None:
        self.objfile = objfile
        self.name = name
        self.files: dict[str, File] = {}
        while int(files[len(self.files)]) != 0:
            file = File(self, len(self.files), names_after(files[len(self.files)]["description"]))
            self.files[file.space] = file
        self.ids = {id_of(text): text for file in self.files.values() for text in file.ids}


# A module that is swapped in has the name of the old one, in another file.
_modules: dict[tuple[gdb.Objfile, str], Optional[Module]] = {}


def forget(_event: object) -> None:
    _modules.clear()


def module_named(objfile: gdb.Objfile, name: str) -> Optional[Module]:
    """None unless it is a debug module."""
    if (objfile, name) not in _modules:
        symbol = objfile.lookup_static_symbol(f"migoi::scripts::{name}::migoi_module")
        is_debug = symbol is not None and int(symbol.value()["config"]) == 0
        _modules[objfile, name] = Module(objfile, name, symbol.value()["files"]) if symbol and is_debug else None
    return _modules[objfile, name]


def find(objfile: Optional[gdb.Objfile], qualified: Optional[str]) -> tuple[Optional[File], str]:
    """The file that declares a type or function, and the name within that file's namespace."""
    match = SCRIPT_NAME.match(qualified or "")
    if match is None:
        return None, qualified or ""
    module = module_named(objfile, match[1]) if objfile is not None else None
    return module.files.get(match[2]) if module is not None else None, match[3]


def text_of_id(number: int) -> Optional[str]:
    """From the modules that have been looked at."""
    return next((module.ids[number] for module in _modules.values() if module and number in module.ids), None)
