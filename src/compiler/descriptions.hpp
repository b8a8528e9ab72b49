// The descriptions of a program that is being edited.
#pragma once
#include <memory>

#include "compiler/ir/program.hpp"

namespace migoi::compiler {

/// Describing a large program afresh takes longer than the rest of a small edit, but the description that a world runs
/// on may not change. So two take turns: the one that no world holds any more is brought up to date.
class Descriptions {
public:
    /// `first` was not made as a constant, and is changed once nothing else holds it.
    Descriptions(const ir::Program& program, const std::shared_ptr<const core::Description>& first);

    /// Takes note that the file's text has changed.
    void touch(std::uint32_t file);

    std::shared_ptr<const core::Description> next();

private:
    struct Copy {
        std::shared_ptr<core::Description> description;
        std::vector<bool> is_touched;  ///< For each file, since the description was right.
        std::uint32_t lowerings = 0;   ///< The program's at that time.
    };

    const ir::Program& program_;
    Copy latest_;
    Copy spare_;
};

}  // namespace migoi::compiler
