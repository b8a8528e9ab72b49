"""Teaches gdb about Migoi's scripts. Load it with `source`, by hand or from ~/.gdbinit."""
import os
import sys

sys.path.insert(0, os.path.dirname(os.path.abspath(__file__)))
try:
    import migoi_gdb  # noqa: F401
finally:
    del sys.path[0]
