// Usage: crashing_game final|debug|PACKAGE PLAN [default|earlier|own|thread|recording]
// Or `crashing_game LIBRARY main`, which runs another module for a few frames.
#include <sys/resource.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <thread>

#include <migoi/crash.hpp>
#include <migoi/modules.hpp>
#include <migoi/world.hpp>

#include "debugging/yard/peek.hpp"

MIGOI_DECLARE_MODULE(yard_final);
MIGOI_DECLARE_MODULE(yard_debug);

namespace {

constexpr std::array crash_signals{SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};
constexpr int handled_status = 42;

struct Alarm {};

template <class T>
T take(migoi::Result<T> result) {
    if (result) return std::move(*result);
    std::fputs(result.error().message.c_str(), stderr);
    std::_Exit(1);
}

void say(std::string_view text) {
    if (write(STDERR_FILENO, text.data(), text.size()) < 0) std::_Exit(1);
}

int overflow(const volatile int* outer) {
    const volatile int depth = *outer + 1;
    return depth < 0 ? 0 : overflow(&depth) + depth;
}

void touch_nowhere() {
    volatile std::uintptr_t nowhere = 16;
    *reinterpret_cast<volatile int*>(nowhere) = 1;
}

void crash(migoi::Context& context, std::string_view how) {
    const volatile int start = 0;
    if (how == "segv") touch_nowhere();
    if (how == "overflow") overflow(&start);
    if (how == "bus") std::raise(SIGBUS);
    if (how == "fpe") std::raise(SIGFPE);
    if (how == "ill") std::raise(SIGILL);
    if (how == "call_back") context.world().call(take(context.world().program().function<void()>("report")));
    if (how == "other_world") {
        migoi::World(context.world().program()).step();
        touch_nowhere();
    }
    if (how == "other_thread") std::thread(touch_nowhere).join();
    std::abort();
}

migoi::Program load(const std::string& code) {
    migoi::Bindings game;
    game.function("crash", crash);
    game.function("pass", [](int /*depth*/) {});
    game.function("peek", [](std::int64_t address) { return peek(address); });
    game.function("peek_directly", peek);
    game.event<Alarm>("Alarm");
    if (code == "final") return take(migoi::load(migoi_module_yard_final, game));
    if (code == "debug") return take(migoi::load(migoi_module_yard_debug, game));
    return take(migoi::load_package(code, game));
}

void play(const migoi::Program& program, const std::string& plan, bool records) {
    migoi::World world(program, {.print = [](std::string_view /*line*/) { std::abort(); }});
    const migoi::Connection alarm = world.on<Alarm>([](migoi::Entity, const Alarm&) { std::abort(); });
    if (records && !world.record([](std::string_view /*bytes*/) {})) std::_Exit(1);
    world.set("plan", plan);

    take(world.spawn("Guard"));
    for (int frame = 0; frame < 4; ++frame) world.step();
    touch_nowhere();
}

void run_main(const std::string& library) {
    const migoi::Program program = take(migoi::load(library));
    migoi::World world(program);
    take(world.start(take(world.create()), take(program.function<void()>("main"))));
    for (int frame = 0; frame < 10; ++frame) world.step();
}

void handle_crashes(void (*handler)(int, siginfo_t*, void*)) {
    struct sigaction action {};
    action.sa_sigaction = handler;
    action.sa_flags = SA_SIGINFO;
    for (const int number : crash_signals) sigaction(number, &action, nullptr);
}

void earlier_handler(int number, siginfo_t* info, void* /*context*/) {
    say(number == SIGSEGV && info->si_addr == reinterpret_cast<void*>(16) ? "earlier, at 16\n" : "earlier\n");
    std::_Exit(handled_status);
}

void own_handler(int /*number*/, siginfo_t* /*info*/, void* /*context*/) {
    std::array<char, 130> small{};
    say(migoi::describe_crash(small));
    std::_Exit(handled_status);
}

}  // namespace

int main(int argc, char** argv) {
    const std::vector<std::string> arguments(argv + 1, argv + argc);
    if (arguments.at(1) == "main") {
        run_main(arguments[0]);
        return 0;
    }
    const std::string mode = arguments.size() > 2 ? arguments[2] : "";
    const rlimit no_core{};
    setrlimit(RLIMIT_CORE, &no_core);
    // Without a mode, a sanitizer keeps its handlers.
    for (const int number : crash_signals) {
        if (!mode.empty()) std::signal(number, SIG_DFL);
    }
    if (mode == "earlier" || mode == "own") handle_crashes(mode == "own" ? own_handler : earlier_handler);
    const auto run = [&] {
        if (mode != "own") migoi::report_crashes();
        play(load(arguments.at(0)), arguments.at(1), mode == "recording");
    };
    if (mode != "thread") run();
    migoi::report_crashes();
    std::thread(run).join();
}
