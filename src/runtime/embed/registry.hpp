// What a `Bindings` holds.
#pragma once
#include <deque>
#include <unordered_map>

#include <migoi/bindings.hpp>

namespace migoi::embed {

using detail::CppType;

struct BoundFunction {
    std::string name;
    detail::Signature signature;
    const CppType* progress = nullptr;    ///< Of a task.
    std::array<detail::Thunk, 3> thunks;  ///< A function has one. A task's begin, poll and cancel.
    bool is_pure = false;
    bool is_debug = false;
    std::vector<std::string> parameter_names;
    std::string doc;
    std::string header;
    std::string cpp_name;
};

struct BoundType {
    using Role = Bindings::Role;
    struct Field {
        std::string name;
        const CppType* type;
        std::size_t offset;
    };
    struct Member {
        std::string name;
        std::int64_t value;
    };

    std::string name;
    const CppType* cpp = nullptr;
    Role role = Role::structure;
    Bindings::Storage storage;
    bool is_built_in = false;
    std::vector<Field> fields;
    std::vector<Member> members;

    /// Null if there is none.
    [[nodiscard]] const Field* find_field(std::string_view wanted) const;
};

struct BoundConstant {
    std::string name;
    const CppType* type;
    std::shared_ptr<const void> value;
};

struct Registry {
    /// With the built-in events.
    Registry();
    /// A copy of what the bindings hold.
    static Registry of(const Bindings& bindings);

    /// The same for a tool, which stands in for a game that it does not know. An extern that it does not bind faults
    /// when called, and a component that it does not register is laid out as the scripts declare it.
    static Registry partial(const Bindings& bindings) {
        Registry registry = of(bindings);
        registry.is_partial = true;
        return registry;
    }

    BoundType& add(BoundType type);
    /// Each gives null if there is none.
    [[nodiscard]] const BoundType* find(const CppType* cpp) const;
    [[nodiscard]] const BoundType* find(Id name) const;
    /// The type as scripts spell it, or as C++ does if it is not registered.
    [[nodiscard]] std::string name_of(const CppType* cpp) const;
    /// As `core::ExternInfo::signature`, with these names for the parameters if there are any.
    [[nodiscard]] std::string text_of(std::string_view name, detail::Signature signature,
                                      const CppType* progress = nullptr,
                                      const std::vector<std::string>& parameter_names = {}) const;
    /// The mistakes that show without any script, a line each.
    [[nodiscard]] std::vector<std::string> problems() const;

    std::deque<BoundFunction> functions;
    std::deque<BoundType> types;
    std::vector<BoundConstant> constants;
    std::function<bool(Asset, std::string_view)> resolve_asset;
    std::vector<std::string> errors;  ///< Those found while registering.

    bool is_partial = false;

private:
    std::unordered_map<const CppType*, std::size_t> by_type_;
    std::unordered_map<Id, std::size_t> by_id_;
};

/// A `Value`, which stands for any script type.
inline bool is_dynamic(const CppType& type) { return &type == detail::cpp_type<Value>; }

/// Success if there are none.
Status status_of(const std::vector<std::string>& problems);

template <class T>
Status status_of(const Result<T>& result) {
    return result ? Status() : result.error();
}

}  // namespace migoi::embed
