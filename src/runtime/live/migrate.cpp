#include "runtime/live/migrate.hpp"

#include <algorithm>
#include <utility>

#include <migoi/detail/entities.hpp>

#include "core/out_of_memory.hpp"
#include "runtime/bodies.hpp"
#include "runtime/budget.hpp"
#include "runtime/components.hpp"
#include "runtime/entities.hpp"
#include "runtime/live/root_migrator.hpp"
#include "runtime/live/state_walk.hpp"
#include "runtime/live/variable_migrator.hpp"
#include "runtime/stack_watch.hpp"
#include "runtime/steering.hpp"

namespace migoi::runtime::live {
namespace {

using core::none;

/// While it lives, a fault is kept instead of being reported: it can only be a limit that the save passes.
class KeptFault {
public:
    explicit KeptFault(Host& host)
        : host_(host),
          on_fault_(std::exchange(host.on_fault, [this](const FaultReport& fault) { message = fault.message; })) {}
    KeptFault(const KeptFault&) = delete;
    KeptFault& operator=(const KeptFault&) = delete;
    ~KeptFault() { host_.on_fault = std::move(on_fault_); }

    std::string message;

private:
    Host& host_;
    decltype(Host::on_fault) on_fault_;
};

class WorldMigrator {
public:
    WorldMigrator(const Image& image, World& world)
        : migration_(image, world), state_(image.state), world_(world), memory_(world.memory) {}

    MigrationReport migrate() {
        const RunningWorld running(world_);
        const Scoped<StrandId> no_owner(world_.owner, 0);
        build();
        memory_.pace.strain = state_.strain;
        renew_step_budget(world_);
        variables_.run_initialisers();
        roots_.settle();
        for (const Entity orphan : orphans_) {
            begin_next_resume(world_);
            destroy_entity(world_.ground(), orphan);
            free_dead_entities(world_);
        }
        renew_step_budget(world_);
        if (world_.components) fill_holes(world_);
        return std::move(migration_.report);
    }

private:
    void build() {
        KeptFault fault(world_.host);
        memory_.most_work = INT64_MAX;
        try {
            restore_clock();
            restore_slots();
            restore_instances();
            variables_.migrate_program();
            for (std::uint32_t slot = 1; slot <= state_.entities.size(); ++slot) {
                if (state_.entity_at(slot).is_alive) fill_entity(slot);
            }
            fill_stores();
            roots_.migrate_all();
            values_.finish();
        } catch (const detail::Unwind&) {
            if (fault.message.empty() || fault.message == out_of_memory) throw std::bad_alloc();
            throw Refusal{"the state passes this world's limits: " + fault.message};
        }
    }

    void restore_clock() {
        memory_.frame = state_.frame;
        memory_.time = state_.time;
        memory_.dt = static_cast<float>(state_.dt);
        memory_.random = state_.random;
        memory_.has_fixed_rand = state_.has_fixed_rand;
        memory_.fixed_rand = state_.fixed_rand;
    }

    void restore_slots() {
        migration_.first_instances = {0};
        for (const SavedEntity& saved : state_.entities) {
            const std::uint32_t slot = detail::checked(create_entity(world_.ground())).slot;
            EntityRecord& record = memory_.entities[slot];
            record.generation = saved.generation;
            record.serial = saved.serial;
            record.paused = saved.is_paused;
            record.launching = saved.is_launching;
            // Until its instances are there; one that joins a living entity would start its tracks, out of turn.
            record.life = Life::unused;
            migration_.first_instances.push_back(migration_.instances.size());
            migration_.instances.resize(migration_.instances.size() + saved.instances.size());
        }
        std::for_each(state_.free_slots.rbegin(), state_.free_slots.rend(), [&](std::uint32_t slot) {
            memory_.entities[slot].next_free = std::exchange(memory_.first_free_entity, slot);
        });
        memory_.entities_made = state_.entities_made;
    }

    /// Oldest first, which is the order of each model's list.
    void restore_instances() {
        struct Place {
            std::uint64_t serial;
            std::uint32_t slot;
            std::uint32_t ordinal;
        };
        std::vector<Place> places;
        for (std::uint32_t slot = 1; slot <= state_.entities.size(); ++slot) {
            std::uint32_t ordinal = 0;
            for (const SavedInstance& saved : state_.entity_at(slot).instances)
                places.push_back({saved.serial, slot, ordinal++});
        }
        std::ranges::stable_sort(places, {}, &Place::serial);

        std::vector<std::uint32_t> models;
        for (const SavedModel& saved : migration_.schema.models) models.push_back(find_model(saved.name));
        for (const auto& [serial, slot, ordinal] : places) {
            const std::uint32_t saved = state_.entity_at(slot).instances[ordinal].model;
            if (models[saved] == none) {
                migration_.notes.dropped("an instance of " + migration_.schema.models[saved].name, "the model is gone");
                continue;
            }
            Instance* instance = detail::checked(add_instance(world_.ground(), memory_.entity_at(slot), models[saved]));
            instance->migoi_serial = serial;
            migration_.instances[migration_.first_instances[slot] + ordinal] = instance;
        }
        memory_.instances_made = state_.instances_made;
    }

