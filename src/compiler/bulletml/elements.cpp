#include "compiler/bulletml/elements.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "compiler/bulletml/read_formula.hpp"
#include "core/characters.hpp"

namespace migoi::compiler::bulletml {
namespace {

using pattern::trimmed;

constexpr int deepest_elements = 200;
constexpr int deepest_repeats = 24;
constexpr int most_elements = 20'000;
constexpr std::size_t longest_key = 200;

/// A set of tags, one bit each.
using Tags = std::uint32_t;

template <class... Each>
constexpr Tags any_of(Each... tags) {
    return ((1U << static_cast<unsigned>(tags)) | ...);
}

constexpr Tags actions = any_of(Tag::action, Tag::action_ref);
constexpr Tags bullets = any_of(Tag::bullet, Tag::bullet_ref);
constexpr Tags commands = actions | any_of(Tag::fire, Tag::fire_ref, Tag::repeat, Tag::wait, Tag::vanish,
                                           Tag::change_direction, Tag::change_speed, Tag::accel);

struct Rule {
    std::string_view name;
    Tags many = 0;  ///< The children that it may hold any number of.
    Tags once = 0;
    bool holds_formula = false;
};

/// In the order of `Tag`.
constexpr std::array<Rule, 20> rules{{
    {.name = "bulletml", .many = any_of(Tag::action, Tag::bullet, Tag::fire)},
    {.name = "action", .many = commands},
    {.name = "bullet", .many = actions, .once = any_of(Tag::direction, Tag::speed)},
    {.name = "fire", .once = bullets | any_of(Tag::direction, Tag::speed)},
    {.name = "actionRef", .many = any_of(Tag::param)},
    {.name = "bulletRef", .many = any_of(Tag::param)},
    {.name = "fireRef", .many = any_of(Tag::param)},
    {.name = "repeat", .many = commands, .once = any_of(Tag::times)},
    {.name = "wait", .holds_formula = true},
    {.name = "vanish"},
    {.name = "changeDirection", .once = any_of(Tag::direction, Tag::term)},
    {.name = "changeSpeed", .once = any_of(Tag::speed, Tag::term)},
    {.name = "accel", .once = any_of(Tag::horizontal, Tag::vertical, Tag::term)},
    {.name = "direction", .holds_formula = true},
    {.name = "speed", .holds_formula = true},
    {.name = "horizontal", .holds_formula = true},
    {.name = "vertical", .holds_formula = true},
    {.name = "term", .holds_formula = true},
    {.name = "times", .holds_formula = true},
    {.name = "param", .holds_formula = true},
}};

const Rule& rule_of(Tag tag) { return rules[static_cast<std::size_t>(tag)]; }

std::optional<Tag> tag_spelt(std::string_view name) {
    const auto rule = std::ranges::find(rules, name, &Rule::name);
    return rule != rules.end() ? std::optional(static_cast<Tag>(rule - rules.begin())) : std::nullopt;
}

std::string advice_on_children(Tag parent) {
    std::string list;
    for (const std::string& name : children_allowed_in(parent)) list += (list.empty() ? "`<" : ", `<") + name + ">`";
    return fmt::format("`<{}>` holds {}", name_of(parent), list.empty() ? "no elements" : list);
}

/// With its colon, or empty.
std::string_view prefix_of(std::string_view name) { return name.substr(0, name.find(':') + 1); }

std::string_view without_prefix(std::string_view name) { return name.substr(prefix_of(name).size()); }

std::string text_in(pugi::xml_node node) {
    std::string text;
    for (const pugi::xml_node child : node.children()) text += is_text(child) ? child.value() : "";
    return text;
}

class ElementReader {
public:
    struct Abandoned {};

    explicit ElementReader(Document& document) : document_(document), prefix_(prefix_of(document.root().name())) {}

    Element read() {
        const pugi::xml_node node = document_.root();
        Origin comments;
        for (pugi::xml_node before = node.parent().first_child(); before != node; before = before.next_sibling())
            comments.add_comment(before.value());
        Element root = begin(Tag::bulletml, node, std::move(comments));
        if (tag_of(node) != Tag::bulletml)
            fail(root, fmt::format("a pattern begins with `<bulletml>`, not `<{}>`", printable(node.name())));
        read_children(root, {});
        reject_elements_after(node);
        return root;
    }

private:
    struct Depth {
        int elements = 1;
        int repeats = 0;
    };

    [[noreturn]] void fail(const Element& element, std::string_view message) {
        document_.error(element.span, message);
        throw Abandoned{};
    }

    /// An element with a prefix other than the root's belongs to someone else, whatever its name.
    [[nodiscard]] std::optional<Tag> tag_of(pugi::xml_node node) const {
        std::string_view name = node.name();
        if (name.starts_with(prefix_)) name.remove_prefix(prefix_.size());
        return tag_spelt(name);
    }

    [[nodiscard]] Element begin(Tag tag, pugi::xml_node node, Origin origin) const {
        const Span span = document_.span_of(node.name());
        origin.line = document_.line_of(span);
        return {tag, node, span, std::move(origin)};
    }

    void read_children(Element& parent, Depth depth) {
        check_limits(parent, depth);
        Origin comments;
        Tags seen = 0;
        for (const pugi::xml_node node : parent.node.children()) {
            if (node.type() == pugi::node_comment) comments.add_comment(node.value());
            if (is_text(node)) check_text(parent, core::without_outer_spaces(node.value()));
            if (node.type() != pugi::node_element) continue;
            const std::optional<Tag> tag = tag_of(node);
            if (!tag) {
                take_unknown(parent, node, depth);
            } else if (Element child = begin(*tag, node, std::exchange(comments, {})); admit(parent, child, seen)) {
                read_children(child, {depth.elements + 1, depth.repeats + (tag == Tag::repeat ? 1 : 0)});
                parent.children.push_back(std::move(child));
            }
        }
    }

