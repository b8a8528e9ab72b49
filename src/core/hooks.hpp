// Calls to a game's hooks, which may throw anything.
#pragma once
#include <new>

namespace migoi {

/// False if `work()` has thrown. Running out of memory is no fault of the hook's, so that passes through.
template <class Work>
[[nodiscard]] bool hook_returns(Work work) {
    try {
        work();
        return true;
    } catch (const std::bad_alloc&) {
        throw;
    } catch (...) {
        return false;
    }
}

}  // namespace migoi
