# shellcheck shell=bash

# The release build is out of date, and there is no final one.
make_builds() {
  migoi build guard.migoi -o bin/debug/game.so --config debug
  sed -i s/float/int/g guard.migoi
  migoi build guard.migoi -o bin/release/game.so
}

build_add_ons() {
  migoi build knights -o dlc/knights.so --config debug
  migoi build archers --bytecode -o mods/archers.mgpack
}
