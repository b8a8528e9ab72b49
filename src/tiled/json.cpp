// Turns Tiled's JSON into the tree that its XML would give, so that one reader serves both.
#include <nlohmann/json.hpp>

#include "core/characters.hpp"
#include "tiled/element.hpp"

namespace migoi::tiled {
namespace {

/// What becomes of a JSON array.
struct ListShape {
    std::string_view key;
    const char* wrapper;  ///< Null if the items are children of the array's owner.
    const char* item;
};

constexpr std::array list_shapes{
    ListShape{"layers", nullptr, "layer"},        ListShape{"tilesets", nullptr, "tileset"},
    ListShape{"objects", nullptr, "object"},      ListShape{"tiles", nullptr, "tile"},
    ListShape{"chunks", "data", "chunk"},         ListShape{"data", "data", "item"},
    ListShape{"animation", "animation", "frame"}, ListShape{"properties", "properties", "property"},
    ListShape{"polygon", "polygon", "point"},     ListShape{"polyline", "polyline", "point"},
};

void move_attribute(Element from, const char* name, Element to, const char* new_name) {
    const pugi::xml_attribute given = from.attribute(name);
    if (!given.empty()) add_attribute(to, new_name, given.value());
    from.remove_attribute(given);
}

void reshape_image(Element owner) {
    if (owner.attribute("image").empty()) return;
    const Element image = add_child(owner, "image");
    move_attribute(owner, "image", image, "source");
    move_attribute(owner, "imagewidth", image, "width");
    move_attribute(owner, "imageheight", image, "height");
    move_attribute(owner, "transparentcolor", image, "trans");
}

void reshape_layer(Element layer) {
    const std::string type = layer.attribute("type").value();
    layer.remove_attribute("type");
    if (type != "tilelayer") set_name(layer, type.c_str());
    const Element data = layer.child("data");
    add_attribute(data, "encoding", layer.attribute("encoding").as_string("csv"));
    move_attribute(layer, "compression", data, "compression");
}

void reshape_points(Element line) {
    std::string points;
    for (const Element point : line.children("point"))
        points.append(point.attribute("x").value()).append(",").append(point.attribute("y").value()).append(" ");
    add_attribute(line, "points", points.c_str());
}

void reshape_object(Element object) {
    for (const char* shape : {"ellipse", "point"}) {
        if (object.attribute(shape).as_bool()) add_child(object, shape);
    }
    reshape_points(object.child("polygon"));
    reshape_points(object.child("polyline"));
    set_text(object.child("text"), object.child("text").attribute("text").value());
}

/// For an element that is complete.
void reshape(Element element) {
    const std::string name = element.name();
    reshape_image(element);
    if (name == "layer") reshape_layer(element);
    if (name == "object") reshape_object(element);
    if (name == "chunk") set_text(element, element.child_value("data"));
}

bool closes_after_comma(std::string_view text) {
    return (text.ends_with(']') || text.ends_with('}')) && trimmed(text.substr(0, text.size() - 1)).ends_with(',');
}

/// Takes the parser's events. Unlike a `nlohmann::json`, the tree costs two bytes for an empty cell.
class TreeBuilder {
public:
    TreeBuilder(std::string_view text, Element root) : text_(text), root_(root) {}

    static bool null() { return true; }
    static bool binary(const nlohmann::json::binary_t& /*bytes*/) { return true; }
    bool boolean(bool value) { return add(value ? "true" : "false", "bool"); }
    bool number_integer(std::int64_t value) { return add(std::to_string(value), "int"); }
    bool number_unsigned(std::uint64_t value) { return add(std::to_string(value), "int"); }
    bool number_float(double value, const std::string& /*in_locale*/) {
        return add(nlohmann::json(value).dump(), "float");
    }
    bool string(const std::string& value) { return add(value, "string"); }
    bool key(const std::string& name) {
        key_ = name;
        return true;
    }

