// Counts what the whole program takes from the system's allocator.
#pragma once
#include <cstdint>

namespace migoi::bench {

/// Those of `operator new`. With glibc and without a sanitizer, also those of `malloc` and its kin.
std::uint64_t allocator_calls();

/// What `operator new` has given and `operator delete` has not taken back.
std::uint64_t bytes_held();

/// `operator new` fails whenever `refuses()` is true. Null ends that.
void refuse_allocations(bool (*refuses)());

/// False under a sanitizer, whose `malloc` holds on to what has been freed.
bool has_own_malloc();

/// Allocates in each way that is counted, and says whether the counts showed it.
bool meter_works();

}  // namespace migoi::bench
