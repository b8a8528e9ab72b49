#include "debugger/debuggee.hpp"

#include "core/paths.hpp"
#include "runtime/swap.hpp"

namespace migoi::debugger {

class Debuggee::Traps : public vm::Traps {
public:
    explicit Traps(Debuggee& owner) : owner_(owner) {}

    core::Op spring(const core::Instruction* pc, std::byte* registers, Context* level) const override {
        level->site = std::bit_cast<std::uint64_t>(pc);
        owner_.sightings_[owner_.depth_of(*level)].registers = registers;
        owner_.observer_.reach(static_cast<std::uint32_t>(pc->x), *level);
        return core::Op::move_8;
    }

private:
    Debuggee& owner_;
};

Debuggee::~Debuggee() {
    if (session_ == nullptr || world().debugger != &observer_) return;
    world().debugger = nullptr;
    runtime::install_code(world());
}

Debuggee::Change Debuggee::follow() {
    runtime::World& running = world();
    const bool is_same_world = running.debugger == &observer_;
    const bool has_own_code = !scripts_ || std::ranges::count(running.private_code, scripts_->image()) != 0;
    if (is_same_world && running.program == program_ && has_own_code) return Change::nothing;
    running.debugger = &observer_;
    runtime::install_code(running);
    if (running.program != program_) find_scripts();
    program_ = running.program;
    forks_.clear();
    sightings_.assign(running.levels.size(), {});
    if (scripts_) install();
    return is_same_world ? Change::code : Change::world;
}

bool Debuggee::fits(const Scripts& scripts) const {
    return scripts.config() == world().program->backend().config &&
           runtime::are_same_scripts(world().description, scripts.description());
}

/// The files come first, since scripts that differ only in the names of locals fit alike.
void Debuggee::find_scripts() {
    Result<std::unique_ptr<Scripts>> compiled = Scripts::compile(recipe_, world().program->backend().config);
    if (compiled && fits(**compiled)) {
        scripts_ = std::move(*compiled);
    } else if (scripts_ && !fits(*scripts_)) {
        scripts_.reset();
    }
    problem_ = scripts_ ? "" : "the game runs other scripts than those in `" + text_of(recipe_.path) + "`";
    if (!scripts_ && !compiled) problem_ += ":\n" + compiled.error().message;
}

void Debuggee::install() {
    runtime::World& running = world();
    vm::Image& image = *scripts_->image();
    image.traps = std::make_shared<Traps>(*this);
    running.private_code.push_back(scripts_->image());
    runtime::reserve_registers(running, image.bytecode.bytes_per_level);
    forks_.resize(running.code.size());
    callers_ = runtime::callers_in(running.description);
    for (std::uint32_t index = 0; index < forks_.size(); ++index) {
        const core::RoutineInfo& routine = running.description.routines[index];
        const core::RoutineCode& own = image.bytecode.routines[index];
        runtime::Code& code = running.code[index];
        if (code.entry == nullptr || own.start == own.end || !routine.cpp_path.empty()) continue;
        const Fork& fork =
            forks_[index] = {this, index, code, {vm::entry_for(routine.kind, own), &image.routines[index]}};
        code = running.program->backend().origin(index).is_native ? runtime::Code{enter_fork, &fork} : fork.interpreted;
    }
    runtime::index_code(running);
}

runtime::Flow Debuggee::enter_fork(Context* level, const void* fork, runtime::Instance* self, void* argument) {
    const auto& [owner, routine, native, interpreted, is_interpreted] = core::as<Fork>(fork);
    if (is_interpreted || owner->observer_.wants_every_statement())
        return interpreted.entry(level, interpreted.data, self, argument);
    const runtime::Scoped<Sighting> seen(owner->sightings_[owner->depth_of(*level)], {nullptr, routine, self});
    return native.entry(level, native.data, self, argument);
}

/// Native code calls its callees directly.
void Debuggee::interpret(std::vector<std::uint32_t> routines) {
    for (Fork& fork : forks_) fork.is_interpreted = false;
    while (!routines.empty()) {
        const std::uint32_t next = routines.back();
        routines.pop_back();
        if (!std::exchange(forks_[next].is_interpreted, true))
            routines.insert(routines.end(), callers_[next].begin(), callers_[next].end());
    }
}

}  // namespace migoi::debugger
