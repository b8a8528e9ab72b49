#include "runtime/live/state_hash.hpp"

#include "runtime/live/records.hpp"
#include "runtime/live/state_walk.hpp"

namespace migoi::runtime {

std::uint64_t state_hash(const live::Image& image) {
    std::string bytes;
    live::RecordWriter write(bytes);
    write(image.state);
    if (image.state.strain != 0) write(image.state.strain);
    // The state refers to these by number.
    for (const live::SavedModel& model : image.schema.models) write(model.name);
    for (const live::SavedRoutine& routine : image.schema.routines) write(routine.key);

    std::uint64_t hash = 0xcbf29ce484222325 + bytes.size();
    for (live::ByteReader in(bytes); in.size() > 0;) {
        hash = (hash ^ in.fixed(std::min(in.size(), sizeof hash))) * 0x9e3779b97f4a7c15;
        hash ^= hash >> 32;
    }
    return hash;
}

std::uint64_t state_hash(const World& world) { return state_hash(walk_state(world)); }

std::optional<live::Difference> first_difference(const World& left, const World& right) {
    Result<std::vector<live::Difference>> all = live::differences({walk_state(left)}, {walk_state(right)});
    if (!all || all->empty()) return std::nullopt;
    return all->front();
}

}  // namespace migoi::runtime
