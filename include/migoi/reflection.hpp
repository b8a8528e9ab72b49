// What a tool can learn about a program and a running world. Each struct owns its contents.
#pragma once
#include <optional>

#include <migoi/value.hpp>

namespace migoi {

/// A variable, or a field of a struct.
struct VariableInfo {
    std::string name;
    std::string type;                    ///< As scripts spell it, and as `Program::find_type` takes it.
    std::optional<Value> default_value;  ///< Empty if running code works it out.
    bool is_export = false;
    std::string doc;  ///< The comment above it.
};

struct TypeInfo {
    std::string name;
    Kind kind = Kind::nothing;
    std::string element;               ///< The type of an array's elements or a map's values.
    std::string key;                   ///< The type of a map's keys.
    std::uint32_t length = 0;          ///< Of a fixed array.
    std::vector<VariableInfo> fields;  ///< Of a struct, event or tuple.
    std::vector<std::string> members;  ///< Of an enum.
    bool is_event = false;
};

struct StateInfo {
    std::string name;
    bool is_final = false;
    std::string doc;
};

struct TrackInfo {
    std::string name;
    std::string initial_state;  ///< Empty if it has no states.
    std::vector<StateInfo> states;
};

/// Includes what the model inherits.
struct ModelInfo {
    std::string name;
    std::string base;  ///< Empty if it has none.
    std::string doc;
    std::vector<VariableInfo> variables;
    std::vector<TrackInfo> tracks;            ///< The main track first.
    std::vector<std::string> handled_events;  ///< By handlers outside its states.
};

/// What it takes to draw an entity's body. `World::get` reads its other properties.
struct Body {
    Entity entity;
    Vec3 pos{};
    Vec3 vel{};
    float radius = 0;
    float age = 0;
};

/// One `asset("…")` in a script.
struct AssetInfo {
    Asset asset{};
    std::string path;
    std::string file;
    std::uint32_t line = 0;
};

/// Names one of an entity's model instances. Owns nothing, and is as safe to keep as an `Entity`.
struct InstanceRef {
    /// In place of an index: the oldest instance that has the variable, function, state or track in question.
    static constexpr std::uint32_t any = 0xffffffff;

    constexpr InstanceRef(Entity owner = {}, std::uint32_t place = any)  // NOLINT(google-explicit-constructor)
        : entity(owner), index(place) {}
    friend constexpr bool operator==(InstanceRef, InstanceRef) = default;

    Entity entity;
    std::uint32_t index;  ///< Counts the entity's instances from the oldest.
};

enum class Waiting : std::uint8_t {
    nothing,    ///< It has no states, has stopped or has faulted.
    turn,       ///< It goes on at its next turn.
    frames,     ///< See `WaitInfo::remaining`.
    seconds,    ///< See `WaitInfo::remaining`.
    condition,  ///< `wait until`, or an `extern task`.
    event,
    fiber,
    race,
    sync,
};

struct WaitInfo {
    Waiting kind = Waiting::nothing;
    double remaining = 0;  ///< The frames or seconds that pass before the step in which it goes on.
    std::string routine;   ///< The innermost state or task.
    std::string file;
    std::uint32_t line = 0;
    std::string event;               ///< The name of the event.
    std::vector<WaitInfo> branches;  ///< Those of a `race` or `sync` that have not ended.
};

struct TrackStatus {
    std::string name;
    std::string state;  ///< The one it is in or bound for. Empty if there is none.
    bool is_paused = false;
    WaitInfo wait;
};

struct InstanceStatus {
    InstanceRef instance;
    std::string model;
    std::vector<TrackStatus> tracks;
};

}  // namespace migoi
