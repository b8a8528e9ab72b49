#include "runtime/replay/replayer.hpp"

#include "runtime/faults.hpp"
#include "runtime/live/schema_builder.hpp"
#include "runtime/replay/acts.hpp"

namespace migoi::embed {
namespace {

namespace live = runtime::live;

Limits lower_of(const Limits& own, const Limits& recorded) {
    return {std::min(own.loop_budget, recorded.loop_budget), std::min(own.step_budget, recorded.step_budget),
            std::min(own.call_depth, recorded.call_depth),   std::min(own.state_changes, recorded.state_changes),
            std::min(own.entities, recorded.entities),       std::min(own.fibers, recorded.fibers),
            std::min(own.memory, recorded.memory),           own.stack};
}

/// Takes out the first starting state of this edition, or else the very first, and drops the chunks before it.
Result<Start> take_start(std::deque<Chunk>& chunks, std::uint64_t edition) try {
    auto taken = chunks.begin();
    Start start = decode_start(taken->contents);
    for (auto at = taken + 1; at != chunks.end() && start.edition != edition; ++at) {
        if (at->kind != Chunk::Kind::start) continue;
        if (Start later = decode_start(at->contents); later.edition == edition) {
            start = std::move(later);
            taken = at;
        }
    }
    chunks.erase(chunks.begin(), taken + 1);
    return start;
} catch (const live::Refusal&) {
    return Error{"the recording is damaged in a starting state"};
}

/// What the scripts did at this point of the recording.
std::string wording_of(const Entry* entry) {
    if (entry != nullptr && entry->act == Act::call_extern)
        return "calls `" + operand<std::string>(entry->operands, 0) + "`";
    return entry != nullptr && entry->act == Act::handlers ? "sends an event that the game handles" : "nothing more";
}

std::string hex_of(Id hash) {
    std::string text;
    for (int shift = 60; shift >= 0; shift -= 4)
        text += "0123456789abcdef"[static_cast<std::uint64_t>(hash) >> shift & 15];
    return text;
}

}  // namespace

Result<Replayer::Opened> Replayer::open(std::string_view recording,
                                        const std::shared_ptr<const runtime::Program>& program, WorldOptions options) {
    Result<std::deque<Chunk>> chunks = decode_recording(recording);
    if (!chunks) return chunks.error();
    Result<std::shared_ptr<const Linked>> linked = link(program, Registry::partial(Bindings()));
    if (!linked) return linked.error();
    const Result<Start> start = take_start(*chunks, live::edition_of(program->description()));
    if (!start) return start.error();
    options.limits = lower_of(options.limits, start->limits);

    std::unique_ptr<World> world = Session::blank_world(*linked, std::move(options));
    Session& session = Session::of(*world);
    auto& replayer = static_cast<Replayer&>(session.insert(std::make_unique<Replayer>(session)));
    for (Chunk& chunk : *chunks) replayer.append(std::move(chunk));
    replayer.attempt([&] { replayer.load(*start); });
    if (replayer.frames_left_ == 0) static_cast<void>(replayer.step());
    if (replayer.failure_) return *replayer.failure_;
    return Opened{std::move(world), &replayer};
}

void Replayer::append(Chunk chunk) {
    if (chunk.kind == Chunk::Kind::frame) ++frames_left_;
    if (chunk.kind == Chunk::Kind::end) has_end_ = true;
    chunks_.push_back(std::move(chunk));
}

Status Replayer::step() {
    const std::size_t frames_before = frames_left_;
    while (!is_over() && (frames_left_ == frames_before || frames_left_ == 0)) attempt([&] { play_chunk(); });
    return failure_ ? Status(*failure_) : Status();
}

Status Replayer::initialise() {
    if (!chunks_.empty()) open_chunk();
    session_.initialise();
    attempt([&] { play_entries(); });
    return step();
}

Chunk::Kind Replayer::open_chunk() {
    const Chunk::Kind kind = chunks_.front().kind;
    chunk_ = std::move(chunks_.front().contents);
    chunks_.pop_front();
    if (kind == Chunk::Kind::frame) --frames_left_;
    in_ = live::ByteReader(kind != Chunk::Kind::start ? std::string_view(chunk_) : "");
    return kind;
}

void Replayer::play_chunk() { open_chunk() == Chunk::Kind::start ? load(decode_start(chunk_)) : play_entries(); }

void Replayer::play_entries() {
    while (!failure_ && peek() != nullptr) {
        const Entry entry = take();
        if (entry.act == Act::hash) {
            compare_hashes(entry.operands);
        } else if (is_act_of_game(entry.act)) {
            play_act(entry);
        } else {
            diverge_from(&entry, "nothing more");
        }
    }
}

void Replayer::load(const Start& start) {
    if (start.is_final != is_final()) {
        throw Refusal{start.is_final ? "the recording is of the final configuration, so replay it in that one"
                                     : "the recording has asserts and `debug` code, so replay it in debug or release"};
    }
    Result<live::Save> save = live::decode_save(start.save);
    if (!save) throw Refusal{"in the recording, " + save.error().message};
    kept_by_game_ = start.kept_by_game;
    const Result<MigrationReport> report = session_.load(save->image, session_.linked);
    if (!report) throw Refusal{report.error().message};
    sections_ = std::move(save->sections);
    have_scripts_changed_ = start.edition != live::edition_of(world().description);
}

/// The components that the game kept itself get stores that no save or hash sees, and that scripts cannot add to.
void Replayer::restart() {
    recent_.clear();
    news_.clear();
    forget_outputs();
    compared_until_ = world().memory.frame;
    if (!world().components) return;
    auto set = std::make_shared<runtime::ComponentSet>(*world().components->set);
    for (std::size_t i = 0; i < set->all.size(); ++i) {
        if (std::ranges::count(kept_by_game_, set->all[i].name) == 0) continue;
        set->all[i].find_in_game = [i](runtime::Context& level, Entity entity) {
            return runtime::world_of(level).memory.stores[i].find(entity);
        };
    }
    world().components->set = std::move(set);
}

void Replayer::play() {
    attempt([&] {
        while (!failure_ && peek() != nullptr && is_act_of_game(peek()->act)) play_act(take());
    });
}

void Replayer::play_act(const Entry& entry) {
    // What failed for the game fails again. If anything else does, the scripts have changed, which soon shows.
    static_cast<void>(do_act(session_, entry));
}

void Replayer::resume() {
    attempt([&] { expect(Act::resume, "nothing more"); });
    hand_to_scripts();
}

bool Replayer::is_heard(bool /*has_listeners*/) {
    bool is_next = false;
    attempt([&] {
        const Entry* next = peek();
        is_next = next != nullptr && next->act == Act::handlers &&
                  operand<std::int64_t>(next->operands, 0) == unheard_events_;
        if (is_next) take();
    });
    ++unheard_events_;
    if (is_next) hand_to_game();
    return is_next;
}

bool Replayer::call_extern(runtime::Context& at, std::uint32_t index, Entity me, void** values) {
    const core::ExternInfo& declared = world().description.externs[index];
    hand_to_game();
    bool has_returned = false;
    attempt([&] {
        const std::string replayed = "calls `" + declared.signature + "`";
        const Entry entry = expect(Act::call_extern, replayed);
        if (operand<std::string>(entry.operands, 0) != declared.signature) diverge_from(&entry, replayed);
        add_arguments(declared, me, values);
        {
            const runtime::Scoped<bool> read_only(session_.is_read_only, declared.is_pure || declared.is_debug);
            play();
        }
        has_returned = !failure_ && take_results(at, declared, values);
    });
    hand_to_scripts();
    return has_returned;
}

bool Replayer::take_results(runtime::Context& at, const core::ExternInfo& declared, void** values) {
    if (peek() != nullptr && peek()->act == Act::fail) {
        runtime::report_fault(at, operand<std::string>(take().operands, 0));
        return false;
    }
    const Value::List results = expect(Act::resume, "nothing more").operands;
    const std::vector<ExternValue> outputs = outputs_of(declared);
    live::require(results.size() == outputs.size(), "an extern has the wrong number of results");
    Temporaries temporaries;
    std::vector<void*> made;
    for (std::size_t i = 0; i < outputs.size(); ++i)
        write_value(at, outputs[i].type, results[i], made.emplace_back(temporaries.make(outputs[i].type)));
    for (std::size_t i = 0; i < outputs.size(); ++i) {
        if (outputs[i].index != 0) outputs[i].type.destroy(values[outputs[i].index], 1);
        outputs[i].type.take(values[outputs[i].index], made[i]);
    }
    return true;
}

void* Replayer::meet(Entity entity, std::uint32_t type, void* row, bool is_added) {
    peek();
    const std::string& name = world().description.types[type].name;
    const auto news = news_.extract({name, entity.slot, is_added});
    if (news.empty() || news.mapped().entity != entity) return row;
    const std::uint32_t component = world().components->links[type].component;
    runtime::Store& store = world().memory.stores[component];
    if (!news.mapped().contents) {
        if (!is_added) runtime::remove_row(world(), store, nullptr, entity);
        return is_added ? row : nullptr;
    }
    row = runtime::add_row(world(), store, world().components->set->all[component], entity);
    if (row == nullptr) throw Refusal{"there is no memory for another `" + name + "`"};
    if (!fill_row(type, row, *news.mapped().contents))
        throw Refusal{"`" + name + "` has other fields than it had in the recording"};
    return row;
}

void Replayer::compare_hashes(const Value::List& recorded) {
    const Value::List replayed = take_hashes();
    const std::int32_t frame = std::max(world().memory.frame - 1, compared_until_ - 1);
    const std::int32_t first_frame = std::min(std::exchange(compared_until_, world().memory.frame), frame);
    const char* const subjects[] = {"the state hash is ", "the hash of what scripts gave the game is "};
    for (std::size_t i = 0; i < replayed.size(); ++i) {
        const Id was = operand<Id>(recorded, i);
        const Id is = operand<Id>(replayed, i);
        if (was != is) diverge({first_frame, frame, subjects[i] + hex_of(was), subjects[i] + hex_of(is)});
    }
}

const Entry* Replayer::peek() {
    while (!next_ && in_.size() != 0) {
        Entry entry = take_entry(in_, recent_);
        if (entry.act != Act::component) return &next_.emplace(std::move(entry));
        const auto entity = operand<Entity>(entry.operands, 1);
        News& news = news_[{operand<std::string>(entry.operands, 0), entity.slot, operand<bool>(entry.operands, 2)}];
        const std::string* contents = entry.operands.back().as<std::string>();
        news = {entity, contents != nullptr ? std::optional(*contents) : std::nullopt};
    }
    return next_ ? &*next_ : nullptr;
}

Entry Replayer::take() { return *std::exchange(next_, std::nullopt); }

Entry Replayer::expect(Act act, const std::string& replayed) {
    if (peek() == nullptr || peek()->act != act) diverge_from(peek(), replayed);
    return take();
}

void Replayer::diverge_from(const Entry* recorded, const std::string& replayed) {
    diverge({world().memory.frame, world().memory.frame, wording_of(recorded), replayed});
}

void Replayer::diverge(Divergence divergence) {
    const auto& [first_frame, frame, recorded, replayed] = divergence_.emplace(std::move(divergence));
    const std::string when =
        first_frame == frame ? "in frame " : "between frames " + std::to_string(first_frame) + " and ";
    throw Refusal{"the replay differs from the recording " + when + std::to_string(frame) +
                  "\n    recorded: " + recorded + "\n    replayed: " + replayed +
                  (have_scripts_changed_ ? "\nThe scripts are not those that were recorded." : "")};
}

}  // namespace migoi::embed
