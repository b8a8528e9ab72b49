#include "cli/tool.hpp"

namespace migoi::testing {

driver::ProcessResult Tool::migoi(const driver::Arguments& arguments) const {
    driver::Arguments command{"env"};
    command.insert(command.end(), environment.begin(), environment.end());
    command.push_back(tool.string());
    command.insert(command.end(), arguments.begin(), arguments.end());
    return must(driver::run_process(command));
}

std::string Tool::output(const driver::Arguments& arguments) const {
    const driver::ProcessResult result = migoi(arguments);
    EXPECT_EQ(result.status, 0);
    EXPECT_EQ(result.errors, "");
    return result.output;
}

std::string Tool::errors(int status, const driver::Arguments& arguments) const {
    const driver::ProcessResult result = migoi(arguments);
    EXPECT_EQ(result.status, status) << result.errors;
    EXPECT_EQ(result.output, "");
    return result.errors;
}

void Tool::wrap_compiler(const std::string& commands) {
    write_program("wrapper", "[ \"$2\" = --version ] && exec \"$@\"\n" + commands + "\nexec \"$@\"");
    environment.emplace_back("CXX=./wrapper c++");
}

}  // namespace migoi::testing