    bool start_object(std::size_t /*size*/) {
        if (open_.empty()) return enter({root_});
        Open& owner = open_.back();
        if (owner.item != nullptr) return enter({add_child(owner.element, owner.item)});
        if (owner.holds_members) return enter({add_child(add_member("class"), "properties"), nullptr, true});
        if (key_ == "value") return enter({add_child(owner.element, "properties"), nullptr, true});
        if (key_ == "properties" || key_ == "tileproperties")
            throw Problem{"this is the JSON of Tiled before 1.2; save it with a newer one"};
        return enter({add_child(owner.element, key_.c_str())});
    }
    bool end_object() {
        if (!open_.back().holds_members) reshape(open_.back().element);
        open_.pop_back();
        return true;
    }

    bool start_array(std::size_t /*size*/) {
        Open& owner = open_.back();
        const auto shape = std::ranges::find(list_shapes, key_, &ListShape::key);  // NOLINT(readability-qualified-auto)
        if (shape == list_shapes.end() || owner.item != nullptr || owner.holds_members) return enter({{}, "item"});
        return enter(
            {shape->wrapper != nullptr ? add_child(owner.element, shape->wrapper) : owner.element, shape->item});
    }
    bool end_array() {
        if (!open_.back().numbers.empty()) set_text(open_.back().element, open_.back().numbers.c_str());
        open_.pop_back();
        return true;
    }

    [[nodiscard]] bool parse_error(std::size_t offset, const std::string& last, const std::exception& error) const {
        std::string found = "see " + quote(trimmed(last));
        if (offset > text_.size()) {
            found = "it ends too early";
        } else if (std::string_view(error.what()).find("ill-formed UTF-8") != std::string_view::npos) {
            found = "a string is not UTF-8; save the file in that encoding";
        } else if (offset != 0 && core::find_curly_quote(text_.substr(offset - 1)) == 0) {
            found = core::curly_quote_advice;
        } else if (offset != 0 && text_[offset - 1] == '/') {
            found = "it cannot hold comments";
        } else if (offset != 0 && closes_after_comma(text_.substr(0, offset))) {
            found = "remove the comma after the last item";
        }
        throw Problem{line_at(text_, offset - 1) + ": this is not well-formed JSON: " + found};
    }

private:
    struct Open {
        Element element;             ///< Null for what we do not read.
        const char* item = nullptr;  ///< Null unless it is an array.
        bool holds_members = false;  ///< It is the value of a property, which has no types in JSON.
        std::string numbers{};
    };

    bool enter(Open inner) {
        containers_.take(1);
        // A group takes two levels, a class one, and a few lie between them.
        if (open_.size() > 4 * limit::nesting) throw Problem{"the JSON is nested too deeply"};
        open_.push_back(std::move(inner));
        return true;
    }

    Element add_member(const char* type) {
        containers_.take(1);
        const Element member = add_child(open_.back().element, "property");
        add_attribute(member, "name", key_.c_str());
        add_attribute(member, "type", type);
        return member;
    }

    bool add(const std::string& value, const char* type) {
        Open& owner = open_.back();
        if (owner.item != nullptr) {
            owner.numbers.append(owner.numbers.empty() ? "" : ",").append(value);
        } else if (owner.holds_members) {
            add_attribute(add_member(type), "value", value.c_str());
        } else if (key_ == "data") {
            set_text(add_child(owner.element, "data"), value.c_str());
        } else {
            add_attribute(owner.element, key_.c_str(), value.c_str());
        }
        return true;
    }

    std::string_view text_;
    Element root_;
    std::vector<Open> open_;
    std::string key_;
    Allowance containers_{limit::json_containers, "objects, arrays and class members in a JSON file"};
};

}  // namespace

void parse_json(std::string_view text, const char* kind, pugi::xml_document& document) {
    const Element root = add_child(document, "root");
    TreeBuilder builder(text, root);
    nlohmann::json::sax_parse(text.begin(), text.end(), &builder);
    set_name(root, root.attribute("type").as_string(kind));
}

}  // namespace migoi::tiled
