// Where `std::bad_alloc` ends. It may not reach the game, or cross generated code.
#pragma once
#include <new>
#include <string_view>
#include <type_traits>

#include <migoi/result.hpp>

namespace migoi {

/// So short that a `std::string` holds it without allocating.
inline constexpr const char* out_of_memory = "out of memory";

/// False if `work()` has run out of memory.
template <class Work>
[[nodiscard]] bool has_memory_for(Work work) {
    try {
        work();
        return true;
    } catch (const std::bad_alloc&) {
        return false;
    }
}

/// For work that may be left half done.
template <class Work>
void as_far_as_memory_lasts(Work work) {
    static_cast<void>(has_memory_for(work));
}

/// The `Status` or `Result` that `work()` gives, or the error that memory has run out.
template <class Work>
std::invoke_result_t<Work> or_out_of_memory(Work work) {
    try {
        return work();
    } catch (const std::bad_alloc&) {
        return Error{out_of_memory};
    }
}

/// The message that `word()` gives, or `out_of_memory` if there is none for that.
template <class Word>
std::string worded(Word word) {
    try {
        return std::string(word());
    } catch (const std::bad_alloc&) {
        return out_of_memory;
    }
}

inline Error error_saying(std::string_view message) {
    return {worded([&] { return message; })};
}

}  // namespace migoi
