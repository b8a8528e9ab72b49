#include "compiler/bulletml/read_pattern.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "compiler/bulletml/read_formula.hpp"

namespace migoi::compiler::bulletml {
namespace {

constexpr int most_top_actions = 100;
constexpr std::size_t most_labels_compared = 20'000;

Kind kind_of(Tag definition) {
    if (definition == Tag::action) return Kind::action;
    return definition == Tag::bullet ? Kind::bullet : Kind::fire;
}

std::string_view label_of(const Element& element) { return element.label().value(); }

class PatternReader {
public:
    explicit PatternReader(Document& document) : document_(document) {}

    Pattern read(const Element& root) {
        pattern_.origin = root.origin;
        pattern_.is_horizontal = type_of(root) == 1;
        declare_all(root);
        for (const Element& child : root.children) define(child);
        check_top_actions(root);
        return std::move(pattern_);
    }

private:
    void declare_all(const Element& element) {
        if (is_definition(element.tag)) {
            const DefinitionId id = ids_[&element] = pattern_.definitions.size();
            pattern_.definitions.push_back(
                {kind_of(element.tag), element.origin, std::string(label_of(element)), element.extras});
            if (!label_of(element).empty()) labels_[element.tag][label_of(element)] = id;
        }
        for (const Element& child : element.children) declare_all(child);
    }

    void check_top_actions(const Element& root) {
        const auto count = std::ranges::count_if(pattern_.definitions, &Definition::is_top);
        if (count > most_top_actions)
            document_.error(root.span, fmt::format("this pattern has over {} top actions", most_top_actions));
        if (count > 0) return;
        document_.error(root.span, "this pattern has nothing to run")
            .help("it starts with each `<action>` whose label begins with `top`");
    }

    DefinitionId define(const Element& element) {
        const DefinitionId id = ids_.at(&element);
        Definition& definition = pattern_.definitions[id];
        const int enclosing_parameters = std::exchange(parameters_, 0);
        definition.direction = quantity(element.find(Tag::direction));
        definition.speed = quantity(element.find(Tag::speed));
        definition.body = element.tag == Tag::bullet ? bullet_actions(element) : commands(element);
        definition.parameters = parameters_;
        parameters_ = std::max(parameters_, enclosing_parameters);
        if (element.tag == Tag::fire && definition.body.empty()) report_missing(element, Tag::bullet);
        return id;
    }

    std::vector<Command> commands(const Element& parent) {
        std::vector<Command> body;
        for (const Element& child : parent.children) {
            if (child.tag == Tag::times || child.tag == Tag::direction || child.tag == Tag::speed) continue;
            body.push_back({child.origin, command(child)});
        }
        return body;
    }

    /// Those written in place run before those referred to.
    std::vector<Command> bullet_actions(const Element& bullet) {
        std::vector<Command> body = commands(bullet);
        std::stable_partition(body.begin(), body.end(), [](const Command& action) {
            const Use* use = std::get_if<Use>(&action.what);
            return use != nullptr && use->is_in_place;
        });
        return body;
    }

    decltype(Command::what) command(const Element& element) {
        switch (element.tag) {
            case Tag::action:
            case Tag::bullet:
            case Tag::fire: return Use{.target = define(element), .is_in_place = true};
            case Tag::wait: return Wait{formula(element)};
            case Tag::vanish: return Vanish{};
            case Tag::repeat: return Repeat{required_formula(element, Tag::times), commands(element)};
            case Tag::change_direction:
                return ChangeDirection{quantity(element.find(Tag::direction)).value_or(Quantity{}),
                                       required_formula(element, Tag::term)};
            case Tag::change_speed:
                return ChangeSpeed{quantity(required(element, Tag::speed)).value_or(Quantity{}),
                                   required_formula(element, Tag::term)};
            case Tag::accel:
                return Accel{quantity(element.find(Tag::horizontal)), quantity(element.find(Tag::vertical)),
                             required_formula(element, Tag::term)};
            default: return reference(element);
        }
    }

