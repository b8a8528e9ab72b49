// Swaps, reloads, saves and snapshots. The world keeps its bindings through all of them.
#include "core/paths.hpp"
#include "runtime/embed/session.hpp"
#include "runtime/hand_written.hpp"
#include "runtime/live/migrate.hpp"
#include "runtime/live/save.hpp"
#include "runtime/live/save_file.hpp"
#include "runtime/live/state_hash.hpp"
#include "runtime/swap.hpp"

namespace migoi {
namespace {

namespace live = runtime::live;
using LinkedPointer = std::shared_ptr<const embed::Linked>;

/// Runs `work` unless the world is in the middle of something.
template <class Work>
std::invoke_result_t<Work> when_idle(embed::Session& session, Work work) {
    if (Status idle = session.check_idle(); !idle) return std::move(idle).error();
    return session.inspect(work);
}

/// `fill(old, fresh)` may run scripts that call the game, so the fresh world is the session's own meanwhile.
template <class Fill>
Result<MigrationReport> move_to_fresh_world(embed::Session& session, LinkedPointer linked, Fill fill) {
    std::unique_ptr<runtime::World> other = session.make_world(*linked);
    session.exchange(linked, other);
    Result<MigrationReport> report = session.inspect([&] {
        const runtime::Scoped<embed::Tape*> unrecorded(session.tape, nullptr);
        return fill(*other, *session.world);
    });
    if (!report) session.exchange(linked, other);
    if (report) session.rollback.reset();
    session.settle();
    if (report) session.restart_tape();
    return report;
}

live::Rollback& rollback_of(embed::Session& session) {
    return session.rollback ? *session.rollback : session.rollback.emplace(*session.world);
}

}  // namespace

Status embed::Session::swap(const std::shared_ptr<const runtime::Program>& program) {
    return when_idle(*this, [&]() -> Status {
        if (const Result<Done> whole = runtime::require_hand_written(*program); !whole) return whole.error();
        const auto fitted = runtime::fit_code(*world, program);
        Result<LinkedPointer> relinked = fitted ? link(*fitted, linked->registry) : fitted.error();
        if (!relinked) return relinked.error();
        const bool was_final = world->program->is_final();
        if (const Result<Done> swapped = runtime::swap_code(*world, *fitted); !swapped) return swapped.error();
        adopt(std::move(*relinked));
        if (world->program->is_final() != was_final) restart_tape();
        return {};
    });
}

Result<MigrationReport> embed::Session::reload(const std::shared_ptr<const runtime::Program>& program) {
    return when_idle(*this, [&]() -> Result<MigrationReport> {
        if (const Result<Done> whole = runtime::require_hand_written(*program); !whole) return whole.error();
        Result<LinkedPointer> relinked = link(program, linked->registry);
        return relinked ? move_to_fresh_world(*this, std::move(*relinked), live::reload) : relinked.error();
    });
}

Result<MigrationReport> embed::Session::load(const live::Image& image, LinkedPointer program) {
    return when_idle(*this, [&] {
        const auto fill = [&](const runtime::World& /*old*/, runtime::World& fresh) {
            return live::migrate(image, fresh);
        };
        Result<MigrationReport> report = move_to_fresh_world(*this, std::move(program), fill);
        if (report) drop_objects();
        return report;
    });
}

Status World::swap(const Program& program) { return session_->swap(program.linked_->program); }
Result<MigrationReport> World::reload(const Program& program) { return session_->reload(program.linked_->program); }
std::uint64_t World::hash() const {
    return session_->blank_without_memory([&] { return runtime::state_hash(*session_->world); });
}

Result<std::string> World::save(std::string_view game_data) const {
    return when_idle(*session_, [&] {
        return live::save_world(*session_->world, {{live::game_section, std::string(game_data)}});
    });
}

Status World::save_to(std::string_view path, std::string_view game_data) const {
    Result<std::string> bytes = save(game_data);
    if (!bytes) return std::move(bytes).error();
    return session_->inspect([&] { return embed::status_of(live::write_save_file(path_of(path), *bytes)); });
}

Result<LoadedSave> World::load(std::string_view bytes) {
    embed::Session& session = *session_;
    return when_idle(session, [&]() -> Result<LoadedSave> {
        Result<live::Save> save = live::decode_save(bytes);
        if (!save) return save.error();
        std::string game_data = std::move(save->sections[live::game_section]);
        Result<MigrationReport> report = session.load(save->image, session.linked);
        if (!report) return report.error();
        return LoadedSave{std::move(*report), std::move(game_data)};
    });
}

Result<LoadedSave> World::load_from(std::string_view path) {
    return session_->inspect([&]() -> Result<LoadedSave> {
        const Result<std::string> bytes = live::read_save_file(path_of(path));
        Result<LoadedSave> loaded = bytes ? load(*bytes) : bytes.error();
        return loaded ? std::move(loaded) : Error{"cannot load " + std::string(path) + ": " + loaded.error().message};
    });
}

Status World::snapshot(Snapshot& into) const {
    return when_idle(*session_, [&] {
        if (into.copy_ == nullptr) into.copy_ = std::make_unique<live::Snapshot>();
        const runtime::Scoped<bool> read_only(session_->is_read_only, true);
        return embed::status_of(rollback_of(*session_).snapshot(*into.copy_));
    });
}

Status World::restore(const Snapshot& snapshot) {
    if (snapshot.copy_ == nullptr) return error_saying("the snapshot has not been taken");
    return when_idle(*session_, [&] {
        const runtime::Scoped<bool> read_only(session_->is_read_only, true);
        const Result<Done> restored = rollback_of(*session_).restore(*snapshot.copy_);
        if (restored) session_->restart_tape();
        return embed::status_of(restored);
    });
}

bool World::is_rerun() const { return session_->rollback && session_->rollback->is_rerun(); }

Snapshot::Snapshot() = default;
Snapshot::Snapshot(Snapshot&& other) noexcept = default;
Snapshot& Snapshot::operator=(Snapshot&& other) noexcept = default;
Snapshot::~Snapshot() = default;

Result<Program> Program::with_native(const Program& module) const {
    return or_out_of_memory([&]() -> Result<Program> {
        const auto combined = runtime::with_native_code(*linked_->program, *module.linked_->program);
        const Result<Done> fresh = runtime::require_fresh_module(*combined, *module.linked_->program);
        Result<LinkedPointer> linked = fresh ? embed::link(combined, linked_->registry) : fresh.error();
        if (!linked) return linked.error();
        return Program(std::move(*linked));
    });
}

std::vector<RoutineStatus> Program::routines() const {
    std::vector<RoutineStatus> all;
    const runtime::Backend& backend = linked_->program->backend();
    for (std::size_t routine = 0; routine < backend.code.size(); ++routine) {
        const runtime::Origin origin = backend.origin(routine);
        if (backend.code[routine].entry != nullptr)
            all.push_back(
                {linked_->description.routines[routine].key, origin.is_native, static_cast<Config>(origin.config)});
    }
    return all;
}

}  // namespace migoi
