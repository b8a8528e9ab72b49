// Calls from a static module straight to a function of the game's, whose `extern` names its header.
#pragma once
#include <string_view>

#include <migoi/detail/linking.hpp>
#include <migoi/detail/string.hpp>

namespace migoi::detail {

template <class T>
inline constexpr bool is_entity = false;
template <>
inline constexpr bool is_entity<Entity> = true;

template <class T>
MIGOI_INLINE T& lend(T& value) {
    return value;
}
MIGOI_INLINE std::string_view lend(const String& text) { return {text.data(), text.size()}; }

/// Tells the runtime where the script stands, in case the game calls back into the world or crashes.
class GameLevel {
public:
    MIGOI_INLINE GameLevel(Site site, std::uint32_t index, Entity me) : slot_(site.api().game->level), outer_(slot_) {
        site.level->note_callee(index, me);
        slot_ = &site.mark();
        MIGOI_CRASH_FENCE();
    }
    GameLevel(const GameLevel&) = delete;
    GameLevel& operator=(const GameLevel&) = delete;
    MIGOI_INLINE ~GameLevel() {
        MIGOI_CRASH_FENCE();
        slot_->world->game_has_run = true;
        slot_ = outer_;
    }

private:
    Context*& slot_;
    Context* outer_;
};

template <class Function, class Result, class... Parameters>
struct DirectCall {
    const Extern<Result(Parameters...)>& bound;
    Function function;

    MIGOI_INLINE Result operator()(LinkedSite site, Entity me, Parameters... arguments) const {
        static_assert(
            requires { function(lend(arguments)...); },
            "the function that @header names must take the extern's parameters, and no Context");
        if (site.api().game == nullptr) [[unlikely]]
            return bound(site, me, arguments...);
        const GameLevel inside(site, site.number(bound.link), me);
        try {
            return accept(site, arguments...);
        } catch (...) {
            site.api().report_exception(*site.level, site.level->callee);
        }
        unwind();
    }

    MIGOI_INLINE Result accept([[maybe_unused]] Site site, Parameters&... arguments) const {
        if constexpr (is_entity<Result>) {
            return site.api().accept_entity(*site.level, function(lend(arguments)...));
        } else {
            return static_cast<Result>(function(lend(arguments)...));
        }
    }
};

template <class Function, class Result, class... Parameters>
MIGOI_INLINE DirectCall<Function, Result, Parameters...> direct(const Extern<Result(Parameters...)>& bound,
                                                                Function function) {
    return {bound, function};
}

}  // namespace migoi::detail

/// Stands for the extern `bound`. The game's `function` may be overloaded.
#ifdef MIGOI_STATIC_MODULE
#define MIGOI_DIRECT(bound, function)                                                                        \
    ::migoi::detail::direct(bound, [](auto&&... migoi_arguments) -> decltype(function(migoi_arguments...)) { \
        return function(migoi_arguments...);                                                                 \
    })
#else
#define MIGOI_DIRECT(bound, function) bound
#endif
