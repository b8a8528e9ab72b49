# shellcheck shell=bash

build_and_play() {
  build_project project
  mkdir project/build/data
  echo '<map width="1" height="1" tilewidth="8" tileheight="8"/>' >project/build/data/level.tmx
  project/build/game | grep played
}
