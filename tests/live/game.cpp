#include "live/game.hpp"

#include "runtime/live/state_hash.hpp"

namespace migoi::testing {

std::string edited(std::string script, const Edits& edits) {
    for (const auto& [from, to] : edits) {
        std::size_t at = script.find(from);
        if (at == std::string::npos) throw std::runtime_error("the script has no `" + from + "`");
        for (; at != std::string::npos; at = script.find(from, at + to.size())) script.replace(at, from.size(), to);
    }
    return script;
}

driver::Host host_for(std::string& output) {
    driver::Host host;
    host.print = [&output](std::string_view line) { output.append(line) += ' '; };
    host.on_fault = [&output](const runtime::FaultReport& fault) { output += "fault(" + fault.message + ") "; };
    return host;
}

Game::Game(std::string script, const driver::ProgramPointer& program)
    : script_(std::move(script)),
      reloaded_(must(driver::Run::start(program, {}, host_for(reloaded_output_)))),
      loaded_(must(driver::Run::start(program, {}, host_for(loaded_output_)))) {}

Game::Game(const std::string& script, int frames) : Game(script, interpreted(script)) { run(frames); }

std::string Game::run(int frames) {
    for (int frame = 0; frame < frames; ++frame) {
        reloaded_.world().step();
        loaded_.world().step();
    }
    EXPECT_EQ(std::exchange(loaded_output_, ""), reloaded_output_);
    EXPECT_EQ(driver::hash_text(loaded_.world()), driver::hash_text(reloaded_.world()));
    return std::exchange(reloaded_output_, "");
}

std::string Game::replace(std::string script) {
    script_ = std::move(script);
    const driver::ProgramPointer program = interpreted(script_);
    report_ = must(reloaded_.reload(program));
    const std::string text = to_text(report_);
    EXPECT_EQ(to_text(must(loaded_.load(must(live::decode_save(must(loaded_.save()))), program))), text);
    return text.substr(text.find('\n') + 1);
}

std::string Game::operator[](const std::string& path) const {
    const std::string start = path + " = ";
    for (const std::string& line : lines_of(must(live::save_text(must(live::decode_save(must(reloaded_.save()))))))) {
        if (line.starts_with(start)) return line.substr(start.size());
    }
    return "absent";
}

}  // namespace migoi::testing
