#include "runtime/directory.hpp"

#include <algorithm>
#include <memory_resource>
#include <unordered_map>

namespace migoi::runtime {
namespace {

std::vector<core::FieldInfo> all_variables(const core::Description& description) {
    std::size_t count = 0;
    for (const core::FileInfo& file : description.files) count += file.variables.size();
    std::pmr::monotonic_buffer_resource memory(std::pmr::new_delete_resource());
    std::pmr::unordered_map<std::string_view, int> namesakes(count, &memory);
    for (const core::FileInfo& file : description.files) {
        for (const core::FieldInfo& variable : file.variables) ++namesakes[variable.name];
    }
    std::vector<core::FieldInfo> all;
    all.reserve(count);
    for (const core::FileInfo& file : description.files) {
        for (const core::FieldInfo& variable : file.variables) {
            core::FieldInfo& added = all.emplace_back(variable);
            added.offset += file.variables_offset;
            if (namesakes[variable.name] > 1) added.name.insert(0, file.name + ":");
        }
    }
    return all;
}

bool any_is_renamed(const core::Description& description) {
    const auto is_renamed = [](const auto& thing) { return !thing.was.empty(); };
    return std::ranges::any_of(description.types, is_renamed) ||
           std::ranges::any_of(description.models, [&](const core::ModelInfo& model) {
               return std::ranges::any_of(model.states, is_renamed);
           });
}

}  // namespace

Directory::Directory(const core::Description& description)
    : types(description.types.size()),
      models(description.models.size()),
      variables(all_variables(description)),
      events(description),
      has_renamings(any_is_renamed(description)) {
    for (std::uint32_t type = 0; type < description.types.size(); ++type)
        types.put(key_of(description.types[type].name), type);
    for (std::uint32_t model = 0; model < description.models.size(); ++model)
        models.put(key_of(description.models[model].name), model);
    std::vector<std::uint32_t> all_tasks;
    for (std::uint32_t routine = 0; routine < description.routines.size(); ++routine) {
        if (description.routines[routine].kind == core::RoutineKind::task) all_tasks.push_back(routine);
        if (!description.routines[routine].cpp_path.empty()) hand_written.push_back(routine);
    }
    tasks = FlatTable<std::uint32_t>(all_tasks.size());
    for (const std::uint32_t task : all_tasks) tasks.put(key_of(description.routines[task].key), task);
}

}  // namespace migoi::runtime