    /// The final configuration has no code for a debug model.
    [[nodiscard]] std::uint32_t find_model(const std::string& name) const {
        const std::uint32_t model = migration_.names.model(name);
        const bool is_final = world_.program->is_final();
        return model != none && is_final && world_.description.models[model].is_debug ? none : model;
    }

    void fill_entity(std::uint32_t slot) {
        const SavedEntity& saved = state_.entity_at(slot);
        memory_.entities[slot].life = Life::alive;
        if (!saved.body.empty()) fill_body(saved.body, detail::checked(add_body(world_.ground(), slot)));
        for (std::uint32_t ordinal = 0; ordinal < saved.instances.size(); ++ordinal) {
            if (Instance* instance = migration_.instance(slot, ordinal))
                variables_.migrate_instance(saved.instances[ordinal], *instance);
        }
        if (!saved.instances.empty() && memory_.entities[slot].first_instance == nullptr) {
            migration_.notes.dropped("an entity", "all its models are gone");
            orphans_.push_back(memory_.entity_at(slot));
        } else {
            ++migration_.report.entities_kept;
        }
    }

    void fill_stores() {
        const std::vector<StoreView> stores = stores_of(world_);
        ValueConverter rows(migration_, ValueConverter::Target::component);
        for (const SavedStore& saved : state_.stores) {
            const auto store =
                std::ranges::find(stores, saved.name, [](const StoreView& view) { return view.info.name; });
            const std::string name = "the component " + saved.name;
            if (store == stores.end()) {
                migration_.notes.dropped(name, "this world has no store for it");
                continue;
            }
            Cursor in(saved.rows);
            for (const std::uint32_t slot : saved.slots) {
                void* row = add_row(world_, store->rows, store->info, memory_.entity_at(slot));
                if (row == nullptr) detail::fail(migration_.site(), detail::Fault::memory);
                if (!rows.convert(in, saved.type, store->type, row, name))
                    migration_.notes.dropped(name, rows.misfit(saved.type, store->type));
            }
        }
    }

    void fill_body(const Values& encoded, std::uint32_t row) {
        Steering steering{};
#define MIGOI_CELL(name, Type, script_type) &memory_.bodies.name[row],
#define MIGOI_STEERING_CELL(name, Type, script_type) &steering.name,
        void* const cells[] = {MIGOI_BODY_PROPERTIES(MIGOI_CELL) MIGOI_STEERING_PROPERTIES(MIGOI_STEERING_CELL)};
#undef MIGOI_STEERING_CELL
#undef MIGOI_CELL
        Cursor in(encoded);
        for (std::size_t i = 0; i < body_places_.size(); ++i) {
            const SavedField& saved = migration_.schema.body[i];
            const std::uint32_t place = body_places_[i];
            require(place != none && values_.convert(in, saved.type, world_.program->type(body_[place].type),
                                                     cells[place], saved.name),
                    "a body has an unknown property");
        }
        set_steering(world_, row, steering);
    }

    Migration migration_;
    const SavedState& state_;
    World& world_;
    Memory& memory_;
    ValueConverter values_{migration_, ValueConverter::Target::script};
    VariableMigrator variables_{migration_, values_};
    RootMigrator roots_{migration_, values_};
    std::vector<core::FieldInfo> body_ = body_properties(*world_.program, true);
    std::vector<std::uint32_t> body_places_ = match_members(migration_.schema.body, body_);
    std::vector<Entity> orphans_;
};

}  // namespace

Result<MigrationReport> migrate(const Image& image, World& fresh) {
    if (fresh.memory.entities_made != 0 || fresh.memory.frame != 0 || !is_between_steps(fresh))
        return Error{"a state can only be put in a world that has not run"};
    return refusals_as_errors([&] { return WorldMigrator(image, fresh).migrate(); });
}

Result<MigrationReport> reload(const World& running, World& fresh) {
    if (!is_between_steps(running)) return Error{"scripts cannot be reloaded from inside a step or a callback"};
    Result<Image> image = refusals_as_errors([&] { return walk_state(running); });
    if (!image) return image.error();
    if (needs_edition(image->state)) image->schema.edition = edition_of(running.description);
    return migrate(*image, fresh);
}

}  // namespace migoi::runtime::live
