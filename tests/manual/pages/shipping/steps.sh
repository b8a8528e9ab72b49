# shellcheck shell=bash

# Migoi is configured afresh, but the build under test stands in for compiling it all again.
cmake() {
  case "$1 $2" in
    '--build migoi/build') test -f migoi/build/build.ninja ;;
    '--install migoi/build') command cmake --install "$BUILD" "${@:3}" ;;
    *) command cmake "$@" ;;
  esac
}

lay_out_the_game() {
  mv main.cpp.in main.cpp
  mkdir migoi
  cp -r "$SOURCE"/{CMakeLists.txt,bench,cmake,docs,include,library,share,src,tools} migoi
}