    decltype(Command::what) reference(const Element& element) {
        std::vector<Formula> arguments;
        for (const Element& param : element.children) arguments.push_back(formula(param));
        const auto& labels = labels_[target_of(element.tag)];
        const auto found = labels.find(label_of(element));
        if (found == labels.end()) return dangling(element);
        return Use{.target = found->second, .arguments = std::move(arguments)};
    }

    Dangling dangling(const Element& element) {
        const std::string_view label = label_of(element);
        if (label.empty()) {
            document_.error(element.span, fmt::format("`<{}>` needs a `label`", name_of(element.tag)));
            return {};
        }
        const Tag target = target_of(element.tag);
        std::string message = fmt::format("no `<{}>` has the label `{}`", name_of(target), printable(label));
        document_.warning(document_.span_of(label), message)
            .help("the pattern faults if it gets here")
            .suggest(label, labels_to_suggest(target, label));
        return {std::move(message)};
    }

    /// Bounded, so that a file full of long labels and wrong references is still quick to read.
    std::vector<std::string> labels_to_suggest(Tag definition, std::string_view wanted) {
        std::vector<std::string> labels;
        if (printable(wanted) != wanted) return labels;
        for (const auto& [label, id] : labels_[definition]) {
            if (labels_compared_++ >= most_labels_compared) break;
            if (printable(label) == label) labels.emplace_back(label);
        }
        return labels;
    }

    void report_missing(const Element& parent, Tag child) {
        document_.error(parent.span, fmt::format("`<{}>` needs a `<{}>`", name_of(parent.tag), name_of(child)));
    }

    const Element* required(const Element& parent, Tag child) {
        const Element* found = parent.find(child);
        if (found == nullptr) report_missing(parent, child);
        return found;
    }

    Formula required_formula(const Element& parent, Tag child) {
        const Element* found = required(parent, child);
        return found != nullptr ? formula(*found) : number(0);
    }

    Formula formula(const Element& element) {
        std::optional<Formula> read = read_formula(element.node, document_);
        if (!read && element.tag != Tag::direction)
            document_.error(element.span, fmt::format("`<{}>` needs a number or a formula", name_of(element.tag)));
        if (read) parameters_ = std::max(parameters_, read->parameters);
        return std::move(read).value_or(number(0));
    }

    std::optional<Quantity> quantity(const Element* element) {
        if (element == nullptr) return std::nullopt;
        // Only a direction's types begin with `aim`.
        const std::size_t basis = type_of(*element) + (element->tag == Tag::direction ? 0 : 1);
        return Quantity{static_cast<Basis>(basis), formula(*element), element->origin.line};
    }

    /// Its place in `types_of`.
    std::size_t type_of(const Element& element) {
        const std::vector<std::string> choices = types_of(element.tag);
        const std::string_view type = element.node.attribute("type").as_string("none");
        const auto found = std::ranges::find(choices, type);
        if (found != choices.end()) return static_cast<std::size_t>(found - choices.begin());
        if (type == "none") return 0;
        std::string list;
        for (const std::string& name : choices) list += (list.empty() ? "`" : ", `") + name + "`";
        document_
            .error(document_.span_of(type),
                   fmt::format("`<{}>` has no type `{}`", name_of(element.tag), printable(type)))
            .help("its types are " + list)
            .suggest(type, choices);
        return 0;
    }

    Document& document_;
    Pattern pattern_;
    std::map<const Element*, DefinitionId> ids_;
    std::map<Tag, std::map<std::string_view, DefinitionId>> labels_;
    int parameters_ = 0;  ///< The highest that the definition being read has used so far.
    std::size_t labels_compared_ = 0;
};

}  // namespace

Pattern read_pattern(const Element& root, Document& document) { return PatternReader(document).read(root); }

}  // namespace migoi::compiler::bulletml
