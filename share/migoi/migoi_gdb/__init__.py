"""Printers, commands and skips for native modules. Importing it registers them, once."""
import gdb

from . import commands, printers, tables

# What `step` passes over: Migoi's headers, and what the C++ compiler writes or calls to copy and destroy a struct.
SKIPS = (
    "-gfile migoi/*.hpp",
    "-gfile migoi/detail/*.hpp",
    r"-rfunction ^migoi::(scripts|models)::.*::(~|operator=|([[:alnum:]_]+)::\\3[(])",
    "-gfile mem*.S",
)

gdb.pretty_printers.append(printers.Lookup())
commands.register()
for _event in (gdb.events.new_objfile, gdb.events.clear_objfiles, gdb.events.exited):
    _event.connect(tables.forget)
for _skip in SKIPS:
    gdb.execute(f"skip {_skip}", to_string=True)
