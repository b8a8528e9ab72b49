// What a bound function learns about its call.
#pragma once
#include <migoi/detail/cpp_type.hpp>
#include <migoi/detail/game_side.hpp>
#include <migoi/reflection.hpp>

namespace migoi {
class World;
namespace embed {
class Session;
}
namespace detail {
class Thunk;
}

/// The script code that called a bound function. Its views live as long as the program.
struct Caller {
    InstanceRef instance;    ///< Just the entity, if the code belongs to no model.
    std::string_view model;  ///< The instance's own model, or empty.
    std::string_view track;  ///< Empty in a fiber, in a model's handler, and in a call from the game.
    std::string_view state;  ///< That track's.
    std::string_view file;
    std::uint32_t line = 0;
};

/// The optional first parameter of a bound function. It lives until that function returns.
class Context {
public:
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;
    ~Context() = default;

    /// The function may use all of it but `step`. One that is `pure` or `debug` may only read it.
    [[nodiscard]] World& world() const;
    /// The entity that the calling code runs for. Null if there is none.
    [[nodiscard]] Entity me() const { return me_; }
    [[nodiscard]] Caller caller() const;

    /// `WorldOptions::host`, which the game owns. Null unless it was given as a pointer to exactly this type.
    template <class T>
    [[nodiscard]] T* find_host() const {
        return side_.host_tag == &detail::type_tag<std::remove_const_t<T>> ? static_cast<T*>(side_.host) : nullptr;
    }
    /// The same, but without such a host the function is abandoned as if by an exception, and the script faults.
    template <class T>
    [[nodiscard]] T& host() const {
        if (side_.host_tag != &detail::type_tag<std::remove_const_t<T>>) lack_host();
        return *static_cast<T*>(side_.host);
    }

    /// Makes the script fault when the function returns. Its result is then ignored. Copies the message.
    void fail(std::string_view message) const;

private:
    friend class embed::Session;
    friend class detail::Thunk;
    Context(detail::GameSide& side, Entity me) : side_(side), me_(me) {}
    [[noreturn]] static void lack_host();

    detail::GameSide& side_;
    Entity me_;
    mutable bool has_failed_ = false;
};

}  // namespace migoi
