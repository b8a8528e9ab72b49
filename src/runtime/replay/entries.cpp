#include "runtime/replay/entries.hpp"

#include "runtime/stack_watch.hpp"

namespace migoi::embed {
namespace {

namespace live = runtime::live;

/// The numbers are stored.
enum class Tag : std::uint8_t {
    nothing,
    no,
    yes,
    integer,
    float32,
    float64,
    text,
    new_text,
    recent_text,
    vec2,
    vec3,
    id,
    entity,
    list,
};

constexpr std::size_t recent_texts = 1024;
constexpr std::size_t longest_recent_text = 255;
/// A map adds a level for its entries, and an entry two around its values.
constexpr std::uint32_t deepest_list = 2 * detail::max_value_depth + 4;

struct ValuePutter {
    std::string& out;
    RecentTexts* recent;

    void tag(Tag which) const { out += static_cast<char>(which); }

    void operator()(std::monostate /*nothing*/) const { tag(Tag::nothing); }
    void operator()(bool truth) const { tag(truth ? Tag::yes : Tag::no); }
    void operator()(std::int64_t integer) const {
        tag(Tag::integer);
        live::put_signed(out, integer);
    }
    void operator()(double real) const {
        const bool is_float = static_cast<double>(static_cast<float>(real)) == real;
        tag(is_float ? Tag::float32 : Tag::float64);
        is_float ? live::put_real(out, static_cast<float>(real)) : live::put_real(out, real);
    }
    void operator()(Vec2 vector) const {
        tag(Tag::vec2);
        for (const float part : {vector.x, vector.y}) live::put_real(out, part);
    }
    void operator()(Vec3 vector) const {
        tag(Tag::vec3);
        for (const float part : {vector.x, vector.y, vector.z}) live::put_real(out, part);
    }
    void operator()(Id id) const {
        tag(Tag::id);
        live::put_fixed(out, static_cast<std::uint64_t>(id), sizeof id);
    }
    void operator()(Entity entity) const {
        tag(Tag::entity);
        for (const std::uint32_t part : {entity.slot, entity.generation}) live::put_number(out, part);
    }
    void operator()(const Value::List& items) const {
        tag(Tag::list);
        put_items(items);
    }
    void operator()(const std::string& text) const {
        if (recent == nullptr || text.size() > longest_recent_text) {
            tag(Tag::text);
            return put_text(text);
        }
        recent->resize(recent_texts);
        const std::size_t place = static_cast<std::uint64_t>(core::id_of(text)) % recent_texts;
        const bool is_new = (*recent)[place] != text;
        tag(is_new ? Tag::new_text : Tag::recent_text);
        live::put_number(out, place);
        if (is_new) put_text((*recent)[place] = text);
    }

    void put_text(const std::string& text) const {
        live::put_number(out, text.size());
        out += text;
    }
    void put_items(const Value::List& items) const {
        live::put_number(out, items.size());
        for (const Value& item : items) std::visit(*this, item.data);
    }
};

struct ValueTaker {
    live::ByteReader& in;
    RecentTexts& recent;

    [[nodiscard]] float take_float() const {
        return std::bit_cast<float>(static_cast<std::uint32_t>(in.fixed(sizeof(float))));
    }
    [[nodiscard]] std::uint32_t take_word() const { return static_cast<std::uint32_t>(in.number_up_to(UINT32_MAX)); }

    [[nodiscard]] const std::string& take_recent(bool is_new) const {
        recent.resize(recent_texts);
        std::string& text = recent[in.number_up_to(recent_texts - 1)];
        if (is_new) text = in.bytes(in.number_up_to(longest_recent_text));
        return text;
    }

    [[nodiscard]] Value::List take_items(std::uint32_t depth) const {
        live::require(depth <= deepest_list, "a value is nested too deeply");
        if (runtime::is_too_deep_for_stack(depth))
            throw live::Refusal{"a value in the recording is nested too deeply for the C++ stack"};
        Value::List items;
        for (std::uint64_t rest = in.number_up_to(in.size()); rest > 0; --rest) {
            const auto tag = static_cast<Tag>(in.fixed(1));
            items.push_back(tag == Tag::list ? Value{take_items(depth + 1)} : take_leaf(tag));
        }
        return items;
    }

    [[nodiscard]] Value take_leaf(Tag tag) const {
        switch (tag) {
            case Tag::nothing: return {};
            case Tag::no: return {false};
            case Tag::yes: return {true};
            case Tag::integer: return {in.signed_number()};
            case Tag::float32: return {static_cast<double>(take_float())};
            case Tag::float64: return {std::bit_cast<double>(in.fixed(sizeof(double)))};
            case Tag::text: return {std::string(in.bytes(in.number()))};
            case Tag::new_text: return {take_recent(true)};
            case Tag::recent_text: return {take_recent(false)};
            case Tag::vec2: return {Vec2{take_float(), take_float()}};
            case Tag::vec3: return {Vec3{take_float(), take_float(), take_float()}};
            case Tag::id: return {Id{in.fixed(sizeof(Id))}};
            case Tag::entity: return {Entity{take_word(), take_word()}};
            default: live::refuse_damage("a value is of no known kind");
        }
    }
};

}  // namespace

void put_value(std::string& out, const Value& value, RecentTexts* recent) {
    std::visit(ValuePutter{out, recent}, value.data);
}

void put_entry(std::string& out, Act act, const Value::List& operands, RecentTexts& recent) {
    out += static_cast<char>(act);
    ValuePutter{out, &recent}.put_items(operands);
}

Entry take_entry(live::ByteReader& in, RecentTexts& recent) {
    const auto act = static_cast<Act>(in.number_up_to(static_cast<std::uint64_t>(Act::hash)));
    return {act, ValueTaker{in, recent}.take_items(0)};
}

}  // namespace migoi::embed
