// Values that live for one crossing between C++ and scripts.
#pragma once
#include <memory_resource>

#include "core/values.hpp"
#include "runtime/embed/registry.hpp"

namespace migoi::embed {

/// Thrown within the library when the game asks for what cannot be done. It becomes an error or a fault.
struct Refusal {
    std::string message;
};

/// Owns C++ objects and script values, and ends them with itself. The first few need no allocation.
class Temporaries {
public:
    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init)
    Temporaries() : memory_(room_.data(), room_.size(), std::pmr::new_delete_resource()) {}
    Temporaries(const Temporaries&) = delete;
    Temporaries& operator=(const Temporaries&) = delete;
    ~Temporaries();

    /// A row of value-initialised objects.
    void* make(const CppType& type, std::size_t count = 1);
    /// A zero.
    void* make(core::Type type);

private:
    struct Owned {
        Owned* older;
        const CppType* cpp;
        core::Type type;
        void* values;
        std::size_t count;
    };

    Owned& own(const CppType* cpp, core::Type type, std::size_t size, std::size_t alignment);

    std::array<std::byte, 512> room_;
    std::pmr::monotonic_buffer_resource memory_;
    Owned* newest_ = nullptr;
};

/// The addresses of a container's elements or a tuple's items, or of each key and value of a map.
std::span<const void*> addresses_in(const CppType& type, const void* container, Temporaries& temporaries);

/// Refuses a value that is nested deeper than scripts compare and print.
void check_nesting(std::uint32_t depth);

}  // namespace migoi::embed
