// The first version of an `extern model`'s hand-written file.
#pragma once
#include <string>
#include <vector>

namespace migoi::compiler {
namespace ir {
struct Program;
}

struct MissingCpp {
    std::string model;
    std::string path;
    std::string skeleton;  ///< It compiles, with every wait of the outlines in its place.
};

/// One for each `extern model` whose file could not be read.
std::vector<MissingCpp> missing_cpp(const ir::Program& program);

}  // namespace migoi::compiler
