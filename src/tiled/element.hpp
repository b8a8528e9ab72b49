// A Tiled file as a tree in the shape of TMX, and checked access to it.
#pragma once
#include <pugixml.hpp>

#include "tiled/contents.hpp"

namespace migoi::tiled {

using Element = pugi::xml_node;

/// Takes XML or JSON, and refuses it unless it is a `kind`: a map, a tileset or a template.
Element parse_document(std::string_view bytes, const char* kind, pugi::xml_document& document);
/// Gives a root without a `type` the name `kind`.
void parse_json(std::string_view text, const char* kind, pugi::xml_document& document);
/// Such as "line 3".
std::string line_at(std::string_view text, std::size_t offset);

// pugixml leaves out what it has no memory for, and these throw `std::bad_alloc` instead. A null element takes nothing.
Element add_child(Element owner, const char* name);
void add_attribute(Element owner, const char* name, const char* value);
void set_name(Element element, const char* name);
void set_text(Element element, const char* text);

std::string_view trimmed(std::string_view text);
/// `what` names the text in a problem.
std::string checked_text(std::string_view text, std::string_view what);
std::int64_t parse_integer(std::string_view text, std::string_view what, std::int64_t least, std::int64_t most);
double parse_real(std::string_view text, std::string_view what);
float parse_coordinate(std::string_view text, std::string_view what);
bool parse_flag(std::string_view text, std::string_view what);
/// `#AARRGGBB` or `#RRGGBB`; the sign is optional. Nothing for an empty text.
std::optional<Color> parse_color(std::string_view text, std::string_view what);

// These read an attribute, which may be missing.
std::string text_in(Element element, const char* name);
std::int32_t integer_in(Element element, const char* name, std::int32_t least, std::int32_t most,
                        std::int32_t otherwise = 0);
float coordinate_in(Element element, const char* name, float otherwise = 0);
bool flag_in(Element element, const char* name, bool otherwise);
std::optional<Color> color_in(Element element, const char* name);
/// Tiled 1.9 writes `class`, and the versions before and after it `type`.
std::string class_in(Element element);

}  // namespace migoi::tiled
