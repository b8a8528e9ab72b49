"""Shows script values as scripts do. A value may be uninitialised, so nothing in it is trusted."""
import re
import struct
from typing import Callable, Iterator, Optional, Union

import gdb

from . import tables, world

Part = tuple[str, gdb.Value]
Shown = Union[str, gdb.Value, None]

INVALID = "<invalid>"
BLOCK = "<II8x"  # `detail::Block`: references and capacity.
MAP_TABLE = "<III4x"  # `detail::MapTable`: count, used and capacity.
LONGEST_STRING = 60_000  # gdb refuses a value above 64 KiB.
BODY = ("pos", "vel", "acc", "age", "aging", "radius", "layer", "mask", "aim_at")


class Text:
    def __init__(self, text: Shown) -> None:
        self.text = text

    def to_string(self) -> Shown:
        return self.text


class Record(Text):
    def __init__(self, text: Shown, parts: Callable[[], Iterator[Part]]) -> None:
        super().__init__(text)
        self.parts = parts

    def children(self) -> Iterator[Part]:
        return ((name, as_number(value)) for name, value in self.parts())


class Items(Record):
    def __init__(self, length: int, item: Callable[[int], gdb.Value]) -> None:
        super().__init__(None if length else "{}", lambda: ((f"[{index}]", item(index)) for index in range(length)))
        self.length = length
        self.item = item

    def display_hint(self) -> str:
        return "array"


class Entries(Record):
    """Its parts are a key and a value in turn."""

    def display_hint(self) -> str:
        return "map"


def as_number(value: gdb.Value) -> gdb.Value:
    """gdb would show an `int8` as a character."""
    kind = value.type.strip_typedefs()
    return gdb.Value(int(value)) if kind.code in (gdb.TYPE_CODE_INT, gdb.TYPE_CODE_CHAR) and kind.sizeof == 1 else value


def check_block(contents: int, size: int) -> None:
    references, capacity = world.unpack(BLOCK, contents - struct.calcsize(BLOCK))
    if references == 0 or size > capacity:
        raise ValueError("no block holds this value")
    world.read(contents + max(size - 1, 0), 1)


def bytes_of_string(value: gdb.Value) -> bytes:
    low, high = int(value["low_"]), int(value["high_"])
    tag = high >> 56
    if tag == 0xff:
        check_block(low, high % 2**32)
        return world.read(low, min(high % 2**32, LONGEST_STRING))
    inline = struct.pack("<QQ", low, high)[:-1]
    if tag > len(inline) or any(inline[tag:]):
        raise ValueError("a short string has zeros after it")
    return inline[:tag]


def string(value: gdb.Value) -> Text:
    text = bytes_of_string(value) + b"\0"
    return Text(gdb.Value(text, gdb.lookup_type("char").array(len(text) - 1)))


def array(value: gdb.Value) -> Text:
    element = value.type.template_argument(0)
    data, length = int(value["raw_"]["data"]), int(value["raw_"]["size"])
    if length != 0:
        check_block(data, length * element.sizeof)
    return Items(length, lambda index: world.value_at(data + index * element.sizeof, element))


def fixed_array(value: gdb.Value) -> Text:
    elements = value["elements"]
    return Items(elements.type.range()[1] + 1, lambda index: elements[index])


