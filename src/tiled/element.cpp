#include "tiled/element.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include <migoi/detail/text.hpp>

#include "core/characters.hpp"
#include "core/encoding.hpp"
#include "core/markup.hpp"

namespace migoi::tiled {
namespace {

void parse_xml(std::string_view text, pugi::xml_document& document) {
    Allowance(limit::xml_tags, "XML tags in one file").take(static_cast<std::uint64_t>(std::ranges::count(text, '<')));
    const pugi::xml_parse_result result = document.load_buffer(
        text.data(), text.size(), pugi::parse_default | pugi::parse_ws_pcdata_single, pugi::encoding_utf8);
    if (result) return;
    if (result.status == pugi::status_out_of_memory) throw std::bad_alloc();
    const std::size_t at = std::min(static_cast<std::size_t>(result.offset), text.size());
    const bool is_curly = core::find_curly_quote(text.substr(at)) == 0;
    throw Problem{line_at(text, at) + ": this is not well-formed XML: " +
                  std::string(is_curly ? core::curly_quote_advice : result.description())};
}

template <class Number, class... Base>
bool read_number(std::string_view text, Number& number, Base... base) {
    const char* end = text.data() + text.size();
    const std::from_chars_result result = std::from_chars(text.data(), end, number, base...);
    return result.ec == std::errc() && result.ptr == end;
}

Problem misfit(std::string_view what, std::string_view text, const std::string& wanted) {
    return {quote(what) + " is " + quote(text) + ", which is not " + wanted};
}

}  // namespace

Element parse_document(std::string_view bytes, const char* kind, pugi::xml_document& document) {
    std::string text = core::decode_file(bytes);
    if (trimmed(text).starts_with('<')) {
        core::blank_spaces_in_xml(text);
        parse_xml(text, document);
    } else if (trimmed(text).starts_with('{') || trimmed(text).starts_with('/')) {  // The parser reports a comment.
        core::blank_spaces_in_json(text);
        parse_json(text, kind, document);
    } else {
        throw Problem{trimmed(text).empty() ? "the file is empty" : "this is neither XML nor JSON"};
    }
    const Element root = document.document_element();
    if (std::string_view(root.name()) != kind)
        throw Problem{"this is not a Tiled " + std::string(kind) + ", but a " + quote(root.name())};
    return root;
}

std::string line_at(std::string_view text, std::size_t offset) {
    return "line " + std::to_string(1 + std::ranges::count(text.substr(0, offset), '\n'));
}

Element add_child(Element owner, const char* name) {
    const Element child = owner.append_child(pugi::node_element);
    if (!owner.empty() && child.empty()) throw std::bad_alloc();
    set_name(child, name);
    return child;
}

void add_attribute(Element owner, const char* name, const char* value) {
    pugi::xml_attribute added = owner.append_attribute("");
    if (!owner.empty() && !(added.set_name(name) && added.set_value(value))) throw std::bad_alloc();
}

void set_name(Element element, const char* name) {
    if (!element.empty() && !element.set_name(name)) throw std::bad_alloc();
}

void set_text(Element element, const char* text) {
    if (!element.empty() && !element.text().set(text)) throw std::bad_alloc();
}

std::string_view trimmed(std::string_view text) { return core::without_outer_spaces(text); }

std::string checked_text(std::string_view text, std::string_view what) {
    if (!detail::is_valid_utf8(text)) throw misfit(what, text, "UTF-8; save the file in that encoding");
    return std::string(text);
}

std::int64_t parse_integer(std::string_view text, std::string_view what, std::int64_t least, std::int64_t most) {
    std::int64_t number = 0;
    std::string_view digits = trimmed(text);
    // Tools that keep every number as a float write `20.0`.
    if (digits.ends_with(".0")) digits.remove_suffix(2);
    if (!read_number(digits, number) || number < least || number > most)
        throw misfit(what, trimmed(text),
                     "a whole number from " + std::to_string(least) + " to " + std::to_string(most));
    return number;
}

double parse_real(std::string_view text, std::string_view what) {
    double number = 0;
    if (!read_number(trimmed(text), number) || !std::isfinite(number)) throw misfit(what, text, "a number");
    return number;
}

float parse_coordinate(std::string_view text, std::string_view what) {
    const double number = parse_real(text, what);
    if (std::abs(number) > limit::coordinate)
        throw misfit(what, text, "within " + std::to_string(limit::coordinate) + " of zero");
    // JSON has no negative zero as Tiled writes it.
    return static_cast<float>(number) + 0.0F;
}

bool parse_flag(std::string_view text, std::string_view what) {
    const std::string_view word = trimmed(text);
    if (word == "true" || word == "1") return true;
    if (word == "false" || word == "0") return false;
    throw misfit(what, text, "`true` or `false`");
}

std::optional<Color> parse_color(std::string_view text, std::string_view what) {
    if (text.empty()) return std::nullopt;
    const std::string_view digits = text.substr(text.starts_with('#') ? 1 : 0);
    std::uint32_t bits = 0;
    if ((digits.size() != 6 && digits.size() != 8) || !read_number(digits, bits, 16))
        throw misfit(what, text, "a colour such as `#ff8000`");
    const auto byte = [&](int place) { return static_cast<std::uint8_t>(bits >> (8 * place)); };
    return Color{byte(2), byte(1), byte(0), digits.size() == 8 ? byte(3) : Color{}.alpha};
}

std::string text_in(Element element, const char* name) { return checked_text(element.attribute(name).value(), name); }

std::int32_t integer_in(Element element, const char* name, std::int32_t least, std::int32_t most,
                        std::int32_t otherwise) {
    const pugi::xml_attribute given = element.attribute(name);
    if (!given.empty()) return static_cast<std::int32_t>(parse_integer(given.value(), name, least, most));
    if (otherwise < least) throw Problem{quote(name) + " is missing"};
    return otherwise;
}

float coordinate_in(Element element, const char* name, float otherwise) {
    const pugi::xml_attribute given = element.attribute(name);
    return given.empty() ? otherwise : parse_coordinate(given.value(), name);
}

bool flag_in(Element element, const char* name, bool otherwise) {
    const pugi::xml_attribute given = element.attribute(name);
    return given.empty() ? otherwise : parse_flag(given.value(), name);
}

std::optional<Color> color_in(Element element, const char* name) {
    return parse_color(element.attribute(name).value(), name);
}

std::string class_in(Element element) {
    std::string name = text_in(element, "class");
    return name.empty() ? text_in(element, "type") : name;
}

}  // namespace migoi::tiled
