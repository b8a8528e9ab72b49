# shellcheck shell=bash

build_the_minimal_game() {
  cp -r examples/minimal/{main.cpp,scripts} project
  build_project project
  project/build/game | diff - examples/minimal/output.txt
}
