#pragma once
#include <new>
#include <unordered_set>

#include <migoi/allocator.hpp>

#include "core/out_of_memory.hpp"

namespace migoi::embed {

/// The game's allocator, and the system's for what that refuses, so that the game's budget changes no result.
class FallbackAllocator final : public Allocator {
public:
    explicit FallbackAllocator(Allocator* preferred) : preferred_(preferred) {}

    void* allocate(std::size_t bytes, std::size_t alignment) override {
        if (void* memory = preferred_->allocate(bytes, alignment)) return memory;
        void* memory = ::operator new (bytes, std::align_val_t{alignment}, std::nothrow);
        if (memory == nullptr || has_memory_for([&] { from_system_.insert(memory); })) return memory;
        ::operator delete (memory, std::align_val_t{alignment});
        return nullptr;
    }

    void release(void* memory, std::size_t bytes, std::size_t alignment) override {
        if (from_system_.erase(memory) == 0) return preferred_->release(memory, bytes, alignment);
        ::operator delete (memory, std::align_val_t{alignment});
    }

private:
    Allocator* preferred_;
    std::unordered_set<void*> from_system_;
};

}  // namespace migoi::embed
