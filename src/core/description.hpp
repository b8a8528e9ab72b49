// What the runtime knows of a program, whichever back end runs it: types, models and routines, but no code.
//
// Packages store these records. A `visit` therefore only grows at its end, by fields whose defaults mean "as before".
#pragma once
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <migoi/id.hpp>

namespace migoi::core {

/// In place of an index, when there is nothing to point at.
inline constexpr std::uint32_t none = 0xffffffff;

inline constexpr std::size_t max_parameters = 32;

inline Id id_of(std::string_view name) { return make_id(name.data(), name.size()); }
constexpr std::uint64_t round_up(std::uint64_t size, std::uint64_t step) { return (size + step - 1) / step * step; }

enum class TypeKind : std::uint8_t {
    nothing,
    boolean,
    int8,
    uint8,
    int16,
    uint16,
    int32,
    uint32,
    int64,
    uint64,
    float32,
    float64,
    vec2,
    vec3,
    mat4,
    string,
    id,
    asset,
    state,
    fiber,
    entity,
    handle,
    enumeration,
    structure,
    tuple,
    array,
    fixed_array,
    bit_array,
    map,
    timer,
    // The rest never lie in a world.
    instance,
    frame,
    flow,
    null,
    error,
};

/// A value that the compiler has worked out. One without bits, text or parts is the zero of any type.
struct Literal {
    std::uint64_t bits = 0;      ///< Of a scalar.
    std::string text;            ///< Of a string.
    std::vector<Literal> parts;  ///< The fields or elements. A fixed array with just one has it in every place.

    void visit(auto& archive) { archive(bits, text, parts); }
};

/// A field, variable or frame slot. For a member of an enum, `offset` holds its value.
struct FieldInfo {
    std::string name;
    std::uint32_t type = none;
    std::uint32_t offset = 0;
    std::string was;  ///< The name from `@was`, here and below.
    std::string doc;  ///< The comment above it, here and below.
    bool is_export = false;
    bool is_const = false;
    Literal initial;  ///< Unless it has an `initialiser`.
    /// A function that sets just this variable: for a model's, on the instance; for the rest, given a null `me`.
    std::uint32_t initialiser = none;

    void visit(auto& archive) { archive(name, type, offset, was, doc, is_export, is_const, initial, initialiser); }
};

/// Precedes a component's name in that of the type that lists its fields.
inline constexpr std::string_view component_prefix = "component ";

struct TypeInfo {
    std::string name;  ///< Unique in the program.
    TypeKind kind = TypeKind::nothing;
    std::uint32_t size = 0;
    bool is_managed = false;       ///< It holds a string, array or map, so copying its bytes is not enough.
    std::uint32_t element = none;  ///< Of an array, or a map's values.
    std::uint32_t key = none;
    std::uint32_t count = 0;  ///< The length of a fixed array, or the `family_size` of the model of a handle.
    std::uint32_t model = none;
    std::vector<FieldInfo> fields;
    std::string was;
    bool is_event = false;
    bool is_extern = false;

    /// It lists the fields of an `extern component`, whose handle is a type of its own, of the kind `entity`.
    [[nodiscard]] bool is_component() const { return is_extern && !is_event; }

    void visit(auto& archive) {
        archive(name, kind, size, is_managed, element, key, count, model, fields, was, is_event, is_extern);
    }
};

struct HandlerInfo {
    std::uint32_t event = none;
    std::uint32_t routine = none;
    bool is_last = false;

    void visit(auto& archive) { archive(event, routine, is_last); }
};

struct StateInfo {
    std::string name;
    std::uint32_t track = 0;
    std::uint32_t body = none;  ///< The routine that holds `enter` and then the body.
    std::uint32_t exit = none;
    bool is_final = false;
    std::vector<HandlerInfo> handlers;
    std::string was;
    std::string doc;

    void visit(auto& archive) { archive(name, track, body, exit, is_final, handlers, was, doc); }
};

struct TrackInfo {
    std::string name;
    std::uint32_t initial_state = none;  ///< Only the main track, the first, can be without states.

    std::string was;

