#include "runtime/replay/recorder.hpp"

#include "runtime/live/schema_builder.hpp"

namespace migoi::embed {

void Recorder::note(Act act, const Value::List& operands) {
    attempt([&] { put_entry(entries_, act, operands, recent_); });
}

bool Recorder::call_extern(runtime::Context& at, std::uint32_t index, Entity me, void** values) {
    const core::ExternInfo& declared = world().description.externs[index];
    hand_to_game();
    attempt([&] {
        add_arguments(declared, me, values);
        note(Act::call_extern, {{declared.signature}});
    });
    const bool has_returned = session_.call_game(at, index, me, values);
    attempt([&] {
        if (!has_returned) return note(Act::fail, {{session_.last_fault}});
        Value::List results;
        for (const ExternValue& output : outputs_of(declared))
            results.push_back(value_of(world(), output.type, values[output.index]));
        note(Act::resume, results);
    });
    hand_to_scripts();
    return has_returned;
}

bool Recorder::is_heard(bool has_listeners) {
    if (!has_listeners) {
        ++unheard_events_;
        return false;
    }
    hand_to_game();
    attempt([&] { note(Act::handlers, {{unheard_events_}}); });
    return true;
}

void Recorder::resume() {
    note(Act::resume, {});
    hand_to_scripts();
}

void Recorder::end_step() {
    attempt([&] {
        if (++frames_since_hash_ == frames_per_hash_) note_hashes();
        emit(Chunk::Kind::frame, std::exchange(entries_, {}));
    });
}

void Recorder::restart() {
    flush();
    attempt([&] {
        recent_.clear();
        known_.clear();
        forget_outputs();
        Result<std::string> save = runtime::live::save_world(world(), sections_);
        if (!save) throw Refusal{save.error().message};
        Start start{
            runtime::live::edition_of(world().description), is_final(), world().host.limits, {}, std::move(*save)};
        for (const runtime::ComponentInfo& component : session_.linked->components->all) {
            if (component.find_in_game) start.kept_by_game.push_back(component.name);
        }
        emit(Chunk::Kind::start, encode_start(start));
    });
}

Status Recorder::stop() {
    attempt([&] {
        if (frames_per_hash_ != 0 && (frames_since_hash_ != 0 || !entries_.empty())) note_hashes();
        flush();
        emit(Chunk::Kind::end, {});
    });
    return status();
}

void Recorder::flush() {
    attempt([&] {
        if (!entries_.empty()) emit(Chunk::Kind::acts, std::exchange(entries_, {}));
    });
}

void* Recorder::meet(Entity entity, std::uint32_t type, void* row, bool is_added) {
    Known now{entity, row != nullptr ? std::optional(contents_of(type, row)) : std::nullopt};
    Known& known = known_[{type, entity.slot}];
    if (is_added || known.entity != entity || known.contents != now.contents) {
        note(Act::component, {{world().description.types[type].name},
                              {entity},
                              {is_added},
                              now.contents ? Value{*now.contents} : Value{}});
    }
    known = std::move(now);
    return row;
}

void Recorder::leave(RowKey key, std::string contents) { known_[key].contents = std::move(contents); }

void Recorder::emit(Chunk::Kind kind, std::string contents) {
    const runtime::Scoped<bool> read_only(session_.is_read_only, true);
    sink_({kind, std::move(contents)});
}

void Recorder::note_hashes() {
    frames_since_hash_ = 0;
    note(Act::hash, take_hashes());
}

}  // namespace migoi::embed
