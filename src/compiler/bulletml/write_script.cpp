// The declarations of a translated pattern: its entry, a routine for each label, and a task for each bullet that acts.
#include "compiler/bulletml/write_script.hpp"

#include <algorithm>

#include "compiler/bulletml/names.hpp"
#include "compiler/bulletml/write_commands.hpp"

namespace migoi::compiler::bulletml {
namespace {

/// `first`, if any, then `double p1` and so on.
std::string parameter_list(std::string first, int count, std::string_view prefix = "") {
    for (int n = 1; n <= count; ++n) {
        first += fmt::format("{}double {}{}", first.empty() ? "" : ", ", prefix, parameter(n).code);
    }
    return first;
}

class ScriptWriter {
public:
    explicit ScriptWriter(const Pattern& pattern)
        : pattern_(pattern),
          behaviours_(analyse(pattern)),
          names_(routine_names(pattern)),
          commands_(pattern, behaviours_, names_, out_) {}

    pattern::Translation write(std::string path, const pattern::Library& library) {
        write_entry();
        for (DefinitionId id = 0; id < pattern_.definitions.size(); ++id) {
            if (!pattern_.definitions[id].label.empty()) write_routine(id);
        }
        write_motion();
        Needs needs = commands_.needs();
        if (library.announces_shots && (needs & need::shots) != 0) needs |= need::announcing;
        write_support(out_, needs);

        std::vector<ast::Borrowed> borrowed;
        if ((needs & need::extras) != 0) borrowed.push_back(library.lend("Extras"));
        if ((needs & need::announcing) != 0) borrowed.push_back(library.lend("Fired"));
        return {std::move(out_).finish(std::move(path)), std::move(borrowed)};
    }

private:
    void write_entry() {
        std::vector<DefinitionId> tops;
        for (DefinitionId id = 0; id < pattern_.definitions.size(); ++id) {
            if (pattern_.definitions[id].is_top()) tops.push_back(id);
        }
        out_.introduce(pattern_.origin);
        out_.open("private task pattern()");
        out_.line("var motion = take_motion();");
        if (tops.size() == 1) {
            write_top_thread(tops.front());
        } else {
            write_side_by_side(tops);
        }
        out_.close();
    }

    void write_side_by_side(const std::vector<DefinitionId>& tops) {
        out_.open("sync");
        for (const DefinitionId top : tops) {
            out_.open("");
            write_top_thread(top);
            out_.close();
        }
        out_.close();
    }

    void write_top_thread(DefinitionId top) {
        out_.come_from(pattern_.definitions[top].origin.line);
        out_.line("var thread = Thread{{motion: motion}};");
        commands_.write_call({.target = top});
        commands_.write_thread_end(top);
    }

    void write_routine(DefinitionId id) {
        const Definition& definition = pattern_.definitions[id];
        out_.line("");
        out_.introduce(definition.origin);
        if (behaviours_[id].leads_cycle) return write_cycle(id);
        // A task cannot take `inout`, so it hands the thread back as its result.
        const bool is_task = definition.kind == Kind::action && behaviours_[id].waits;
        out_.open(
            fmt::format("private {} {}({})", is_task ? "task Thread" : "void", names_[id],
                        parameter_list(is_task ? "Thread caller" : "inout Thread thread", definition.parameters)));
        if (is_task) out_.line("var thread = caller;");
        commands_.write_definition(id);
        if (is_task) out_.line("return thread;");
        out_.close();
    }

    [[nodiscard]] std::vector<DefinitionId> cycle_from(DefinitionId leader) const {
        std::vector<DefinitionId> members{leader};
        while (behaviours_[members.back()].last_use->target != leader)
            members.push_back(behaviours_[members.back()].last_use->target);
        return members;
    }

    /// The actions of the cycle take turns at one set of parameters.
    void write_cycle(DefinitionId leader) {
        const std::vector<DefinitionId> members = cycle_from(leader);
        const int given = pattern_.definitions[leader].parameters;
        int needed = 0;
        for (const DefinitionId member : members) needed = std::max(needed, pattern_.definitions[member].parameters);

        out_.open(fmt::format("private task Thread {}({})", names_[leader],
                              parameter_list("Thread caller", given, "first_")));
        out_.line("var thread = caller;");
        for (int n = 1; n <= needed; ++n) {
            out_.line("double {} = {};", parameter(n).code, n <= given ? "first_" + parameter(n).code : "1");
        }
        out_.open("while (true)");
        for (const DefinitionId member : members) {
            commands_.write_until_last_use(member);
            write_new_parameters(*behaviours_[member].last_use);
        }
        out_.close();
        out_.close();
    }

    /// Each argument may read any of the old parameters, so all are computed before the first is stored.
    void write_new_parameters(const Use& use) {
        const int count = pattern_.definitions[use.target].parameters;
        if (use.is_in_place) return;
        out_.line("// Goes on with {}.", names_[use.target]);
        if (count == 1) out_.line("{} = {};", parameter(1).code, argument_of(use, 1).code);
        if (count <= 1) return;
        out_.open("");
        for (int n = 1; n <= count; ++n) out_.line("double next_{} = {};", parameter(n).code, argument_of(use, n).code);
        for (int n = 1; n <= count; ++n) out_.line("{0} = next_{0};", parameter(n).code);
        out_.close();
    }

    void write_motion() {
        out_.come_from(pattern_.origin.line);
        out_.paste("\n\n// How an entity that runs actions is moving.");
        out_.open("private model Motion");
        write_motion_variables(out_);
        for (DefinitionId id = 0; id < pattern_.definitions.size(); ++id) {
            const Definition& definition = pattern_.definitions[id];
            if (definition.kind == Kind::bullet && !definition.body.empty()) write_flight(id);
        }
        out_.come_from(pattern_.origin.line);
        out_.close();
    }

    void write_flight(DefinitionId bullet) {
        const Definition& definition = pattern_.definitions[bullet];
        out_.line("");
        out_.come_from(definition.origin.line);
        out_.open(fmt::format("task {}({})", flight_name(names_[bullet]), parameter_list("", definition.parameters)));
        out_.line("var thread = Thread{{motion: this, is_alone: true}};");
        commands_.write_bullet_actions(bullet);
        commands_.write_thread_end(bullet);
        out_.close();
    }

    const Pattern& pattern_;
    std::vector<Behaviour> behaviours_;
    std::vector<std::string> names_;
    ScriptText out_;
    CommandWriter commands_;
};

}  // namespace

pattern::Translation write_script(const Pattern& pattern, std::string path, const pattern::Library& library) {
    return ScriptWriter(pattern).write(std::move(path), library);
}

}  // namespace migoi::compiler::bulletml