    void visit(auto& archive) { archive(name, initial_state, was); }
};

/// Lists what the model inherits too. A model is followed directly by those derived from it.
struct ModelInfo {
    std::string name;
    std::uint32_t family_size = 1;  ///< Itself and those derived from it.
    std::uint32_t size = 0;         ///< Of the instance, up to its tracks.
    std::vector<FieldInfo> variables;
    std::vector<StateInfo> states;
    std::vector<TrackInfo> tracks;
    std::vector<HandlerInfo> handlers;     ///< Most derived first.
    std::vector<std::uint32_t> overrides;  ///< The routine in each slot.

    std::uint32_t base = none;
    std::uint32_t defaults = none;  ///< The function that gives a new instance's variables their initial values.
    std::uint32_t init = none;      ///< The function that runs every `init` block.
    bool is_debug = false;
    std::string was;
    std::string doc;

    void visit(auto& archive) {
        archive(name, family_size, size, variables, states, tracks, handlers, overrides, base, defaults, init, is_debug,
                was, doc);
    }
};

enum class WaitKind : std::uint8_t { frames, seconds, until, event, task, remote_task, fiber, race, sync, next_turn };

struct ResumeInfo {
    WaitKind kind = WaitKind::frames;
    std::uint32_t line = 0;
    std::uint32_t result = none;  ///< The slot that receives the task's result or the event.
    std::uint32_t sender = none;  ///< The slot that receives the event's sender.
    std::uint32_t filter = none;
    std::vector<std::uint32_t> branches;
    std::vector<std::uint32_t> live_slots;

    std::uint32_t defer = 0;  ///< The frame's `migoi_defer` while it stands here.

    // What finds the wait again after an edit.
    std::string label;
    std::string callee;  ///< The key of the task, or the name of the event.
    /// The statements around it, such as `body/while/if`. In a state it begins `enter` or `body`.
    std::string nesting;
    std::string text;  ///< Its tokens. Empty for the wait that ends a state's body, after which that starts again.

    void visit(auto& archive) {
        archive(kind, line, result, sender, filter, branches, live_slots, defer, label, callee, nesting, text);
    }
};

struct DeferInfo {
    std::uint32_t routine = none;
    std::uint32_t outer = 0;  ///< The number of the `defer` that runs after this one, or 0.

    void visit(auto& archive) { archive(routine, outer); }
};

enum class RoutineKind : std::uint8_t {
    function,
    handler,
    task,
    state,
    branch,
    defer,   ///< A function of the frame it is written in.
    filter,  ///< A function of the waiting frame and an event.
};

constexpr bool can_wait(RoutineKind kind) {
    return kind == RoutineKind::task || kind == RoutineKind::state || kind == RoutineKind::branch;
}

struct ParameterInfo {
    std::string name;
    std::uint32_t type = none;
    bool is_inout = false;

    void visit(auto& archive) { archive(name, type, is_inout); }
};

struct RoutineInfo {
    std::string key;   ///< Unique in the program, and the same wherever the routine stands.
    std::string name;  ///< For stacks. Empty for a routine that the compiler added and stacks leave out.
    RoutineKind kind = RoutineKind::function;
    std::uint32_t file = 0;
    std::uint32_t line = 0;
    bool has_self = false;
    bool takes_me = false;  ///< Its first parameter is the entity it runs for.
    std::uint32_t frame_size = 0;
    std::uint32_t parameter_slots = 0;  ///< How many of the slots a task's caller fills.
    std::uint32_t result_slot = none;
    std::vector<FieldInfo> slots;
    std::vector<ResumeInfo> resume_points;  ///< Numbered from 1, like `defers`.
    std::vector<DeferInfo> defers;
    std::vector<ParameterInfo> parameters;  ///< With `me`, if it takes that.
    std::uint32_t result = none;
    std::uint32_t model = none;
    std::uint32_t override_slot = none;
    bool is_private = false;
    std::string was;  ///< Its key under its old name.
    /// Covers all that its own native code embeds. That code is good while this and its `callees`' are unchanged.
    std::uint64_t fingerprint = 0;
    std::vector<std::uint32_t> callees;  ///< Those that it calls directly.
    std::string cpp_path;                ///< The file that holds its code, if that is written by hand.

