// Saves and recordings. An input is a line with the path of the script that wrote it, and then the file.
#include <map>

#include <migoi/replay.hpp>

#include "fuzz/record_mutator.hpp"
#include "fuzz/worlds.hpp"
#include "runtime/live/inspect.hpp"
#include "runtime/live/outline.hpp"
#include "runtime/replay/entries.hpp"
#include "runtime/replay/recording.hpp"

namespace migoi::fuzz {
namespace {

namespace live = runtime::live;

const std::string own_world = "tests/fuzz/world/main.migoi";
const std::string arena_world = "tests/embedding/replay/arena.migoi";
const std::string patterns_world = "tests/live/patterns/main.migoi";
const std::string suspended_world = "tests/live/suspended/main.migoi";

/// The scripts whose states are fuzzed.
const std::vector<std::string>& subjects() {
    static const std::vector<std::string> all = [] {
        std::vector<std::string> paths{own_world, arena_world, patterns_world, suspended_world,
                                       "tests/live/busy_world.migoi"};
        for (const fs::path& file : project_files({".migoi"})) {
            const std::string folder = file.parent_path().lexically_relative(project_folder()).generic_string();
            if (folder == "tests/scripts/time" || folder == "tests/scripts/states" || folder == "tests/scripts/events")
                paths.push_back(folder + "/" + file.filename().string());
        }
        return paths;
    }();
    return all;
}

const Program& subject(const std::string& path) {
    static std::map<std::string, Program> compiled;
    const auto known = compiled.find(path);
    return known != compiled.end() ? known->second : compiled[path] = program_at(path);
}

/// What follows `// patched:` takes the place of its line.
std::string with_patches(std::string text) {
    constexpr std::string_view mark = "// patched:";
    for (std::size_t at = 0; (at = text.find(mark)) != std::string::npos;) {
        const std::size_t line = text.rfind('\n', at) + 1;
        text.erase(line, at + mark.size() - line);
    }
    return text;
}

struct Written {
    explicit Written(std::string_view input)
        : script(input.substr(0, input.find('\n'))), file(input.substr(std::min(script.size() + 1, input.size()))) {}

    [[nodiscard]] bool has_subject() const { return std::ranges::count(subjects(), script) != 0; }

    std::string script;
    std::string file;
};

std::string saved_after(const std::string& script, int frames) {
    Keeper keeper;
    World world(subject(script), keeper.options());
    static_cast<void>(world.start_main());
    for (int frame = 0; frame < frames; ++frame) world.step();
    return script + "\n" + expect(world.save("the game's own"));
}

std::vector<std::string> saves() {
    std::vector<std::string> all;
    for (const std::string& script : subjects()) all.push_back(saved_after(script, 2));
    for (int frames = 0; frames < 12; ++frames) all.push_back(saved_after(own_world, frames));
    all.push_back("tests/live/busy_world.migoi\n" + contents_of(project_folder() / "tests/live/version_1.save"));
    all.push_back(suspended_world + "\n" + contents_of(project_folder() / "tests/live/suspended/version_1.save"));
    return all;
}

void mutate_save(std::string& bytes, Dice& dice) {
    Result<live::Save> save = live::decode_save(bytes);
    if (!save || dice.one_in(10)) {
        dice.mutate_bytes(bytes);
        if (!dice.one_in(20)) live::seal_save(bytes);
        return;
    }
    live::SavedState& state = save->image.state;
    if (dice.one_in(100)) {
        mutate_number(state.strain, dice);
    } else if (dice.one_in(3) && !state.roots.empty()) {
        // The fields of one root rest on each other.
        live::SavedRoot& root = dice.any_of(state.roots);
        for (std::size_t rest = 1 + dice.below(4); rest > 0; --rest) RecordMutator::mutate(root, dice);
    } else {
        dice.one_in(2) ? RecordMutator::mutate(state, dice) : RecordMutator::mutate(save->image.schema, dice);
    }
    bytes = live::encode_save(*save);
}

/// Shared blocks can spell out to the limit on a listing, which takes seconds.
class ShortOutline : public live::Outline {
public:
    struct TooLong {};

