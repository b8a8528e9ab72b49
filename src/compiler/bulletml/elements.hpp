// BulletML's vocabulary: which elements there are, and which of them each one may hold.
#pragma once

#include "compiler/bulletml/document.hpp"
#include "compiler/bulletml/pattern.hpp"

namespace migoi::compiler::bulletml {

enum class Tag : std::uint8_t {
    bulletml,
    action,
    bullet,
    fire,
    action_ref,
    bullet_ref,
    fire_ref,
    repeat,
    wait,
    vanish,
    change_direction,
    change_speed,
    accel,
    direction,
    speed,
    horizontal,
    vertical,
    term,
    times,
    param,
};

/// As it is spelt in a file.
std::string_view name_of(Tag tag);
/// With any namespace prefix.
std::optional<Tag> tag_named(std::string_view name);
std::vector<std::string> children_allowed_in(Tag parent);
/// The values of its `type`, of which the first is the default. They are in the order of `Basis`.
std::vector<std::string> types_of(Tag tag);
bool holds_formula(Tag tag);

inline bool is_definition(Tag tag) { return tag == Tag::action || tag == Tag::bullet || tag == Tag::fire; }
inline bool is_reference(Tag tag) { return tag == Tag::action_ref || tag == Tag::bullet_ref || tag == Tag::fire_ref; }

/// The element that `reference` refers to.
inline Tag target_of(Tag reference) {
    if (reference == Tag::action_ref) return Tag::action;
    return reference == Tag::bullet_ref ? Tag::bullet : Tag::fire;
}

/// An element that stands where BulletML allows it.
struct Element {
    Tag tag = Tag::bulletml;
    pugi::xml_node node;
    Span span;  ///< Of its name.
    Origin origin;
    std::vector<Element> children;
    std::vector<Extra> extras;  ///< Only of a bullet or a fire.

    [[nodiscard]] pugi::xml_attribute label() const { return node.attribute("label"); }

    /// The first child of that kind, or null.
    [[nodiscard]] const Element* find(Tag wanted) const;
};

/// Gives the tree of BulletML's own elements, whose depth and size are bounded. What is misplaced, repeated or
/// unknown is reported, and left out unless it is an extra. Gives nothing if the file is not BulletML or passes a
/// limit.
std::optional<Element> read_elements(Document& document);

}  // namespace migoi::compiler::bulletml
