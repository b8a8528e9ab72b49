// Writes and reads the records of an image, by their `visit`.
#pragma once
#include <algorithm>
#include <array>
#include <limits>

#include "runtime/live/bytes.hpp"
#include "runtime/live/image.hpp"
#include "runtime/stack_watch.hpp"

namespace migoi::runtime::live {

// A save holds a kind's place in these lists, so they only ever grow at the end.
constexpr auto saved_values_of(core::TypeKind /*any*/) {
    using enum core::TypeKind;
    return std::array{nothing, boolean, int8,        uint8,     int16, uint16, int32,       uint32,    int64, uint64,
                      float32, float64, vec2,        vec3,      mat4,  string, id,          asset,     state, fiber,
                      entity,  handle,  enumeration, structure, tuple, array,  fixed_array, bit_array, map,   timer};
}
constexpr auto saved_values_of(core::WaitKind /*any*/) {
    using enum core::WaitKind;
    return std::array{frames, seconds, until, event, task, remote_task, fiber, race, sync, next_turn};
}
constexpr auto saved_values_of(Awaits /*any*/) {
    using enum Awaits;
    return std::array{turn, frame, deadline, event, fiber, branches, nothing};
}
constexpr auto saved_values_of(SavedChange /*any*/) {
    using enum SavedChange;
    return std::array{none, now, next_frame, stop};
}

class RecordWriter {
public:
    explicit RecordWriter(std::string& out) : out_(out) {}

    template <class... Parts>
    void operator()(const Parts&... parts) {
        (write(parts), ...);
    }

private:
    void write(double real) { put_real(out_, real); }
    void write(const std::string& text) {
        put_number(out_, text.size());
        out_ += text;
    }

    template <class T>
    void write(const std::vector<T>& items) {
        put_number(out_, items.size());
        for (const T& item : items) write(item);
    }

    template <class T>
    void write(const T& part) {
        if constexpr (std::is_class_v<T>) {
            const_cast<T&>(part).visit(*this);  // One `visit` serves both directions; this one only reads.
        } else if constexpr (std::is_enum_v<T>) {
            static constexpr auto all = saved_values_of(T{});
            put_number(out_, static_cast<std::uint64_t>(std::ranges::find(all, part) - all.begin()));
        } else if constexpr (std::is_signed_v<T>) {
            put_signed(out_, part);
        } else {
            put_number(out_, part);
        }
    }

    std::string& out_;
};

/// Checks the shape of what it reads; `check_image` checks the meaning.
class RecordReader {
public:
    explicit RecordReader(ByteReader& in) : in_(in) {}

    template <class... Parts>
    void operator()(Parts&... parts) {
        (read(parts), ...);
    }

private:
    static constexpr std::uint32_t deepest_nesting = 2000;

    void read(double& real) { real = std::bit_cast<double>(in_.fixed(sizeof real)); }
    void read(std::string& text) { text = in_.bytes(in_.number()); }

    /// It grows item by item, so a false count costs no memory.
    template <class T>
    void read(std::vector<T>& items) {
        require(++depth_ <= deepest_nesting && !is_too_deep_for_stack(depth_), "records are nested too deeply");
        for (std::uint64_t rest = in_.number_up_to(in_.size()); rest > 0; --rest) read(items.emplace_back());
        --depth_;
    }

    template <class T>
    void read(T& part) {
        if constexpr (std::is_class_v<T>) {
            part.visit(*this);
        } else if constexpr (std::is_enum_v<T>) {
            static constexpr auto all = saved_values_of(T{});
            part = all[in_.number_up_to(all.size() - 1)];
        } else if constexpr (std::is_signed_v<T>) {
            const std::int64_t number = in_.signed_number();
            part = static_cast<T>(number);
            require(part == number, "a number is out of range");
        } else {
            part = static_cast<T>(in_.number_up_to(std::numeric_limits<T>::max()));
        }
    }

    ByteReader& in_;
    std::uint32_t depth_ = 0;
};

}  // namespace migoi::runtime::live