    void open(std::string_view /*name*/, Branch /*kind*/) override { count(); }
    void close() override {}
    void add(std::string_view /*name*/, Leaf /*kind*/, std::string_view /*value*/) override { count(); }

private:
    void count() {
        if (++parts_ > 100'000) throw TooLong{};
    }

    std::size_t parts_ = 0;
};

void inspect(const live::Save& save, std::size_t choice) {
    try {
        ShortOutline outline;
        live::outline_save(save, outline);
    } catch (const ShortOutline::TooLong&) {
        return;
    } catch (const live::Refusal&) {
        return;
    }
    if (choice % 4 == 0) expect(live::save_json(save));
    if (choice % 4 == 1) expect(live::save_text(save));
    if (choice % 16 == 2) expect(expect(live::differences(save, save)).empty(), "a save differs from itself");
}

bool try_to_load(World& world, std::string_view bytes) {
    const std::uint64_t before = world.hash();
    const bool has_loaded = static_cast<bool>(world.load(bytes));
    expect(has_loaded || world.hash() == before, "a load that failed has changed the world");
    return has_loaded;
}

bool load_and_exercise(const Program& program, std::string_view bytes) {
    Keeper keeper;
    World world(program, keeper.options());
    const bool has_loaded = try_to_load(world, bytes);
    if (has_loaded) keeper.exercise(world);
    return has_loaded;
}

/// A load that meets a limit stops half way, and must leave the world as it was.
void load_into_small_world(const Program& program, std::string_view bytes, std::uint32_t choice) {
    Keeper keeper;
    WorldOptions options = keeper.options();
    Dice dice(choice, nullptr);
    if (dice.one_in(3)) options.limits.entities = static_cast<std::uint32_t>(1 + dice.below(20));
    if (dice.one_in(3)) options.limits.fibers = static_cast<std::uint32_t>(dice.below(40));
    if (dice.one_in(3)) options.limits.call_depth = 0;
    if (dice.one_in(2)) options.limits.memory = (1 + dice.below(4)) << 16;
    const Result<std::unique_ptr<World>> world = World::make(program, options);
    if (world && try_to_load(**world, bytes)) (*world)->step();
}

bool run_save(std::string_view input) {
    static const Program patched = program_at(own_world, {}, with_patches);
    const Written written(input);
    const Result<live::Save> save = live::decode_save(written.file);
    if (!written.has_subject() || !save) return false;
    const std::uint32_t choice = live::crc32(input);
    inspect(*save, choice);
    if (choice / 32 % 4 == 0) load_into_small_world(subject(written.script), written.file, choice);
    if (written.script == own_world && choice / 16 % 2 == 0) return load_and_exercise(patched, written.file);
    return load_and_exercise(subject(written.script), written.file);
}

/// A recording, down to the values of its entries.
class Tape {
public:
    /// Throws a `live::Refusal` for what is damaged.
    explicit Tape(std::string_view bytes) {
        embed::RecentTexts recent;
        for (embed::Chunk& chunk : embed::decode_recording(bytes).value_or({})) {
            Part& part = parts.emplace_back(Part{chunk.kind});
            if (chunk.kind == embed::Chunk::Kind::start) {
                part.start = embed::decode_start(chunk.contents);
                continue;
            }
            for (live::ByteReader in(chunk.contents); in.size() != 0;)
                part.entries.push_back(embed::take_entry(in, recent));
        }
    }

    /// `damage` may change one chunk's contents before they get their checksum.
    std::string bytes(const std::function<void(std::size_t, std::string&)>& damage = {}) const {
        std::string all = embed::recording_header();
        embed::RecentTexts recent;
        for (std::size_t i = 0; i < parts.size(); ++i) {
            embed::Chunk chunk{parts[i].kind, ""};
            if (chunk.kind == embed::Chunk::Kind::start) {
                recent.clear();
                chunk.contents = embed::encode_start(parts[i].start);
            }
            for (const embed::Entry& entry : parts[i].entries)
                embed::put_entry(chunk.contents, entry.act, entry.operands, recent);
            if (damage) damage(i, chunk.contents);
            all += embed::encode_chunk(chunk);
        }
        return all;
    }

    /// The first hash would end the replay of almost any mutant.
    void drop_hashes() {
        for (Part& part : parts)
            std::erase_if(part.entries, [](const embed::Entry& entry) { return entry.act == embed::Act::hash; });
    }

    struct Part {
        embed::Chunk::Kind kind = embed::Chunk::Kind::acts;
        embed::Start start{};
        std::vector<embed::Entry> entries{};
    };

