// A checked program.
#pragma once
#include <list>
#include <set>

#include "compiler/ir/tree.hpp"

namespace migoi::compiler::ir {

using core::RoutineKind;
using core::WaitKind;

/// A top-level or static variable, or a constant.
struct Global {
    std::string name;
    const Type* type = nullptr;
    File* file = nullptr;
    Model* model = nullptr;
    Span span;
    bool is_const = false;
    bool is_used_by_add_on = false;      ///< Set for a base's, since a constant may leave no trace in the code.
    std::optional<std::uint64_t> known;  ///< A scalar constant, which takes no room in a world.
    std::optional<core::Literal> initial;
    Routine* initialiser = nullptr;
    std::uint32_t offset = 0;  ///< Among its file's variables.
    Comments comments;

    /// As in `Guard.chasing`.
    [[nodiscard]] std::string full_name() const;
};

struct Wait {
    WaitKind kind = WaitKind::frames;
    std::uint32_t line = 0;
    Local* result = nullptr;
    Local* sender = nullptr;
    Routine* filter = nullptr;
    std::vector<Routine*> branches;
    std::vector<const Local*> live;
    std::uint32_t defer = 0;

    // See `core::ResumeInfo`.
    std::string label;
    std::string callee;
    std::string nesting;
    std::string text;
};

/// Where a block of the script opens and closes, for debuggers. The lines are counted from its routine's own.
struct Braces {
    std::uint32_t open = 0;
    std::uint32_t close = 0;
};

struct Defer {
    Routine* routine = nullptr;
    std::uint32_t outer = 0;
};

/// All that the rules about the whole program need to know of a routine's code, so that an edit elsewhere does not
/// have to look at that again.
struct Summary {
    struct Use {
        Routine* routine = nullptr;
        bool is_call = false;  ///< Otherwise it makes the frame of a task.
        bool passes_me = false;
    };

    core::Effects effects = core::effect::pure;  ///< Without those of the routines that it calls.
    bool reads_me = false;                       ///< Other than to pass it on.
    std::vector<Use> uses;
    std::vector<const Routine*> initialisers;  ///< Of the variables that it mentions.
};

struct Routine {
    RoutineKind kind = RoutineKind::function;
    std::string key;         ///< See `core::RoutineInfo`.
    std::string stack_name;  ///< See `core::RoutineInfo::name`.
    std::string name;        ///< An identifier, not always unique.
    File* file = nullptr;
    Span span;
    std::uint32_t line = 0;
    Comments comments;
    Model* model = nullptr;
    Routine* outer = nullptr;  ///< What a branch, `defer` or filter is written in.
    bool has_self = false;
    bool is_extern = false;
    core::ExternRole role = core::ExternRole::function;
    const Routine* extern_task = nullptr;  ///< What an extern with another role is a part of.
    const Type* progress = nullptr;        ///< Of an `extern task`, which is itself no extern.
    bool is_hand_written = false;          ///< Its code is C++, and its body only faults.
    bool is_pure = false;
    bool is_debug = false;
    bool is_overloaded = false;
    bool is_private = false;
    std::string old_key;
    std::string header;    ///< Of an extern that a static module calls directly.
    std::string cpp_name;  ///< What that header calls it.

    Routine* overridden = nullptr;
    std::vector<Routine*> overriders;
    std::uint32_t override_slot = core::none;

    std::vector<Local*> parameters;
    const Type* result = nullptr;
    Local* result_local = nullptr;  ///< Where a task leaves its result.
    std::vector<Local*> lasting;    ///< Locals that no statement declares: they are zero until the routine sets them.
    std::list<Local> locals;
    std::vector<std::string> labels{""};
    Block body;
    std::vector<Wait> waits;    ///< Numbered from 1.
    std::vector<Defer> defers;  ///< Numbered from 1.
    std::vector<Braces> braces;

    // From the passes.
    std::uint32_t index = 0;  ///< Among the routines, or among the externs.
    Summary summary;
    core::Effects effects = core::effect::pure;
    bool needs_me = false;
    bool takes_me = false;          ///< It needs `me`, which has been made its first parameter.
    std::uint32_t lowering = 0;     ///< The call of `lower` that made its present code, counted from 1.
    bool is_leaf = false;           ///< It checks no depth and is not charged for.
    std::uint32_t levels = 1;       ///< How much of the call depth it takes.
    std::uint64_t fingerprint = 0;  ///< See `core::RoutineInfo`.
    std::vector<Routine*> callees;
    std::vector<const Local*> slots;
    std::vector<std::pair<Local*, Local*>> write_backs;  ///< Each `inout` parameter that has a copy in the frame.
    std::uint32_t frame_size = 0;                        ///< 0 for a function that needs no frame.