    void check_limits(const Element& element, Depth depth) {
        if (++element_count_ > most_elements)
            fail(element, fmt::format("this pattern has over {} elements", most_elements));
        if (depth.elements > deepest_elements)
            fail(element, fmt::format("elements nest over {} deep", deepest_elements));
        if (depth.repeats > deepest_repeats)
            fail(element, fmt::format("`<repeat>` nests over {} deep", deepest_repeats));
    }

    void check_text(const Element& parent, std::string_view text) {
        if (rule_of(parent.tag).holds_formula || text.empty()) return;
        document_.warning(document_.span_of(text), fmt::format("text in `<{}>` is ignored", name_of(parent.tag)))
            .help(advice_on_children(parent.tag));
    }

    bool admit(const Element& parent, const Element& child, Tags& seen) {
        const Rule& rule = rule_of(parent.tag);
        const Tags tag = any_of(child.tag);
        if (((rule.many | rule.once) & tag) == 0) {
            document_.error(child.span, fmt::format("`<{}>` does not belong in `<{}>`", name_of(child.tag), rule.name))
                .help(advice_on_children(parent.tag));
            return false;
        }
        if ((rule.once & seen & tag) != 0) {
            document_.warning(child.span, fmt::format("this `<{}>` is ignored: its `<{}>` already has one",
                                                      name_of(child.tag), rule.name));
            return false;
        }
        seen |= (tag & bullets) != 0 ? bullets : tag;
        return true;
    }

    void take_unknown(Element& parent, pugi::xml_node node, Depth depth) {
        const bool is_extra = parent.tag == Tag::bullet || parent.tag == Tag::fire;
        if (is_extra) add_extras(parent, "", node, depth);
        const std::string_view name = node.name();
        if (!unknown_names_.emplace(name, is_extra).second) return;
        Diagnostic& warning = document_.warning(
            document_.span_of(name), fmt::format("`<{}>` is not a BulletML element, and is {}", printable(name),
                                                 is_extra ? "left for the game to read" : "ignored"));
        // Correcting the opening tag alone would break the XML, so the suggestion is not offered as an edit.
        warning.suggest(name, children_allowed_in(parent.tag)).edit.reset();
    }

    /// `path` is the key of the element around it, with a dot.
    void add_extras(Element& owner, const std::string& path, pugi::xml_node node, Depth depth) {
        const auto add = [&](const std::string& key, std::string_view text) {
            check_limits(owner, depth);
            if (!is_valid_utf8(node.name()) || !is_valid_utf8(text)) document_.reject_encoding(node.name());
            owner.extras.push_back({printable(key, longest_key), printable(trimmed(text), text.size())});
        };
        add(path + printable(without_prefix(node.name()), longest_key), text_in(node));
        const std::string inner_path = owner.extras.back().key + '.';
        for (const pugi::xml_attribute attribute : node.attributes()) {
            const std::string_view name = attribute.name();
            if (!name.starts_with("xmlns")) add(inner_path + std::string(without_prefix(name)), attribute.value());
        }
        for (const pugi::xml_node child : node.children()) {
            if (child.type() == pugi::node_element) add_extras(owner, inner_path, child, {depth.elements + 1});
        }
    }

    void reject_elements_after(pugi::xml_node root) {
        for (pugi::xml_node node = root.next_sibling(); !node.empty(); node = node.next_sibling()) {
            if (node.type() == pugi::node_element)
                document_.error(document_.span_of(node.name()), "this element stands after the end of `<bulletml>`");
        }
    }

    Document& document_;
    std::string_view prefix_;
    std::set<std::pair<std::string_view, bool>> unknown_names_;  ///< With whether it is an extra.
    int element_count_ = 0;
};

}  // namespace

std::string_view name_of(Tag tag) { return rule_of(tag).name; }

std::vector<std::string> children_allowed_in(Tag parent) {
    std::vector<std::string> names;
    for (std::size_t tag = 0; tag < rules.size(); ++tag) {
        if (((rule_of(parent).many | rule_of(parent).once) & any_of(tag)) != 0) names.emplace_back(rules[tag].name);
    }
    return names;
}

std::vector<std::string> types_of(Tag tag) {
    if (tag == Tag::bulletml) return {"vertical", "horizontal"};
    if (tag == Tag::direction) return {"aim", "absolute", "relative", "sequence"};
    if (tag == Tag::speed || tag == Tag::horizontal || tag == Tag::vertical)
        return {"absolute", "relative", "sequence"};
    return {};
}

std::optional<Tag> tag_named(std::string_view name) { return tag_spelt(without_prefix(name)); }

bool holds_formula(Tag tag) { return rule_of(tag).holds_formula; }

const Element* Element::find(Tag wanted) const {
    const auto found = std::ranges::find(children, wanted, &Element::tag);
    return found != children.end() ? &*found : nullptr;
}

std::optional<Element> read_elements(Document& document) {
    if (document.root().empty()) return std::nullopt;
    try {
        return ElementReader(document).read();
    } catch (const ElementReader::Abandoned&) {
        return std::nullopt;
    }
}

}  // namespace migoi::compiler::bulletml