def bit_array(value: gdb.Value) -> Text:
    length = int(re.findall(r"\d+", value.type.name or "")[0])
    return Items(length, lambda index: gdb.Value(int(value["bytes"][index // 8]) >> index % 8 & 1 == 1))


def padded(size: int) -> int:
    return (size + 7) // 8 * 8


def script_map(value: gdb.Value) -> Text:
    table = int(value["table_"])
    key, mapped = value.type.template_argument(0), value.type.template_argument(1)
    count, used, capacity = world.unpack(MAP_TABLE, table) if table != 0 else (0, 0, 0)
    value_offset = 8 + padded(key.sizeof)
    stride = value_offset + padded(mapped.sizeof)
    if not count <= used <= capacity:
        raise ValueError("the map has more entries than room")
    if table != 0:
        check_block(table, struct.calcsize(MAP_TABLE) + capacity * stride)

    def parts() -> Iterator[Part]:
        for number in range(used):
            entry = table + struct.calcsize(MAP_TABLE) + number * stride
            if world.unpack("<I", entry)[0] != 0:
                yield f"key {number}", world.value_at(entry + 8, key)
                yield f"value {number}", world.value_at(entry + value_offset, mapped)

    return Entries(None if count else "{}", parts)


def shortest(number: gdb.Value) -> str:
    """The fewest digits that give this `float` back."""
    exact = float(number)
    for digits in range(1, 10):
        rounded = float(f"{exact:.{digits}g}")
        if abs(rounded) < 3.4e38 and struct.pack("f", rounded) == struct.pack("f", exact):
            return repr(rounded).removesuffix(".0")
    return f"{exact:.9g}"


def vector(value: gdb.Value) -> Text:
    return Text("(" + ", ".join(shortest(value[axis]) for axis in "xyz"[:value.type.sizeof // 4]) + ")")


def token(prefix: str) -> Callable[[gdb.Value], Text]:
    def show(value: gdb.Value) -> Text:
        world.current()  # Reads the running module's names.
        number = int(value) % 2**64
        return Text(prefix + (tables.text_of_id(number) or str(number)) if number != 0 else "null")
    return show


def fiber(value: gdb.Value) -> Text:
    return Text(f"fiber#{int(value)}" if int(value) != 0 else "null")


def title_of(running: world.World, handle: gdb.Value, instance: Optional[gdb.Value]) -> str:
    found = running.model(instance) if instance is not None else None
    return f"{found[1].name if found else 'entity'}#{int(running.record(handle)['serial'])}"


def entity(value: gdb.Value) -> Text:
    generation = int(value["generation"])
    running = world.current()
    if generation == 0:
        return Text("null")
    if running is None:
        return Text(f"entity (slot {int(value['slot'])}, generation {generation})")
    latest = int(running.record(value)["generation"])
    if generation != latest:
        return Text("null (destroyed)" if generation < latest else INVALID)
    return Text(title_of(running, value, running.instance(value)))


def body_of(running: world.World, handle: gdb.Value) -> Iterator[Part]:
    row = int(running.record(handle)["body"])
    return ((name, running.state["bodies"][name][row]) for name in BODY)


def fields_of(value: gdb.Value) -> Iterator[Part]:
    """With those of its bases, and without the runtime's own."""
    kind = value.type.strip_typedefs().unqualified()
    file, code = tables.find(kind.objfile, kind.name)
    for field in kind.fields():
        if field.is_base_class:
            yield from fields_of(value[field])
        elif hasattr(field, "bitpos") and field.name and not field.name.startswith("migoi_"):
            yield file.renamed.get(f"{code}::{field.name}", field.name) if file else field.name, value[field]


def is_derived(kind: gdb.Type, base: str) -> bool:
    kind = kind.strip_typedefs().unqualified()
    return kind.name == base or kind.code == gdb.TYPE_CODE_STRUCT and any(
        field.is_base_class and is_derived(field.type, base) for field in kind.fields())


def record(title: Optional[str], value: gdb.Value) -> Text:
    is_empty = next(fields_of(value), None) is None
    return Text(title or "{}") if is_empty else Record(title, lambda: fields_of(value))


def instance(value: gdb.Value) -> Text:
    running = world.current()
    if running is None or value.address is None:
        return record(None, value)
    states = ", ".join(filter(None, running.states(value)))
    title = title_of(running, value["migoi_handle"], value) + (f" in {states}" if states else "")
    return record(title, running.as_own_model(value))


def declared(value: gdb.Value) -> Text:
    """An enum, struct, model or frame of a script."""
    file, code = tables.find(value.type.objfile, value.type.name)
    renamed = file.renamed if file else {}
    if value.type.code == gdb.TYPE_CODE_ENUM:
        members = {field.enumval: (field.name or "").rpartition("::")[2] for field in value.type.fields()}
        member = members.get(int(value), str(int(value)))
        return Text(renamed.get(f"{code}::{member}", member))
    if is_derived(value.type, "migoi::detail::Instance"):
        return instance(value)
    is_plain = is_derived(value.type, "migoi::detail::Frame") or file is not None and code == file.variables
    return record(None if is_plain else renamed.get(code, code), value)


PRINTERS: dict[str, Callable[[gdb.Value], Text]] = {
    "migoi::detail::String": string,
    "migoi::detail::Array": array,
    "migoi::detail::Fixed": fixed_array,
    "migoi::detail::Bits": bit_array,
    "migoi::detail::Map": script_map,
    "migoi::detail::Handle": entity,
    "migoi::Entity": entity,
    "migoi::Vec2": vector,
    "migoi::Vec3": vector,
    "migoi::Id": token("#"),
    "migoi::Asset": token(""),
    "migoi::State": token(""),
    "migoi::Fiber": fiber,
}


def printer_for(value: gdb.Value) -> Optional[Text]:
    kind = value.type.strip_typedefs().unqualified()
    name = kind.name or ""
    if not name.startswith("migoi::") or "<" in name and not name.endswith(">") or value.is_optimized_out:
        return None
    make = declared if tables.SCRIPT_NAME.fullmatch(name) else PRINTERS.get(name.partition("<")[0])
    try:
        return make(value.cast(kind)) if make is not None else None
    except (gdb.error, ValueError, OverflowError):
        return Text(INVALID)


class Lookup:
    """`disable pretty-printer global migoi` switches it off."""
    name = "migoi"
    enabled = True

    def __call__(self, value: gdb.Value) -> Optional[Text]:
        return printer_for(value)
