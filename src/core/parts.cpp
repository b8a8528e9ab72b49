#include "core/parts.hpp"

#include <algorithm>
#include <unordered_map>

namespace migoi::core {
namespace {

using Numbers = std::unordered_map<std::string, std::uint32_t>;

std::uint32_t size_of(const auto& list) { return static_cast<std::uint32_t>(list.size()); }

template <class T>
void append(std::vector<T>& to, std::vector<T>& from) {
    to.insert(to.end(), std::make_move_iterator(from.begin()), std::make_move_iterator(from.end()));
}

class Joiner {
public:
    Result<Joined> run(Part whole, std::vector<Part> parts) {
        starts_.emplace_back();
        for (const Part& part : parts) count(part.own);
        std::vector<TypeInfo> composed;
        for (Part& part : parts) number_composed(part);
        for (std::uint32_t file = 0; file < parts.size(); ++file) {
            resolve(parts[file], file);
            append(composed, parts[file].composed);
        }
        resolve(whole, size_of(parts));
        if (!missing_.empty()) return Error{"the module lacks `" + missing_ + "`; generate and build all of it again"};

        all_ = std::move(whole.own);
        for (Part& part : parts) take(part.own);
        append(all_.types, composed);
        LinkMap links = links_for(order_models(all_));
        std::ranges::sort(all_.names);
        all_.names.erase(std::unique(all_.names.begin(), all_.names.end()), all_.names.end());
        for (RoutineInfo& routine : all_.routines) std::ranges::sort(routine.callees);
        return Joined{std::move(all_), std::move(links)};
    }

private:
    /// Where a part's own entries begin. Models are in the order of declaration until the end.
    struct Starts {
        std::uint32_t models = 0;
        std::uint32_t types = 0;
        std::uint32_t routines = 0;
        std::uint32_t externs = 0;
    };

    void count(const Description& own) {
        Starts next = starts_.back();
        for (const ModelInfo& model : own.models) models_.emplace(model.name, next.models++);
        for (const TypeInfo& type : own.types) types_.emplace(type.name, next.types++);
        for (const RoutineInfo& routine : own.routines) routines_.emplace(routine.key, next.routines++);
        next.externs += size_of(own.externs);
        starts_.push_back(next);
        type_count_ = next.types;
    }

    /// Keeps those that no earlier part has brought.
    void number_composed(Part& part) {
        std::vector<TypeInfo> fresh;
        for (TypeInfo& type : part.composed) {
            if (!types_.emplace(type.name, type_count_).second) continue;
            ++type_count_;
            fresh.push_back(std::move(type));
        }
        part.composed = std::move(fresh);
    }

    void resolve(Part& part, std::uint32_t file) {
        const Starts& starts = starts_[file];
        const auto number = [&](std::uint32_t index, std::uint32_t start, const Numbers& numbers) {
            if (imported(index) >= part.imports.size()) return start + index;
            const auto found = numbers.find(part.imports[imported(index)]);
            if (found == numbers.end()) missing_ = part.imports[imported(index)];
            return found != numbers.end() ? found->second : none;
        };
        const ReferenceVisitor renumber = [&](Reference kind, std::uint32_t& index) {
            switch (kind) {
                case Reference::file: index = file; break;
                case Reference::model: index = number(index, starts.models, models_); break;
                case Reference::type: index = number(index, starts.types, types_); break;
                case Reference::routine: index = number(index, starts.routines, routines_); break;
            }
        };
        for_each_reference(part.own, renumber);
        for (TypeInfo& type : part.composed) for_each_reference(type, renumber);
    }

    void take(Description& own) {
        for (FileInfo& file : own.files) file.variables_offset = all_.variables_size;
        all_.variables_size += own.variables_size;
        append(all_.files, own.files);
        append(all_.models, own.models);
        append(all_.types, own.types);
        append(all_.routines, own.routines);
        append(all_.externs, own.externs);
        append(all_.assets, own.assets);
        append(all_.names, own.names);
    }

    [[nodiscard]] LinkMap links_for(const std::vector<std::uint32_t>& model_places) const {
        LinkMap links;
        const auto add = [&](std::size_t first, std::uint32_t begin, std::uint32_t end) {
            for (std::uint32_t index = begin; index < end; ++index)
                links.targets.push_back(static_cast<std::uint32_t>(first) + index);
        };
        for (std::uint32_t file = 0; file + 1 < starts_.size(); ++file) {
            const Starts& begin = starts_[file];
            const Starts& end = starts_[file + 1];
            links.file_starts.push_back(size_of(links.targets));
            links.targets.push_back(file);
            for (std::uint32_t model = begin.models; model < end.models; ++model)
                add(all_.first_model_link(), model_places[model], model_places[model] + 1);
            add(all_.first_type_link(), begin.types, end.types);
            add(all_.first_routine_link(), begin.routines, end.routines);
            add(all_.first_extern_link(), begin.externs, end.externs);
        }
        return links;
    }

    Description all_;
    std::vector<Starts> starts_;  ///< With one more for the end.
    Numbers models_;
    Numbers types_;
    Numbers routines_;
    std::uint32_t type_count_ = 0;
    std::string missing_;
};

}  // namespace

Result<Joined> join(Part whole, std::vector<Part> parts) { return Joiner().run(std::move(whole), std::move(parts)); }

}  // namespace migoi::core