    [[nodiscard]] bool can_wait() const { return core::can_wait(kind); }
    /// Whether it is a function or task that a script declares. Only their keys end with the parameters.
    [[nodiscard]] bool is_declared() const { return key.ends_with(')'); }
    /// Whether an add-on may call it, and override it if it has an instance.
    [[nodiscard]] bool is_open() const;
    [[nodiscard]] bool may_be_overridden() const { return !overriders.empty() || (has_self && is_open()); }
    [[nodiscard]] std::span<Local* const> declared_parameters() const {
        return std::span(parameters).subspan(takes_me ? 1 : 0);
    }
    [[nodiscard]] Routine& root() { return outer != nullptr ? outer->root() : *this; }

    Local* add_local(std::string local_name, const Type* type, Local::Kind local_kind) {
        return &locals.emplace_back(Local{std::move(local_name), type, local_kind, this});
    }
    Label add_label(std::string label_name) {
        labels.push_back(std::move(label_name));
        return static_cast<Label>(labels.size() - 1);
    }
};

struct Handler {
    const Type* event = nullptr;
    Routine* routine = nullptr;
    bool is_last = false;
};

struct State {
    std::string name;
    std::uint32_t track = 0;
    Routine* body = nullptr;
    Routine* exit = nullptr;
    bool is_final = false;
    std::vector<Handler> handlers;
};

struct Model {
    std::string name;  ///< As declared. The name of its handle's type is unique.
    File* file = nullptr;
    Model* base = nullptr;
    bool is_debug = false;
    bool is_extern = false;  ///< Some of its routines are written by hand.
    Comments comments;
    const Type* handle = nullptr;
    const Type* instance = nullptr;
    std::deque<Field> variables;  ///< Its own.

    // With what it inherits.
    std::vector<State> states;
    std::vector<core::TrackInfo> tracks;
    std::vector<Handler> handlers;
    std::vector<Routine*> overrides;
    Routine* defaults = nullptr;  ///< Gives the variables their first values.
    Routine* init = nullptr;

    std::uint32_t index = 0;
    std::uint32_t family_size = 1;
    std::uint32_t size = 0;

    [[nodiscard]] bool extends(const Model& other) const { return index - other.index < other.family_size; }
};

struct File {
    std::string path;
    std::string name;             ///< See `ast::Unit::name`.
    std::uint64_t text_hash = 0;  ///< See `core::FileInfo`.
    std::uint32_t index = 0;
    bool is_translated = false;  ///< From a notation for patterns.
    Membership membership;
    bool is_seen_by_cpp = false;
    std::uint32_t lowering = 0;                ///< The latest of its routines'.
    std::vector<const File*> seen_by_own_cpp;  ///< Itself and its imports, if it has hand-written routines.
    std::vector<std::pair<std::string, std::string>> cpp_files;  ///< See `ast::Unit::cpp_files`.
    std::deque<Global> globals;
    std::vector<const Type*> types;
    std::vector<Model*> models;
    std::vector<Routine*> routines;  ///< With its externs.
    std::uint32_t variables_offset = 0;
    std::uint32_t variables_size = 0;
};

inline bool Routine::is_open() const {
    return file->membership.is_open() && !is_private && !is_extern && is_declared();
}

struct Program {
    Types types;
    std::deque<File> files;
    std::deque<Model> model_storage;
    std::deque<Routine> routine_storage;
    std::vector<Model*> models;      ///< Each is followed directly by those derived from it.
    std::vector<Routine*> routines;  ///< By file.
    std::vector<Routine*> externs;
    std::vector<core::AssetUse> assets;
    std::vector<Routine*> initialisers;  ///< In dependency order.
    std::set<std::string> names;         ///< The text of each id, asset and state.
    const Type* position_component = nullptr;
    Routine* main = nullptr;
    bool main_is_pattern = false;
    std::vector<const Routine*> tests;  ///< Of the files that were asked for, not merely imported.
    std::uint32_t lowerings = 0;
    std::uint32_t lowering_of_names = 0;  ///< The first call of `lower` after the last change to `names`.
    std::uint64_t upkeep = 0;             ///< See `most_upkeep`. Code that an edit has replaced still counts.

    /// The routines whose code was made after so many calls of `lower`, in order.
    [[nodiscard]] std::vector<Routine*> lowered_since(std::uint32_t calls) const;
};

/// As in `bool can_see(entity, entity)`.
std::string signature_of(const Routine& routine);

}  // namespace migoi::compiler::ir
