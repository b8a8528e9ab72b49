// A save as a tree of named values.
#pragma once
#include "runtime/live/save.hpp"

namespace migoi::runtime::live {

class Outline {
public:
    enum class Branch : std::uint8_t {
        record,
        list,   ///< Its parts have no names.
        group,  ///< A record that paths leave out.
    };
    enum class Leaf : std::uint8_t {
        literal,  ///< A finite number, `true`, `false` or `null`.
        word,
        text,
    };

    Outline() = default;
    Outline(const Outline&) = delete;
    Outline& operator=(const Outline&) = delete;
    virtual ~Outline() = default;

    virtual void open(std::string_view name, Branch kind) = 0;
    virtual void close() = 0;
    virtual void add(std::string_view name, Leaf kind, std::string_view value) = 0;
};

/// Throws a `Refusal` at a damaged value.
void outline_save(const Save& save, Outline& outline);

}  // namespace migoi::runtime::live
