// What the game gives a world.
#pragma once
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include <migoi/allocator.hpp>
#include <migoi/entity.hpp>
#include <migoi/fault.hpp>
#include <migoi/vec.hpp>

namespace migoi::runtime {

using migoi::FaultReport;
using migoi::Limits;
using migoi::StackLine;
using migoi::to_text;

struct ComponentSet;

/// `values[0]` is where to construct the result, and the rest are the addresses of the arguments.
using ExternFunction = std::function<void(Entity me, void* const* values)>;

struct Host {
    std::function<void(std::string_view line)> print;
    std::function<void(const FaultReport&)> on_fault;
    /// By signature, such as `double cpu_seconds()`. Calling one that is missing faults.
    std::unordered_map<std::string, ExternFunction> externs;
    std::uint64_t seed = 0;
    std::optional<double> fixed_rand;
    double rank = 0.5;
    Vec3 aim_point{};
    Limits limits;
    /// Null stands for the components that the scripts declare, laid out as they declare them.
    std::shared_ptr<const ComponentSet> components;
    Allocator* allocator = nullptr;  ///< Null stands for the system's.
};

}  // namespace migoi::runtime
