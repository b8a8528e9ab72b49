// What the game offers to scripts. docs/embedding.md lists the C++ type for each script type.
#pragma once
#include <migoi/context.hpp>
#include <migoi/detail/callback.hpp>
#include <migoi/result.hpp>

namespace migoi {
namespace embed {
struct Registry;
struct BoundFunction;
struct BoundType;
}  // namespace embed

/// Adds to the declaration of a bound function or task. Borrows from its `Bindings`, and copies what it is given.
class FunctionBinding {
public:
    /// It changes nothing, so asserts and the filters of waits may call it.
    FunctionBinding& pure();
    /// It leaves the world as it was, and the final configuration leaves its calls out.
    FunctionBinding& debug();
    /// One name for each parameter but the `Context`. Like `doc`, it is for `Bindings::declarations`.
    FunctionBinding& parameters(std::vector<std::string> names);
    FunctionBinding& doc(std::string text);
    /// The header that declares the function, and its C++ name if that is not the script's. A static module then calls
    /// it directly. It takes no `Context`; docs/shipping.md has the other rules.
    FunctionBinding& header(std::string path, std::string cpp_name = {});

private:
    friend class Bindings;
    explicit FunctionBinding(embed::BoundFunction& function) : function_(&function) {}
    embed::BoundFunction* function_;
};

namespace detail {
void add_field(embed::BoundType& type, std::string_view name, const CppType* field, std::size_t offset);
void add_member(embed::BoundType& type, std::string_view name, std::int64_t value);
}  // namespace detail

/// Lists the fields of a struct, event or component. Borrows from its `Bindings`, and copies the names.
template <class T>
class StructBinding {
public:
    template <class Member, class Class>
    StructBinding& field(std::string_view name, Member Class::*member) {
        static_assert(!std::is_const_v<Member>, "a field cannot be `const`");
        detail::add_field(*type_, name, detail::cpp_type<Member>, detail::offset_of<T>(member));
        return *this;
    }

private:
    friend class Bindings;
    explicit StructBinding(embed::BoundType& type) : type_(&type) {}
    embed::BoundType* type_;
};

/// Lists the members of an enum. Borrows from its `Bindings`, and copies the names.
template <class T>
class EnumBinding {
public:
    EnumBinding& member(std::string_view name, T value) {
        detail::add_member(*type_, name, static_cast<std::int64_t>(value));
        return *this;
    }

private:
    friend class Bindings;
    explicit EnumBinding(embed::BoundType& type) : type_(&type) {}
    embed::BoundType* type_;
};

/// Picks one of an overloaded name's functions by its parameters: `overload<int, float>(&Level::hit)`.
template <class... Parameters>
inline constexpr detail::Overload<Parameters...> overload{};

/// Owns copies of the names, constants and callables that it is given. A `Program` takes what is here when it loads and
/// shares the callables, so the bindings may end or grow after that. Worlds on several threads call the same callables.
/// One that has been moved from is empty.
class Bindings {
public:
    Bindings();
    Bindings(Bindings&& other) noexcept;
    Bindings& operator=(Bindings&& other) noexcept;
    ~Bindings();

    /// A function or lambda. A name may be bound once for each list of parameters. Views among the arguments live until
    /// it returns. A non-const reference is an `inout` parameter.
    template <class Callable>
    FunctionBinding function(std::string_view name, Callable callable) {
        using Shape = detail::ShapeOf<Callable>;
        return add_function(name, Shape::signature, Shape::thunk(detail::with_context(std::move(callable))));
    }
    /// A member function of `object`, which the game keeps alive for as long as worlds call it.
    template <class Method, class Class, class Object>
    FunctionBinding function(std::string_view name, Method Class::*method, Object* object) {
        using Shape = detail::ShapeOf<Method Class::*>;
        if (object == nullptr) add_error(name, "is bound to a null object");
        const auto object_of = [object](Context& /*context*/) -> Object& { return *object; };
        return add_function(name, Shape::signature, Shape::thunk(detail::with_context(method, object_of)));
    }
    /// A member function of the calling world's `WorldOptions::host`.
    template <class Method, class Class>
    FunctionBinding function(std::string_view name, Method Class::*method) {
        using Shape = detail::ShapeOf<Method Class::*>;
        const auto object_of = [](Context& context) -> Class& { return context.host<Class>(); };
        return add_function(name, Shape::signature, Shape::thunk(detail::with_context(method, object_of)));
    }

