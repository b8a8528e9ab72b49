cmake_minimum_required(VERSION 3.25)
project(game LANGUAGES CXX)
# The sample goes here.
