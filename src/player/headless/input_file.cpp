#include "player/headless/input_file.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include <migoi/detail/text.hpp>

#include "core/characters.hpp"
#include "core/encoding.hpp"

namespace migoi::player {
namespace {

/// Takes the next word off `line`. Empty at its end.
std::string_view next_word(std::string_view& line) {
    line.remove_prefix(std::min(line.find_first_not_of(' '), line.size()));
    const std::string_view word = line.substr(0, line.find(' '));
    line.remove_prefix(word.size());
    return word;
}

template <class Number>
std::optional<Number> number_in(std::string_view word) {
    Number number{};
    const auto [end, problem] = std::from_chars(word.data(), word.data() + word.size(), number);
    if (problem != std::errc() || end != word.data() + word.size()) return std::nullopt;
    return number;
}

std::optional<Vec3> point_in(std::string_view word) {
    const std::size_t comma = word.find(',');
    if (comma == std::string_view::npos) return std::nullopt;
    const std::optional<float> x = number_in<float>(word.substr(0, comma));
    const std::optional<float> y = number_in<float>(word.substr(comma + 1));
    if (!x || !y || !std::isfinite(*x * *x + *y * *y)) return std::nullopt;
    return Vec3{*x, *y, 0};
}

std::string quote(std::string_view word) {
    constexpr std::size_t longest = 40;
    return "`" + detail::printable(word, longest) + "`";
}

Status set_point(Input& input, std::string_view name, std::string_view word) {
    const std::optional<Vec3> point = point_in(word);
    if (!point) return Error{quote(name) + " is followed by two numbers and no space, as in `0.5,-1`"};
    if (name == "aim") {
        input.aim = point;
    } else {
        (name == "left_stick" ? input.left_stick : input.right_stick) = within_unit_circle(*point);
    }
    return {};
}

Status change_key(Input& input, KeySet& held, std::string_view word) {
    const bool holds = word.starts_with('+');
    const bool lets_go = word.starts_with('-');
    const std::string_view name = word.substr(holds || lets_go ? 1 : 0);
    const std::size_t key = key_named(name);
    if (key == key_names.size())
        return Error{"there is no key " + quote(name) +
                     "; keys are named as in `Keys`, such as `a`, `left` or `space`"};
    if (lets_go) {
        if (held[key] && !input.pressed[key]) input.released.set(key);
    } else {
        if (!held[key]) input.pressed.set(key);
        input.released.reset(key);
    }
    input.down[key] = !lets_go || input.pressed[key];
    held[key] = holds;
    return {};
}

}  // namespace

Result<InputFile> InputFile::parse(std::string_view text, const std::string& name) {
    const std::string decoded = core::plain_text(core::decode_file(text));
    text = decoded;
    InputFile file;
    for (std::size_t number = 1; !text.empty(); ++number) {
        const std::string_view line = text.substr(0, text.find('\n'));
        text.remove_prefix(std::min(line.size() + 1, text.size()));
        if (const Status added = file.add_line(line.substr(0, line.find("//"))); !added)
            return Error{name + ":" + std::to_string(number) + ": " + added.error().message};
    }
    return file;
}

Status InputFile::add_line(std::string_view line) {
    const std::string_view first = next_word(line);
    if (first.empty()) return {};
    const std::optional<std::int32_t> frame = number_in<std::int32_t>(first);
    if (!frame || *frame < 0) return Error{"a line begins with the number of a frame, not " + quote(first)};
    if (!changes_.empty() && *frame < changes_.rbegin()->first)
        return Error{"frame " + std::to_string(*frame) + " comes after frame " +
                     std::to_string(changes_.rbegin()->first) + "; put the lines in order"};
    Change& change = change_at(*frame);
    for (std::string_view word = next_word(line); !word.empty(); word = next_word(line)) {
        const bool is_point = word == "aim" || word == "left_stick" || word == "right_stick";
        Status done =
            is_point ? set_point(change.input, word, next_word(line)) : change_key(change.input, change.held, word);
        if (!done) return done;
    }
    return {};
}

InputFile::Change& InputFile::change_at(std::int64_t frame) {
    const Input before = at(frame);
    return changes_.try_emplace(frame, Change{before, before.down}).first->second;
}

Input InputFile::at(std::int64_t frame) const {
    const auto later = changes_.upper_bound(frame);
    if (later == changes_.begin()) return {};
    const auto& [changed_in, change] = *std::prev(later);
    Input input = change.input;
    if (changed_in == frame) return input;
    input.released = changed_in + 1 == frame ? input.down & ~change.held : KeySet();
    input.pressed.reset();
    input.down = change.held;
    return input;
}

}  // namespace migoi::player