    /// An `extern task`, of three functions that may each take a `Context&` first.
    ///
    /// - `Progress begin(arguments…)` starts the work. `Progress` is plain data, which the waiting script owns.
    /// - `poll(Progress&)` is called at once and then once a frame, until it returns `true`, or a `std::optional` that
    ///   holds the task's result.
    /// - `cancel(Progress)` is called if the wait ends before that, unless the world itself ends.
    template <class Begin, class Poll, class Cancel>
    FunctionBinding task(std::string_view name, Begin begin, Poll poll, Cancel cancel) {
        using Beginning = detail::ShapeOf<Begin>;
        using Progress = typename Beginning::Result;
        using Polling = detail::Polling<typename detail::ShapeOf<Poll>::Result, Progress>;
        static_assert(std::is_trivially_copyable_v<Progress>, "`begin` returns the task's progress as plain data");
        return add_task(name, {detail::cpp_type<typename Polling::Result>, Beginning::parameters},
                        detail::cpp_type<Progress>,
                        {Beginning::thunk(detail::with_context(std::move(begin))),
                         Polling::thunk(detail::with_context(std::move(poll))),
                         detail::Shape<void, Progress>::thunk(detail::with_context(std::move(cancel)))});
    }

    /// A struct, which crosses as a copy of its listed fields.
    template <class T>
    StructBinding<T> structure(std::string_view name) {
        return add_struct<T>(name, Role::structure);
    }
    /// An event that scripts can send and handle. Its id is that of `name`.
    template <class T>
    StructBinding<T> event(std::string_view name) {
        return add_struct<T>(name, Role::event);
    }
    /// A component of plain data, which scripts can see and which is part of the world's state. Its id is that of
    /// `name`. Components of other types need no registration.
    template <class T>
    StructBinding<T> component(std::string_view name) {
        static_assert(std::is_trivially_copyable_v<T>, "only plain data is registered; add other types as they are");
        return add_struct<T>(name, Role::component);
    }
    /// A component that lies in the game's own storage. `T* find(Context&, Entity)` gives null for an entity without
    /// one, and may only read the world. The pointer is used before any other function of the game changes anything.
    template <class T, class Find>
    StructBinding<T> component(std::string_view name, Find find) {
        auto storage = [find = detail::with_context(std::move(find))](Context& context, Entity entity) mutable {
            return static_cast<void*>(static_cast<T*>(find(context, entity)));
        };
        return StructBinding<T>(add_type(name, detail::cpp_type<T>, Role::component, Storage::of(std::move(storage))));
    }
    template <class T>
    EnumBinding<T> enumeration(std::string_view name) {
        static_assert(std::is_enum_v<T>);
        return EnumBinding<T>(add_type(name, detail::cpp_type<T>, Role::enumeration, {}));
    }

    /// A constant for `declarations`. A script's constant of this name must equal it. Copies the value as `Field` does.
    template <class T>
    void constant(std::string_view name, const T& value) {
        add_constant(name, detail::cpp_type<detail::Stored<T>>, detail::stored_copy(value));
    }

    /// Called while a program loads, once for each path in an `asset("…")`. The view lives until it returns. False
    /// means that the game has no such asset, which is an error. Without it every path is accepted.
    void assets(std::function<bool(Asset asset, std::string_view path)> resolve);

    /// The mistakes in what has been registered so far, such as two names with one id. Loading reports them too.
    [[nodiscard]] Status status() const;
    /// The text of a script that declares all of the above.
    [[nodiscard]] Result<std::string> declarations() const;

private:
    friend struct embed::Registry;
    friend struct embed::BoundType;
    enum class Role : std::uint8_t { structure, event, component, enumeration };
    using Storage = detail::Callback<void*, Context&, Entity>;

    template <class T>
    StructBinding<T> add_struct(std::string_view name, Role role) {
        static_assert(std::is_class_v<T> && std::is_default_constructible_v<T>, "it needs a default constructor");
        return StructBinding<T>(add_type(name, detail::cpp_type<T>, role, {}));
    }
    embed::Registry& registry();
    FunctionBinding add_function(std::string_view name, detail::Signature signature, detail::Thunk thunk);
    FunctionBinding add_task(std::string_view name, detail::Signature signature, const detail::CppType* progress,
                             std::array<detail::Thunk, 3> thunks);
    embed::BoundType& add_type(std::string_view name, const detail::CppType* type, Role role, Storage storage);
    void add_constant(std::string_view name, const detail::CppType* type, std::shared_ptr<const void> value);
    void add_error(std::string_view name, std::string_view problem);

    std::unique_ptr<embed::Registry> registry_;
};

}  // namespace migoi
