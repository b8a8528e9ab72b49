// All of the public API but tiled.hpp and player.hpp. docs/embedding.md walks through it, and docs/promises.md says how
// it may grow. Nothing in the namespaces `detail`, `embed`, `profiling` and `runtime` is part of it.
#pragma once
#include <migoi/crash.hpp>
#include <migoi/debugger.hpp>
#include <migoi/modules.hpp>
#include <migoi/profiler.hpp>
#include <migoi/replay.hpp>
#include <migoi/watcher.hpp>
#include <migoi/world.hpp>
