# shellcheck shell=bash

# Verifies a module whose C++ gets a number wrong.
verify_a_miscompiled_guard() {
  migoi generate guard.migoi -o generated
  sed -i 's/-= 3;/-= 2;/; s/ - 3;/ - 2;/' generated/guard.cpp
  printf '#include "%s"\n' generated/*.cpp |
    "$CXX" -std=c++20 -shared -fPIC -I"$SOURCE/include" -Igenerated -x c++ - -o guard.so
  migoi verify guard.migoi --module guard.so
}
