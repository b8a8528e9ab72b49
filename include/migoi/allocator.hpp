#pragma once
#include <cstddef>

namespace migoi {

/// Where a world gets the memory for its state. The game owns it and keeps it until the world has ended. It is called
/// on the thread that uses the world, and may not call the world.
class Allocator {
public:
    virtual ~Allocator() = default;
    /// Null if there is no more. An unregistered component is then not added, and the rest of the state takes the
    /// system's memory: `Limits::memory` is what bounds a world.
    virtual void* allocate(std::size_t bytes, std::size_t alignment) = 0;
    /// Gets what `allocate` got.
    virtual void release(void* memory, std::size_t bytes, std::size_t alignment) = 0;
};

}  // namespace migoi
