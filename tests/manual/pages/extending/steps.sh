# shellcheck shell=bash

# The patched tool, once it has been built.
PATH=$PWD/tree/bin:$PATH

rebuild() { python3 "$SOURCE/tests/manual/rebuild.py" "$BUILD" tree; }

# A recipe must add what Migoi lacks.
is_refused_today() { test -n "$(cat "$1")" && ! migoi check "$1"; }
