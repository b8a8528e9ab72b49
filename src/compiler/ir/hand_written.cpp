#include "compiler/ir/hand_written.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace migoi::compiler::ir {
namespace {

/// Spells the declarations out, to be hashed.
class SeenByCpp {
public:
    explicit SeenByCpp(const File& home) : home_(home) {}

    void add(const File& file) {
        line("file", file.name);
        for (const Routine* routine : file.routines) {
            if (is_callable_from_cpp(*routine)) add_signature(*routine);
            if (routine->is_hand_written && &file == &home_) add_outline(*routine);
        }
        if (!shows_declarations(file)) return;
        for (const Type* type : file.types) add(*type);
        for (const Model* model : file.models) add(*model);
        for (const Global& global : file.globals) {
            line("global", global.model != nullptr ? global.model->name : "", global.name, global.type->name,
                 global.known.has_value(), global.known.value_or(global.offset));
        }
    }

    template <class... Values>
    void line(const Values&... values) {
        std::string& text = lines_.emplace_back();
        ((text += fmt::format("{} ", values)), ...);
    }

    /// Of the lines in any order, so that moving a declaration changes nothing unless it moves data.
    std::uint64_t fingerprint() {
        std::ranges::sort(lines_);
        std::string text;
        for (const std::string& next : lines_) text += next + '\n';
        return static_cast<std::uint64_t>(core::id_of(text));
    }

private:
    static std::string key_of(const Routine* routine) { return routine != nullptr ? routine->key : ""; }
    static std::string name_of(const Local* local) { return local != nullptr ? local->name : ""; }

    void add(const Type& type) {
        line("type", type.name, type.size, type.is_event, type.is_extern);
        for (const Field& field : type.fields) line("field", type.name, field.name, field.type->name, field.offset);
        for (const EnumMember& member : type.members) line("member", type.name, member.name, member.value);
    }

    void add(const Model& model) {
        const std::string& name = model.handle->name;
        line("model", name, model.base != nullptr ? model.base->name : "", key_of(model.defaults), key_of(model.init));
        for (const Field& field : model.variables) line("variable", name, field.name, field.type->name, field.offset);
    }

    void add_signature(const Routine& routine) {
        std::string passing;
        for (const Local* parameter : routine.declared_parameters())
            passing += parameter->kind == Local::Kind::inout ? '&' : '=';
        line("routine", routine.key, routine.result->name, passing, routine.can_wait(), routine.has_self,
             routine.is_extern);
    }

    void add_outline(const Routine& routine) {
        line("outline", routine.key, routine.name);
        for (const Local* slot : routine.slots) line("slot", routine.key, slot->name, slot->type->name, slot->offset);
        for (const Wait& wait : routine.waits) {
            line("wait", routine.key, &wait - routine.waits.data(), wait.label, static_cast<int>(wait.kind),
                 wait.callee, name_of(wait.result), name_of(wait.sender), wait.defer);
        }
        for (const Defer& defer : routine.defers) line("defer", defer.routine->key, defer.outer);
    }

    const File& home_;
    std::vector<std::string> lines_;
};

std::string cpp_name_of(const Model& model) { return model.name + std::string(cpp_file_suffix); }

}  // namespace

std::string cpp_path_of(const Model& model) {
    const std::string& script = model.file->path;
    return script.substr(0, script.rfind('/') + 1) + cpp_name_of(model);
}

const std::string* cpp_text_of(const Model& model) {
    for (const auto& [name, text] : model.file->cpp_files) {
        if (name == cpp_name_of(model)) return &text;
    }
    return nullptr;
}

std::string label_of(const Routine& nested) {
    const Routine* root = &nested;
    while (root->outer != nullptr) root = root->outer;
    return nested.name.substr(root->name.size() + 1);
}

std::vector<const File*> files_seen_by_cpp(const Program& program) {
    std::vector<const File*> files;
    for (const File& file : program.files) {
        if (file.is_seen_by_cpp) files.push_back(&file);
    }
    std::ranges::sort(files, {}, &File::name);
    return files;
}

bool is_callable_from_cpp(const Routine& routine) {
    if (routine.outer != nullptr || !routine.is_declared()) return false;
    if (!shows_declarations(*routine.file))
        return routine.model == nullptr && routine.can_wait() && routine.name.starts_with(ast::pattern_task);
    if (!routine.is_private) return true;
    return routine.model != nullptr ? routine.model->is_extern
                                    : std::ranges::any_of(routine.file->models, &Model::is_extern);
}

void describe_hand_written(const Program& program, core::Description& description) {
    for (const File& home : program.files) {
        if (home.seen_by_own_cpp.empty()) continue;
        SeenByCpp seen(home);
        seen.line("position", program.position_component != nullptr);
        for (const File* file : home.seen_by_own_cpp) seen.add(*file);
        const std::uint64_t fingerprint = seen.fingerprint();
        for (const Routine* routine : home.routines) {
            if (!routine->is_hand_written) continue;
            description.routines[routine->index].cpp_path = cpp_path_of(*routine->model);
            description.routines[routine->index].fingerprint = fingerprint;
        }
    }
}

}  // namespace migoi::compiler::ir
