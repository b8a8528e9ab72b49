# shellcheck shell=bash

export CMAKE_PREFIX_PATH=$HOME/sdk

nightjar-build/nightjar() { for_a_while ./nightjar-build/nightjar; }
