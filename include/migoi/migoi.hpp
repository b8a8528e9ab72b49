// All of the public API. docs/embedding.md walks through it. Nothing in `detail` or `embed` is part of it.
#pragma once
#include <migoi/crash.hpp>
#include <migoi/debugger.hpp>
#include <migoi/profiler.hpp>
#include <migoi/replay.hpp>
#include <migoi/watcher.hpp>
#include <migoi/world.hpp>
