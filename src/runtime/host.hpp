// What the game gives a world.
#pragma once
#include <functional>
#include <memory>
#include <string_view>

#include <migoi/allocator.hpp>
#include <migoi/fault.hpp>

namespace migoi::runtime {

using migoi::FaultReport;
using migoi::Limits;
using migoi::StackLine;
using migoi::to_text;

struct ComponentSet;

struct Host {
    std::function<void(std::string_view line)> print;
    std::function<void(const FaultReport&)> on_fault;
    std::uint64_t seed = 0;
    Limits limits;
    /// Null stands for the components that the scripts declare, laid out as they declare them.
    std::shared_ptr<const ComponentSet> components;
    Allocator* allocator = nullptr;  ///< Null stands for the system's.
};

}  // namespace migoi::runtime
