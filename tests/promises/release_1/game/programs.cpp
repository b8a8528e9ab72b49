#include <migoi/modules.hpp>
#include <migoi/program.hpp>
#include <migoi/reflection.hpp>

#include "game.hpp"

namespace release_1 {
namespace {

void use_compile_options() {
    const std::map<std::string, std::string> archive{
        {"pak/main.migoi", "import \"more.migoi\"; int f() { return more; }"},
        {"root/more.migoi", "const int more = 2;"}};
    const migoi::CompileOptions options{.config = migoi::Config::final,
                                        .roots = {"root"},
                                        .read =
                                            [&](const std::string& path) {
                                                return archive.contains(path) ? std::optional(archive.at(path))
                                                                              : std::nullopt;
                                            },
                                        .warn = [&](std::string_view /*warning*/) {}};
    PROMISED(must(migoi::compile("pak/main.migoi", {}, options)).config() == migoi::Config::final);
    PROMISED(!migoi::compile("no/such.migoi"));
}

void use_hand_written_module(const std::string& built) {
    const migoi::ChosenBuild chosen = must(migoi::load_folder(built, "turret"));
    PROMISED(chosen.is_native && chosen.passed_over.size() == 2 && !migoi::to_text(chosen).empty());
    const migoi::PassedOver& best = chosen.passed_over[0];
    PROMISED(best.path.find("final") != std::string::npos && !best.reason.empty());
    PROMISED(migoi::load(chosen.path) && migoi::load(chosen.path, migoi::Bindings()));

    Level level;
    migoi::World world(chosen.program, options_for(level));
    must(world.start_main());
    run(world, 30);
    PROMISED(level.log ==
             std::vector<std::string>{"power 2, mark 3, hp 40", "loaded 6", "heard 6", "13 shots of 1 turret"});
}

void use_packages(const migoi::Bindings& game, const std::string& built) {
    const std::string path = built + "/keep.mgpack";
    const migoi::Foundation foundation = game;
    PROMISED(migoi::load_package(path, foundation) && migoi::load_package_bytes(read_file(path), game));
    PROMISED(!migoi::load_package("no/such.mgpack") && !migoi::load_package_bytes(""));
    const migoi::Interpreter interpreter = migoi::load_package;
    PROMISED(!must(migoi::load_folder(built, "keep", game, interpreter)).is_native);
}

void use_add_on(const migoi::Program& base) {
    const migoi::Program both = must(migoi::compile("addon", base));
    PROMISED(both.find_model("Knight")->base == "Guard");
    migoi::World world(both);
    PROMISED(must(world.call(must(world.spawn("Knight")), must(both.function<int(int)>("Guard.heal")), 1)) == 102);
}

void use_model(const migoi::ModelInfo& guard) {
    PROMISED(guard.name == "Guard" && guard.base.empty() && guard.doc == "Keeps the gate.");
    PROMISED(guard.handled_events == std::vector<std::string>{"Damage"});
    const migoi::VariableInfo& hp = guard.variables.at(0);
    PROMISED(hp.name == "hp" && hp.type == "int" && hp.is_export && hp.doc == "How much it can take.");
    PROMISED(hp.default_value == migoi::Value{std::int64_t{100}});
    const migoi::TrackInfo& track = guard.tracks.at(0);
    PROMISED(track.initial_state == "Idle" && guard.tracks.at(1).name == "Gun");
    const migoi::StateInfo& idle = track.states.at(0);
    PROMISED(idle.name == "Idle" && idle.doc == "Stands still." && !idle.is_final && track.states.at(2).is_final);
}

void use_types(const migoi::Program& program) {
    const migoi::TypeInfo& post = *program.find_type("Post");
    PROMISED(post.name == "Post" && post.kind == migoi::Kind::structure && post.fields.size() == 2 && !post.is_event);
    PROMISED(program.find_type("Team")->members == std::vector<std::string>{"red", "blue"});
    PROMISED(program.find_type("Damage")->is_event && program.find_type("Unheard") == nullptr);

    const std::span<const migoi::VariableInfo> variables = program.variables();
    const auto type_of = [&](std::string_view name) {
        return program.find_type(std::ranges::find(variables, name, &migoi::VariableInfo::name)->type);
    };
    PROMISED(type_of("loot")->key == "string" && type_of("loot")->element == "int" && type_of("scores")->length == 3);
}

}  // namespace

migoi::Program use_programs(const migoi::Bindings& game, const std::string& built) {
    migoi::Program program;
    PROMISED(program.models().empty() && must(migoi::load(game)).models().empty());
    program = must(migoi::compile("scripts", game));
    const migoi::RoutineStatus routine = program.routines().at(0);
    PROMISED(!routine.name.empty() && !routine.is_native && routine.config == migoi::Config::release);

    use_compile_options();
    use_hand_written_module(built);
    use_packages(game, built);
    use_add_on(program);
    return program;
}

void use_reflection(const migoi::Program& program) {
    PROMISED(program.models().size() == 1 && program.find_model("Thief") == nullptr);
    use_model(*program.find_model("Guard"));
    use_types(program);
    const migoi::AssetInfo& yawn = program.assets().front();
    PROMISED(yawn.path == "anim/yawn" && yawn.file.ends_with("keep.migoi") && yawn.line == 74);
    PROMISED(program.name_of(yawn.asset) == yawn.path && program.name_of("Boss"_id) == "Boss");
    PROMISED(program.name_of(static_cast<migoi::State>("Idle"_id)) == "Idle");
}

}  // namespace release_1
