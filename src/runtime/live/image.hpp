// A world's state as plain records that need no program to be understood. The state walk makes one; hashes, saves,
// reloads and the inspector all start from it. Each `visit` is that record's layout in a save: see docs/saves.md.
#pragma once
#include "core/description.hpp"

namespace migoi::runtime::live {

/// Script values one after another, as `ValueWriter` encodes them.
using Values = std::string;

/// An index plus one, or 0 for none.
using OneBased = std::uint32_t;

struct SavedField {
    std::string name;
    std::uint32_t type = 0;

    void visit(auto& archive) { archive(name, type); }
};

struct SavedMember {
    std::string name;
    std::int32_t value = 0;

    void visit(auto& archive) { archive(name, value); }
};

struct SavedType {
    std::string name;
    core::TypeKind kind = core::TypeKind::nothing;
    std::uint32_t element = 0;
    std::uint32_t key = 0;
    std::uint32_t count = 0;
    std::vector<SavedField> fields;
    std::vector<SavedMember> members;

    void visit(auto& archive) { archive(name, kind, element, key, count, fields, members); }
};

struct SavedVariable : SavedField {
    bool has_default = false;  ///< False if its first value was worked out at run time.
    core::Literal initial;     ///< Packages share its `visit`, which saves do not allow to grow.

    void visit(auto& archive) { archive(name, type, has_default, initial); }
};

struct SavedModel {
    std::string name;
    std::vector<SavedVariable> variables;
    std::vector<std::string> states;
    std::vector<std::string> tracks;
    std::vector<OneBased> initial_states;  ///< Of each track.

    void visit(auto& archive) { archive(name, variables, states, tracks, initial_states); }
};

struct SavedWait {
    core::WaitKind kind = core::WaitKind::frames;
    std::uint32_t line = 0;
    std::string label;
    std::string callee;
    std::string nesting;
    std::uint64_t text = 0;  ///< The id of its text.
    std::uint32_t branches = 0;
    std::vector<SavedField> locals;
    OneBased result = 0;  ///< The local that receives the task's result or the event.

    void visit(auto& archive) { archive(kind, line, label, callee, nesting, text, branches, locals, result); }
};

struct SavedRoutine {
    std::string key;
    std::vector<SavedField> parameters;
    std::vector<SavedWait> waits;

    /// What a frame holds at a resume point.
    [[nodiscard]] const std::vector<SavedField>& locals_at(OneBased wait) const {
        return wait == 0 ? parameters : waits[wait - 1].locals;
    }
    void visit(auto& archive) { archive(key, parameters, waits); }
};

/// The part of the program that the state refers to, in order of first use.
struct Schema {
    std::uint64_t edition = 0;  ///< See `edition_of`.
    std::vector<SavedType> types;
    std::vector<SavedVariable> variables;
    std::vector<SavedField> body;
    std::vector<SavedModel> models;
    std::vector<SavedRoutine> routines;
    std::vector<std::string> names;  ///< Of ids, assets and states, for the inspector.

    void visit(auto& archive) { archive(edition, types, variables, body, models, routines, names); }
};

/// The contents of an array, a map or a long string. Equal contents are stored once, whether or not the world shared
/// them, and a block refers only to earlier ones.
struct SavedBlock {
    std::uint32_t type = 0;
    std::uint32_t count = 0;
    Values items;

    void visit(auto& archive) { archive(type, count, items); }
};

struct SavedInstance {
    std::uint32_t model = 0;
    std::uint64_t serial = 0;
    Values variables;

    void visit(auto& archive) { archive(model, serial, variables); }
};

struct SavedEntity {
    std::uint32_t generation = 0;
    bool is_alive = false;
    std::uint64_t serial = 0;
    bool is_paused = false;
    bool is_launching = false;
    Values body;  ///< Empty if it has none.
    std::vector<SavedInstance> instances;

