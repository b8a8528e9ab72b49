# shellcheck shell=bash
# What the commands of every page can call. A page's own steps are in pages/PAGE/steps.sh.

# Nobody is there to close the window.
migoi() {
  if [[ $1 == play ]]; then set -- "$@" --frames 10; fi
  command migoi "$@"
}

# Runs the C++ blocks that are marked `compiled: $1`.
sample() { manual_samples "$@"; }

test_on_both_back_ends() {
  migoi test "$@"
  migoi test "$@" --native
}

# Runs a game that has no end. The signal closes its window, or stops it if it has none yet.
for_a_while() { timeout --preserve-status 3 "$@" || (($? == 128 + 15)); }

install_migoi() { cmake --install "$BUILD" --prefix "$HOME/sdk"; }

# Builds the CMake project in a folder, in its `build`.
build_project() {
  install_migoi
  cmake -S "$1" -B "$1/build" -DCMAKE_PREFIX_PATH="$HOME/sdk"
  cmake --build "$1/build"
}

check_launch_json() { python3 "$SOURCE/tests/manual/launch_json.py" "$@"; }
