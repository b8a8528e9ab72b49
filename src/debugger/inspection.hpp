// What a client has been shown during one stop: stack frames and values, by the numbers that it knows them by.
#pragma once
#include <deque>

#include "debugger/previews.hpp"

namespace migoi::debugger {

struct Shown {
    std::string name;
    std::string value;
    std::string type;
    std::string expression;       ///< One that gives it, if that is known.
    std::uint32_t reference = 0;  ///< For its parts, if it has any.
    std::uint32_t items = 0;      ///< Of an array or map.
    bool is_writable = false;
};

/// Numbers count from 1. One that stands for nothing gives an error.
class Inspection {
public:
    /// `top` is the level that is running, or null.
    Inspection(Debuggee& debuggee, Evaluator& evaluator, Context* top)
        : debuggee_(debuggee), evaluator_(evaluator), top_(top) {}
    Inspection(const Inspection&) = delete;
    Inspection& operator=(const Inspection&) = delete;
    ~Inspection() { evaluator_.release(); }

    /// The numbers of its frames, innermost first.
    const std::vector<std::uint32_t>& stack(StrandId strand);
    [[nodiscard]] const StackFrame& frame(std::uint32_t number) const { return frames_[number]; }

    Result<std::vector<Shown>> scopes(std::uint32_t frame);
    /// A `count` of 0 asks for all from `first` on.
    Result<std::vector<Shown>> parts(std::uint32_t reference, std::uint32_t first, std::uint32_t count);
    [[nodiscard]] bool has_items(std::uint32_t reference) const;
    Result<Shown> set(std::uint32_t reference, const std::string& name, const std::string& value);
    /// Frame 0 stands for the top level.
    Result<Shown> evaluate(std::uint32_t frame, const std::string& text, Purpose purpose);

private:
    /// The way to a value, which an assignment may move.
    struct Path {
        Datum root;
        bool is_writable = false;
        std::string expression;
        std::vector<std::uint32_t> steps;  ///< The number of a field, an element or an entry.
        Entity owner;                      ///< With `property`, for a root that is a part of a body.
        std::uint32_t property = none;
    };

    struct Group {
        enum class Kind : std::uint8_t { value, locals, instance, body, globals };

        Kind kind = Kind::value;
        std::uint32_t frame = 0;
        Path path;
        runtime::Instance* instance = nullptr;
        Entity entity;
        bool has_items = false;
    };

    /// A value, a group, or just a remark.
    struct Part {
        std::string name;
        std::optional<Group> group;
        std::string remark;
        Datum value;  ///< If it has been found already.
    };
    using Parts = std::vector<Part>;

    static Part value_part(std::string name, Path path) { return {std::move(name), Group{.path = std::move(path)}}; }
    [[nodiscard]] Datum root_of(const Path& path);
    /// Null if an assignment has taken it away. `spelling` gets the way from the root, with its keys in `keys`.
    Datum find(const Path& path, std::string* spelling = nullptr, std::vector<Argument>* keys = nullptr);
    Parts parts_of(const Group& group, std::uint32_t first, std::uint32_t count);
    Parts items_of(const Path& path, Datum whole, std::uint32_t first, std::uint32_t count);
    [[nodiscard]] Parts members_of(const Path& path, Datum whole, const Scope& scope) const;
    [[nodiscard]] Parts locals_of(const StackFrame& frame) const;
    /// `handle` is an expression for the instance, or empty. It has the type of `seen_as`, which may be a base.
    [[nodiscard]] Parts variables_of(runtime::Instance& instance, const std::string& handle, std::uint32_t seen_as,
                                     const Scope& scope) const;
    /// An expression for the instance as its own model, or nothing.
    [[nodiscard]] std::string cast_down(const runtime::Instance& instance, const std::string& handle,
                                        const Scope& scope) const;
    [[nodiscard]] Parts body_of(Entity entity, const std::string& prefix) const;
    [[nodiscard]] Parts globals_for(const StackFrame& frame) const;
    std::optional<Part> part_named(const Group& group, const std::string& name);
    [[nodiscard]] core::Type type_named(std::string_view name) const;
    Shown show(Part part, std::uint32_t frame);
    [[nodiscard]] const Group* group(std::uint32_t reference) const;

    Debuggee& debuggee_;
    Evaluator& evaluator_;
    Context* top_;
    std::deque<StackFrame> frames_{1};
    std::map<StrandId, std::vector<std::uint32_t>> stacks_;
    std::deque<Group> groups_;
};

}  // namespace migoi::debugger
