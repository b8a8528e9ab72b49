// Calls from scripts to the game.
#include <migoi/detail/entities.hpp>

#include "runtime/api.hpp"
#include "runtime/embed/session.hpp"

namespace migoi {
namespace embed {
namespace {

using Addresses = std::array<void*, core::max_parameters + 1>;

std::uint64_t checksum_of(const runtime::Store& store) {
    constexpr std::uint64_t odd = 0x9e3779b97f4a7c15;
    std::uint64_t sum = 0;
    for (std::uint32_t row = 0; row < store.count; row += runtime::Store::rows_per_page) {
        const std::size_t rows = std::min(store.count - row, runtime::Store::rows_per_page);
        sum = (sum + detail::String::hash_bytes(store.at(row), rows * store.row_size)) * odd;
    }
    return sum;
}

void convert_arguments(const runtime::World& world, const ExternLink& link, void* const* values, Addresses& own,
                       Temporaries& temporaries) {
    for (std::size_t i = 0; i < link.values.size(); ++i) {
        const Conversion& conversion = *link.values[i].conversion;
        if (link.values[i].is_direct()) {
            own[i] = values[i];
            continue;
        }
        own[i] = temporaries.make(*conversion.cpp);
        if (i != 0) to_game(world, conversion, values[i], own[i], temporaries);
    }
}

/// Nothing changes before all is converted, since that may fail, and views may point into what is replaced.
void convert_results(runtime::Context& at, const ExternLink& link, void* const* values, Addresses& own,
                     Temporaries& temporaries) {
    const auto comes_back = [&](std::size_t i) { return link.values[i].is_written && !link.values[i].is_direct(); };
    for (std::size_t i = 0; i < link.values.size(); ++i) {
        if (comes_back(i)) own[i] = lend_to_script(at, *link.values[i].conversion, own[i], temporaries);
    }
    for (std::size_t i = link.values.size(); i-- > 0;) {
        if (!comes_back(i)) continue;
        const core::Type type = link.values[i].conversion->type;
        if (i != 0) type.destroy(values[i], 1);
        type.take(values[i], own[i]);
    }
}

void report_change_by(runtime::Context& at, const ExternLink& link) {
    runtime::report_fault(at,
                          worded([&] { return link.title + " is declared `pure` or `debug`, but changes the world"; }));
}

bool call_through_session(const detail::GameFunction& function, detail::GameSide& /*side*/, runtime::Context& at,
                          Entity me, void** values) {
    return Session::call_extern(at, function.index, me, values);
}

}  // namespace

detail::GameFunction game_function(const ExternLink& link, std::uint32_t index, detail::Config config) {
    const bool is_watched = link.is_read_only && config == detail::Config::debug;
    const bool only_gives_entity =
        !link.values.empty() && link.values[0].is_plain_entity() &&
        std::all_of(link.values.begin() + 1, link.values.end(), std::mem_fn(&Passing::is_direct));
    const bool is_whole =
        link.thunk.whole_call != nullptr && link.skipped == 0 && !is_watched && (link.is_direct || only_gives_entity);
    return {is_whole ? link.thunk.whole_call : call_through_session, link.thunk.state(), index, link.is_read_only};
}

bool Session::call_extern(runtime::Context& at, std::uint32_t index, Entity me, void** values) {
    Session& session = *runtime::world_of(at).session;
    const runtime::Scoped<runtime::Context*> inside(session.level, &at);
    if (session.tape != nullptr) [[unlikely]]
        return session.tape->call_extern(at, index, me, values);
    return session.call_game(at, index, me, values);
}

void Session::report_exception(runtime::Context& at, std::uint32_t index) {
    Session& session = *runtime::world_of(at).session;
    session.guard(at, session.linked->externs[index].title, [] { throw; });
}

Entity Session::accept_entity(runtime::Context& at, Entity entity) {
    return known_or_null(runtime::world_of(at), entity);
}

bool Session::call_game(runtime::Context& at, std::uint32_t index, Entity me, void** values) {
    const ExternLink& link = linked->externs[index];
    if (!link.thunk) [[unlikely]]
        return runtime::refuse_extern(at, index, me, values);
    if (link.is_read_only) return run_read_only(at, link, me, values);
    const bool has_returned = run_extern(at, link, me, values + link.skipped);
    at.world->game_has_run = true;
    if (!has_returned) return false;
    if (link.begins_task) core::as<bool>(values[1]) = true;
    return true;
}

bool Session::run_extern(runtime::Context& at, const ExternLink& link, Entity me, void** values) {
    Context context(*this, me);
    const bool has_returned = guard(at, link.title, [&] {
        if (link.is_direct) return link.thunk(context, values);
        Temporaries temporaries;
        Addresses own;  // NOLINT(cppcoreguidelines-pro-type-member-init)
        convert_arguments(*world, link, values, own, temporaries);
        link.thunk(context, own.data());
        if (!context.has_failed_ && !(link.is_read_only && has_changed()))
            convert_results(at, link, values, own, temporaries);
    });
    return has_returned && !context.has_failed_;
}

/// The compiler relies on it: such a function borrows its arguments from the world.
bool Session::run_read_only(runtime::Context& at, const ExternLink& link, Entity me, void** values) {
    const runtime::Scoped<bool> read_only(is_read_only, true);
    const runtime::Scoped<bool> watching(is_watching_, linked->program->backend().config == detail::Config::debug);
    has_tried_change = false;
    watched_.clear();
    if (!run_extern(at, link, me, values)) return false;
    if (!has_changed()) return true;
    report_change_by(at, link);
    return false;
}

bool Session::has_changed() const {
    return has_tried_change ||
           std::ranges::any_of(watched_, [](const Watched& one) { return checksum_of(*one.store) != one.checksum; });
}

void Session::watch(const runtime::Store& store) {
    if (is_watching_ && std::ranges::count(watched_, &store, &Watched::store) == 0)
        as_far_as_memory_lasts([&] { watched_.push_back({&store, checksum_of(store)}); });
}

void* Session::reach_storage(runtime::Context& at, const detail::Callback<void*, Context&, Entity>& storage,
                             std::string_view what, Entity entity) {
    const runtime::Scoped<runtime::Context*> inside(level, &at);
    const runtime::Scoped<std::uint32_t> no_extern(at.callee, core::none);
    const runtime::Scoped<bool> read_only(is_read_only, true);
    Context context(*this, entity);
    void* found = nullptr;
    guard(at, what, [&] { found = storage(context, entity); });
    return context.has_failed_ ? nullptr : found;
}

}  // namespace embed

void detail::GameSide::report_thrown(const GameFunction& function) const {
    embed::Session::report_exception(*level, function.index);
}

void detail::GameSide::report_change(const GameFunction& function) {
    embed::report_change_by(*level, static_cast<embed::Session&>(*this).linked->externs[function.index]);
}

Entity detail::GameSide::accept(Entity entity) const {
    return embed::known_or_null(*static_cast<const embed::Session&>(*this).world, entity);
}

World& Context::world() const { return static_cast<embed::Session&>(side_).facade; }

void Context::lack_host() {
    throw embed::Refusal{"a bound function needs a host of a type that `WorldOptions::host` does not have"};
}

void Context::fail(std::string_view message) const {
    if (!std::exchange(has_failed_, true))
        runtime::report_fault(static_cast<embed::Session&>(side_).here(), error_saying(message).message);
}

}  // namespace migoi