    void visit(auto& archive) {
        archive(generation, is_alive);
        if (is_alive) archive(serial, is_paused, is_launching, body, instances);
    }
};

struct SavedFrame {
    std::uint32_t routine = 0;
    OneBased wait = 0;
    OneBased self = 0;  ///< Among the instances of the strand's entity.
    Values locals;

    void visit(auto& archive) { archive(routine, wait, self, locals); }
};

enum class Awaits : std::uint8_t { turn, frame, deadline, event, fiber, branches, nothing };

struct SavedStrand {
    std::uint64_t serial = 0;
    std::vector<SavedFrame> frames;  ///< Outermost first.
    Awaits awaits = Awaits::nothing;
    std::int64_t wake_frame = 0;
    double deadline = 0;
    std::uint64_t source = 0;  ///< The slot of the entity whose event it awaits, or the serial of the fiber.
    std::vector<SavedStrand> branches;
    std::uint32_t place = 0;  ///< Of a branch, among all those of its `race` or `sync`.

    void visit(auto& archive) {
        archive(serial, frames, awaits);
        if (awaits == Awaits::frame) archive(wake_frame);
        if (awaits == Awaits::deadline) archive(deadline);
        if (awaits == Awaits::event || awaits == Awaits::fiber) archive(source);
        if (awaits == Awaits::branches) archive(branches);
        archive(place);
    }
};

enum class SavedChange : std::uint8_t { none, now, next_frame, stop };

struct SavedTrack {
    std::uint32_t instance = 0;  ///< Among those of its entity.
    std::uint32_t index = 0;     ///< Among those of its model.
    OneBased current = 0;
    OneBased previous = 0;
    OneBased bound_for = 0;
    SavedChange change = SavedChange::none;
    bool must_change = false;
    bool has_entered = false;
    bool is_final = false;
    bool is_paused = false;

    void visit(auto& archive) {
        archive(instance, index, current, previous, bound_for, change, must_change, has_entered, is_final, is_paused);
    }
};

/// A fiber or a track.
struct SavedRoot {
    std::uint32_t entity = 0;  ///< Its slot.
    bool is_track = false;
    SavedTrack track;
    std::uint64_t owner = 0;  ///< The serial of the strand that a fiber ends with, or 0.
    bool is_for_next_state = false;
    SavedStrand strand;

    void visit(auto& archive) {
        archive(entity, is_track);
        is_track ? archive(track) : archive(owner, is_for_next_state);
        archive(strand);
    }
};

/// The plain components of one type.
struct SavedStore {
    std::string name;
    std::uint32_t type = 0;
    std::vector<std::uint32_t> slots;  ///< The entity of each row.
    Values rows;

    void visit(auto& archive) { archive(name, type, slots, rows); }
};

struct SavedState {
    std::int32_t frame = 0;
    double time = 0;
    double dt = 0;
    std::uint64_t random = 0;
    bool has_fixed_rand = false;
    double fixed_rand = 0;
    std::uint64_t entities_made = 0;
    std::uint64_t instances_made = 0;
    std::uint64_t strands_made = 0;
    std::vector<SavedBlock> blocks;
    Values variables;
    std::vector<SavedEntity> entities;      ///< From slot 1 on.
    std::vector<std::uint32_t> free_slots;  ///< In the order in which they will be used again.
    std::vector<SavedRoot> roots;           ///< In the order of their turns.
    std::vector<SavedStore> stores;         ///< By name, without the empty ones.
    std::uint32_t strain = 0;               ///< See `Pace`. It is written apart, and only if it is not 0.

    [[nodiscard]] const SavedEntity& entity_at(std::uint64_t slot) const { return entities[slot - 1]; }
    void visit(auto& archive) {
        archive(frame, time, dt, random, has_fixed_rand, fixed_rand, entities_made, instances_made, strands_made,
                blocks, variables, entities, free_slots, roots, stores);
    }
};

struct Image {
    Schema schema;
    SavedState state;
};

}  // namespace migoi::runtime::live
