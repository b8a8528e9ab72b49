// The entries of a recording. Their values carry their own kinds, so they need no program to be read.
#pragma once
#include "runtime/embed/tape.hpp"
#include "runtime/live/bytes.hpp"

namespace migoi::embed {

struct Entry {
    Act act;
    Value::List operands;
};

/// The texts that were met last, so that a name is seldom written twice. It lasts from one `Start` to the next.
using RecentTexts = std::vector<std::string>;

/// Without `recent`, equal values give equal bytes.
void put_value(std::string& out, const Value& value, RecentTexts* recent = nullptr);
void put_entry(std::string& out, Act act, const Value::List& operands, RecentTexts& recent);

/// Throws a `live::Refusal` for what is damaged.
Entry take_entry(runtime::live::ByteReader& in, RecentTexts& recent);

/// Throws a `live::Refusal` unless the operand is there and is a `T`.
template <class T>
const T& operand(const Value::List& operands, std::size_t index) {
    const T* found = index < operands.size() ? operands[index].as<T>() : nullptr;
    runtime::live::require(found != nullptr, "an entry lacks an operand");
    return *found;
}

}  // namespace migoi::embed
