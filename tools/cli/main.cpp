#include <iostream>

#include "cli/arguments.hpp"
#include "cli/commands.hpp"

int main(int argc, char** argv) {
    using namespace migoi::cli;
    const Console console{std::cout, std::cerr};
    try {
        const std::variant<Request, ExitStatus> parsed = parse_arguments({argv + 1, argv + argc}, console);
        const Request* request = std::get_if<Request>(&parsed);
        return static_cast<int>(request != nullptr ? execute(*request, console) : std::get<ExitStatus>(parsed));
    } catch (const std::bad_alloc&) {
        std::cerr << "migoi: error: out of memory\n";
    } catch (const std::exception& failure) {
        std::cerr << "migoi: internal error: " << failure.what() << '\n';
    }
    return static_cast<int>(ExitStatus::bad_input);
}
