// The compiler's stages, from files to what a back end runs.
#pragma once
#include <filesystem>
#include <functional>
#include <memory>

#include "compiler/syntax/ast.hpp"
#include "compiler/syntax/diagnostics.hpp"
#include "core/bytecode.hpp"
#include "core/result.hpp"

namespace migoi::compiler {

namespace ir {
struct Program;
}
struct Index;

struct Inputs {
    std::vector<std::filesystem::path> files;
    std::vector<std::filesystem::path> roots;  ///< Where an import is looked for if it is not beside its importer.
    std::function<Result<std::string>(const std::filesystem::path&)> read;  ///< Gives a file's bytes.
    /// May cut the program down once it has been parsed without errors. See `select`.
    std::function<void(std::vector<ast::Unit>&)> filter;
    /// Sees a program without errors once its meaning and its frames are fixed, while each local still has its own
    /// value.
    std::function<void(const ir::Program&)> before_tuning;

    std::filesystem::path module_file;  ///< The `migoi.module` in the first root, if there is one.
    /// Gives the sources in a base's folder.
    std::function<Result<std::vector<std::filesystem::path>>(const std::filesystem::path&)> list;
    bool leaves_out_bases = false;  ///< Gives an add-on only its own code, so that it needs its bases loaded.
};

struct Compilation {
    Sources sources;
    Diagnostics diagnostics;
    std::shared_ptr<const ir::Program> program;            ///< Null if there is an error.
    std::shared_ptr<const core::Description> description;  ///< Null if there is an error.
};

/// Parses the prelude, which comes first, then the files and all that they import. The patterns' names go into `index`.
std::vector<ast::Unit> load_units(const Inputs& inputs, Sources& sources, Diagnostics& diagnostics,
                                  Index* index = nullptr);

Compilation compile(const Inputs& inputs);

core::Bytecode generate_bytecode(const ir::Program& program, detail::Config config);

}  // namespace migoi::compiler