    void visit(auto& archive) {
        archive(key, name, kind, file, line, has_self, takes_me, frame_size, parameter_slots, result_slot, slots,
                resume_points, defers, parameters, result, model, override_slot, is_private, was, fingerprint, callees,
                cpp_path);
    }
};

struct FileInfo {
    std::string path;
    std::uint32_t variables_offset = 0;  ///< Where its variables begin among those of the whole program.
    std::vector<FieldInfo> variables;
    std::vector<FieldInfo> constants;  ///< The scalar ones, which take no room in a world.

    std::string name;  ///< Its path below its root, which is the same on every machine.
    /// Of its text without the layout, so that every release gives the same. 0 for a file that comes with Migoi.
    std::uint64_t text_hash = 0;

    void visit(auto& archive) { archive(path, variables_offset, variables, constants, name, text_hash); }
};

/// An `extern task` is a task that the compiler writes around three externs, which take these after `me`.
enum class ExternRole : std::uint8_t {
    function,
    begin,   ///< `inout bool running, inout progress`, then the task's parameters.
    poll,    ///< `inout bool running, inout progress`, and `inout result` if there is one.
    cancel,  ///< `progress`.
};

/// For a part of a task, all but `role` describe the task.
struct ExternInfo {
    std::string name;
    std::string signature;  ///< Unique in the program: a task's is followed by `, poll` and `, cancel` for those parts.
    ExternRole role = ExternRole::function;
    std::vector<ParameterInfo> parameters;  ///< Without `me`.
    std::uint32_t result = none;
    std::uint32_t progress = none;
    bool is_pure = false;
    bool is_debug = false;
    std::uint32_t file = 0;
    std::uint32_t line = 0;

    void visit(auto& archive) {
        archive(name, signature, role, parameters, result, progress, is_pure, is_debug, file, line);
    }
};

/// One `asset("…")` in a script.
struct AssetUse {
    std::string path;
    std::uint32_t file = 0;
    std::uint32_t line = 0;

    void visit(auto& archive) { archive(path, file, line); }
};

/// Scripts that are built on their own, as a `migoi.module` file declares them.
struct ModuleInfo {
    std::string name;
    bool is_open = false;  ///< Add-ons may extend it.

    void visit(auto& archive) { archive(name, is_open); }
};

/// Sorts what an add-on describes, which includes its bases as they were when it was built. Each list holds tags such
/// as `type Guard` (see `core/add_on.hpp`), in order. All are empty for a program that has all of its code.
struct AddOnInfo {
    std::vector<std::string> own;     ///< The files and types that are its alone.
    std::vector<std::string> shared;  ///< Those from outside its folder, which another add-on may bring too.
    std::vector<std::string> used;    ///< All that its code embeds.

    void visit(auto& archive) { archive(own, shared, used); }
};

struct Description {
    std::vector<FileInfo> files;
    std::vector<ModelInfo> models;
    std::vector<TypeInfo> types;
    std::vector<RoutineInfo> routines;
    std::vector<ExternInfo> externs;
    std::vector<AssetUse> assets;
    std::vector<std::string> names;           ///< The text of each id, asset and state.
    std::vector<std::uint32_t> initialisers;  ///< Routines that set the variables, in dependency order.
    std::uint32_t variables_size = 0;
    std::uint32_t main = none;  ///< A task.
    bool main_is_pattern = false;
    std::uint32_t touch_event = none;
    std::uint32_t destroyed_event = none;
    std::uint32_t position_component = none;  ///< The one with a field `pos`.

    std::vector<ModuleInfo> modules;  ///< Bases first. Empty for scripts without a `migoi.module`.
    AddOnInfo add_on;

    void visit(auto& archive) {
        archive(files, models, types, routines, externs, assets, names, initialisers, variables_size, main,
                main_is_pattern, touch_event, destroyed_event, position_component, modules, add_on);
    }

    // A native module's links: one for each file, model, type, routine and extern, in that order.
    [[nodiscard]] std::size_t first_model_link() const { return files.size(); }
    [[nodiscard]] std::size_t first_type_link() const { return first_model_link() + models.size(); }
    [[nodiscard]] std::size_t first_routine_link() const { return first_type_link() + types.size(); }
    [[nodiscard]] std::size_t first_extern_link() const { return first_routine_link() + routines.size(); }
};

/// The first file of every program holds the built-in events and variables.
inline constexpr std::uint32_t prelude_file = 0;

}  // namespace migoi::core
