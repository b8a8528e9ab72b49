#include "runtime/live/inspect.hpp"

#include <map>
#include <optional>

#include "runtime/live/bytes.hpp"
#include "runtime/live/outline.hpp"

namespace migoi::runtime::live {
namespace {

/// Values that share their parts can spell out to far more than the save's size.
void check_length(const std::string& listing) {
    constexpr std::size_t longest = std::size_t{512} << 20;
    if (listing.size() > longest) throw Refusal{"the save would take more than 512 MiB to list"};
}

/// Of the character that begins the text, or 0 if that is not UTF-8.
std::size_t character_length(std::string_view text) {
    const auto byte = [&](std::size_t at) { return at < text.size() ? static_cast<std::uint8_t>(text[at]) : 0U; };
    const auto length = static_cast<std::size_t>(std::countl_one(static_cast<std::uint8_t>(byte(0))));
    if (length == 0) return 1;
    if (length == 1 || length > 4) return 0;
    std::uint32_t code = byte(0) & (0x7fU >> length);
    for (std::size_t at = 1; at < length; ++at) {
        if ((byte(at) & 0xc0) != 0x80) return 0;
        code = code << 6 | (byte(at) & 0x3f);
    }
    const std::uint32_t least = length == 2 ? 0x80 : (length == 3 ? 0x800 : 0x10000);
    return code >= least && code <= 0x10ffff && (code < 0xd800 || code > 0xdfff) ? length : 0;
}

/// Keeps text from a save on its line, and out of the terminal's controls.
void append_escaped(std::string& out, std::string_view text, bool is_in_quotes) {
    constexpr std::string_view digits = "0123456789abcdef";
    while (!text.empty()) {
        const auto byte = static_cast<std::uint8_t>(text.front());
        const std::size_t length = byte < ' ' ? 0 : character_length(text);
        if (is_in_quotes && (byte == '"' || byte == '\\')) out += '\\';
        if (length != 0) {
            out += text.substr(0, length);
        } else {
            out += byte == '\n' ? "\\n" : std::string("\\u00") + digits[byte / 16] + digits[byte % 16];
        }
        text.remove_prefix(length != 0 ? length : 1);
    }
}

class Rows : public Outline {
public:
    static constexpr std::string_view equals = " = ";
    std::string text;

    void open(std::string_view name, Branch kind) override {
        const std::size_t length = kind == Branch::group ? path_.size() : descend(name);
        levels_.push_back({kind, length});
    }

    void close() override {
        const Level level = levels_.back();
        if (level.parts == 0 && level.kind != Branch::group) add_row(level.kind == Branch::list ? "[]" : "{}");
        path_.resize(level.outer_length);
        levels_.pop_back();
    }

    void add(std::string_view name, Leaf kind, std::string_view value) override {
        const std::size_t length = descend(name);
        add_row(kind == Leaf::text ? json_string(value) : value);
        path_.resize(length);
    }

private:
    struct Level {
        Branch kind;
        std::size_t outer_length;
        std::size_t parts = 0;
    };

    /// Gives the length that the path had.
    std::size_t descend(std::string_view name) {
        const std::size_t length = path_.size();
        const std::size_t index = levels_.back().parts++;
        if (levels_.back().kind == Branch::list) {
            path_ += "[" + std::to_string(index) + "]";
        } else {
            if (length != 0) path_ += '.';
            append_escaped(path_, name, false);
        }
        return length;
    }

    void add_row(std::string_view value) {
        text.append(path_).append(equals);
        append_escaped(text, value, false);
        check_length(text += '\n');
    }

    std::string path_;
    std::vector<Level> levels_{{Branch::group, 0}};
};

class Json : public Outline {
public:
    std::string text = "{";

    void open(std::string_view name, Branch kind) override {
        begin(name);
        text += kind == Branch::list ? '[' : '{';
        closers_ += kind == Branch::list ? ']' : '}';
        is_empty_ = true;
    }

    void close() override {
        if (!is_empty_) new_line(closers_.size() - 1);
        text += closers_.back();
        closers_.pop_back();
        is_empty_ = false;
    }

    void add(std::string_view name, Leaf kind, std::string_view value) override {
        begin(name);
        text += kind == Leaf::literal ? std::string(value) : json_string(value);
    }

private:
    void new_line(std::size_t depth) { check_length(text.append("\n").append(depth * 2, ' ')); }

    void begin(std::string_view name) {
        if (!is_empty_) text += ',';
        is_empty_ = false;
        new_line(closers_.size());
        if (closers_.back() == '}') text += json_string(name) + ": ";
    }

    std::string closers_ = "}";
    bool is_empty_ = true;
};

std::string rows_of(const Save& save) {
    Rows rows;
    outline_save(save, rows);
    return std::move(rows.text);
}

template <class Visit>
void for_each_row(std::string_view rows, Visit visit) {
    while (!rows.empty()) {
        const std::string_view row = rows.substr(0, rows.find('\n'));
        const std::size_t middle = row.find(Rows::equals);
        visit(row.substr(0, middle), row.substr(middle + Rows::equals.size()));
        rows.remove_prefix(row.size() + 1);
    }
}

/// Rows can share a path, as with a script's variable `world`. They are matched in their order.
std::vector<Difference> compare_rows(std::string_view left, std::string_view right) {
    using View = std::string_view;
    constexpr View absent = "absent";
    std::multimap<View, View> unmatched;
    for_each_row(right, [&](View path, View value) { unmatched.emplace(path, value); });
    const auto take_first = [&](View path) -> std::optional<View> {
        const auto first = unmatched.lower_bound(path);
        if (first == unmatched.end() || first->first != path) return std::nullopt;
        return unmatched.extract(first).mapped();
    };
    std::vector<Difference> found;
    const auto add = [&](View path, View ours, View theirs) {
        found.push_back({std::string(path), std::string(ours), std::string(theirs)});
    };
    for_each_row(left, [&](View path, View value) {
        if (const std::optional<View> other = take_first(path); other != value)
            add(path, value, other.value_or(absent));
    });
    for_each_row(right, [&](View path, View /*value*/) {
        if (const std::optional<View> extra = take_first(path)) add(path, absent, *extra);
    });
    return found;
}

}  // namespace

Result<std::string> save_text(const Save& save) {
    return refusals_as_errors([&] { return rows_of(save); });
}

Result<std::string> save_json(const Save& save) {
    return refusals_as_errors([&] {
        Json json;
        outline_save(save, json);
        json.close();
        return std::move(json.text) + '\n';
    });
}

Result<std::vector<Difference>> differences(const Save& left, const Save& right) {
    return refusals_as_errors([&] { return compare_rows(rows_of(left), rows_of(right)); });
}

std::string json_string(std::string_view text) {
    std::string out = "\"";
    append_escaped(out, text, true);
    return out + '"';
}

}  // namespace migoi::runtime::live
