// Works out what a map's objects become, before anything is spawned.
#pragma once
#include "tiled/contents.hpp"

namespace migoi::tiled {

struct Blueprint {
    const Object* object = nullptr;
    const ModelInfo* model = nullptr;
    /// An entity among the values that is not null stands for the blueprint whose place is its `slot`.
    std::vector<std::pair<std::string, Value>> variables{};
};

struct Plan {
    std::vector<Blueprint> blueprints;
    std::vector<std::string> errors;
    std::vector<std::string> warnings;
};

Plan plan_spawning(const Program& program, const Map& map);

}  // namespace migoi::tiled