    std::vector<Part> parts;
};

void meddle(World& world, int frame) {
    const Program program = world.program();
    const Entity unit = expect(world.spawn("Unit", {{"hp", frame}, {"name", "a name that needs a block"}}));
    const Entity first = world.entities().front();
    world.send(unit, "Ping"_id, Value{Value::List{{std::int64_t{frame}}, {std::string("note")}}}, first);
    world.set(unit, "pos", Vec3{1, 2, 0});
    for (const VariableInfo& variable : program.variables()) {
        if (variable.name.size() % 4 == static_cast<std::size_t>(frame))
            world.set(variable.name, expect(world.get<Value>(variable.name)));
    }
    static_cast<void>(world.call(unit, expect(program.function<int(int)>("Unit.heal")), 3));
    world.cancel(expect(world.start(unit, expect(program.function<int(int)>("slow")), 2)));
    world.attach_together(std::array{Attachment{expect(world.create()), "Tag", {{"other", unit}}}});
    frame % 2 == 0 ? world.go(unit, "Rest") : world.pause(unit, "Eyes");
    if (frame == 2) world.destroy(unit);
    if (frame == 3) expect(world.load(expect(world.save())));
}

std::string own_recording() {
    Keeper keeper;
    std::string bytes;
    World world(subject(own_world), keeper.options());
    world.record([&](std::string_view piece) { bytes += piece; });
    expect(world.start_main());
    for (int frame = 0; frame < 4; ++frame) {
        meddle(world, frame);
        world.step();
    }
    world.stop_recording();
    return bytes;
}

std::vector<std::string> recordings() {
    const std::string arena = contents_of(project_folder() / "tests/embedding/replay/version_1.recording");
    const std::string patterns = contents_of(project_folder() / "tests/live/patterns/version_1.recording");
    std::vector<std::string> all;
    for (const auto& [script, bytes] :
         {std::pair(own_world, own_recording()), std::pair(arena_world, arena), std::pair(patterns_world, patterns)}) {
        all.push_back((script + "\n").append(bytes));
        Tape tape(bytes);
        tape.drop_hashes();
        for (; tape.parts.size() > 1; tape.parts.resize(tape.parts.size() * 2 / 3))
            all.push_back(script + "\n" + tape.bytes());
    }
    return all;
}

void gather_values(Value::List& values, std::vector<Value*>& all) {
    for (Value& value : values) {
        all.push_back(&value);
        if (auto* items = value.as<Value::List>()) gather_values(*items, all);
    }
}

void mutate_value(Value& value, const std::vector<Value*>& all, Dice& dice) {
    Value other = *dice.any_of(all);
    for (int tries = 0; tries < 20 && other.data.index() != value.data.index(); ++tries) other = *dice.any_of(all);
    if (dice.one_in(2)) {
        value = dice.one_in(4) ? Value(*dice.any_of(all)) : std::move(other);
    } else if (auto* integer = value.as<std::int64_t>()) {
        mutate_number(*integer, dice);
    } else if (auto* real = value.as<double>()) {
        mutate_number(*real, dice);
    } else if (auto* vector = value.as<Vec3>()) {
        mutate_number(vector->x, dice);
    } else if (auto* entity = value.as<Entity>()) {
        mutate_number(dice.one_in(4) ? entity->generation : entity->slot, dice);
    } else if (auto* text = value.as<std::string>()) {
        dice.mutate_bytes(*text);
    } else if (auto* items = value.as<Value::List>()) {
        mutate_list(*items, dice);
    } else {
        value = {dice.one_in(2)};
    }
}

void mutate_tape(Tape& tape, Dice& dice) {
    Tape::Part& part = dice.any_of(tape.parts);
    if (dice.one_in(20)) return mutate_list(tape.parts, dice);
    if (part.kind == embed::Chunk::Kind::start)
        return dice.one_in(2) ? mutate_save(part.start.save, dice) : RecordMutator::mutate(part.start, dice);
    std::vector<Value*> all;
    for (Tape::Part& each : tape.parts) {
        for (embed::Entry& entry : each.entries) gather_values(entry.operands, all);
    }
    const std::vector<embed::Entry>& others = dice.any_of(tape.parts).entries;
    if (dice.one_in(4) && !others.empty()) {
        embed::Entry entry = dice.any_of(others);
        if (dice.one_in(4)) entry.act = static_cast<embed::Act>(dice.below(static_cast<std::size_t>(embed::Act::hash)));
        const auto place = static_cast<std::ptrdiff_t>(dice.below(part.entries.size() + 1));
        part.entries.insert(part.entries.begin() + place, std::move(entry));
    } else if (all.empty() || dice.one_in(4)) {
        mutate_list(part.entries, dice);
    } else {
        mutate_value(*dice.any_of(all), all, dice);
    }
}

void mutate_recording(std::string& bytes, Dice& dice) {
    try {
        Tape tape(bytes);
        if (tape.parts.empty() || dice.one_in(30)) return dice.mutate_bytes(bytes);
        const std::size_t damaged = dice.one_in(8) ? dice.below(tape.parts.size()) : SIZE_MAX;
        if (damaged == SIZE_MAX) mutate_tape(tape, dice);
        bytes = tape.bytes([&](std::size_t index, std::string& contents) {
            if (index == damaged) dice.mutate_bytes(contents);
        });
    } catch (const live::Refusal&) {
        dice.mutate_bytes(bytes);
    }
}

bool run_recording(std::string_view input) {
    const Written written(input);
    if (!written.has_subject()) return false;
    Keeper keeper;
    Result<Replay> replay = Replay::open(written.file, subject(written.script), keeper.options());
    if (!replay) return false;
    bool is_whole = true;
    while (!replay->is_over()) is_whole = static_cast<bool>(replay->step());
    keeper.check_save(replay->world());
    return is_whole;
}

template <void (*mutate_file)(std::string&, Dice&)>
void mutate_written(std::string& input, const std::string& donor, Dice& dice) {
    Written written(Written(input).has_subject() ? input : donor);
    mutate_file(written.file, dice);
    input = written.script + "\n" + written.file;
}

}  // namespace

Target save_target() { return {"save", saves, run_save, mutate_written<mutate_save>}; }
Target recording_target() { return {"recording", recordings, run_recording, mutate_written<mutate_recording>}; }

}  // namespace migoi::fuzz
