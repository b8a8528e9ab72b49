// Gives the variables of the program and of each instance their saved values, or their defaults.
#pragma once
#include <map>
#include <unordered_set>

#include "runtime/live/value_converter.hpp"

namespace migoi::runtime::live {

class VariableMigrator {
public:
    VariableMigrator(Migration& migration, ValueConverter& values) : migration_(migration), values_(values) {}

    void migrate_program();
    void migrate_instance(const SavedInstance& saved, Instance& instance);

    /// Works out the defaults that are no literals. That runs scripts, so the world must be whole.
    void run_initialisers();

private:
    struct Fate {
        std::string name;
        const core::FieldInfo* variable;  ///< Null if it is gone, or a constant.
        bool default_changed;
    };

    struct Plan {
        std::vector<Fate> fates;  ///< Of each saved variable.
        std::vector<const core::FieldInfo*> added;
    };

    static Plan make_plan(const std::vector<SavedVariable>& saved, const std::vector<std::uint32_t>& places,
                          const std::vector<core::FieldInfo>& present, const std::string& prefix);
    void migrate(const std::vector<SavedVariable>& saved, const Values& encoded, const Plan& plan, void* base,
                 Entity owner);
    bool keep(Cursor& in, const SavedVariable& saved, const Fate& fate, void* base);
    void give_default(const core::FieldInfo& variable, void* base, Entity owner);
    void run(std::uint32_t initialiser, Instance* instance);

    Migration& migration_;
    ValueConverter& values_;
    Plan program_plan_;
    std::map<std::uint32_t, Plan> model_plans_;
    std::unordered_set<std::uint32_t> program_initialisers_;
    std::vector<std::pair<Entity, std::uint32_t>> instance_initialisers_;
};

}  // namespace migoi::runtime::live
