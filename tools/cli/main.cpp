#include <iostream>

#include <migoi/crash.hpp>

#include "cli/commands.hpp"
#include "driver/system.hpp"

int main(int argc, char** argv) {
    using namespace migoi::cli;
    migoi::report_crashes();
    const Console console{std::cout, std::cerr};
    try {
        return static_cast<int>(execute(migoi::driver::start_tool(argc, argv), console));
    } catch (const std::bad_alloc&) {
        std::cerr << "migoi: error: out of memory\n";
    } catch (const std::exception& failure) {
        std::cerr << "migoi: internal error: " << failure.what() << '\n';
    }
    return static_cast<int>(ExitStatus::bad_input);
}
