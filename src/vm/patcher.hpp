// Makes the programs of scripts that are being edited.
#pragma once
#include "core/patch.hpp"
#include "core/result.hpp"
#include "runtime/program.hpp"

namespace migoi::vm {

struct Image;

/// Each patch becomes an image of its own. A program shares the other images with the one before, which stays as it is.
class Patcher {
public:
    /// It must get every patch, in order. `description` is the whole program's, after the patch.
    Result<std::shared_ptr<const runtime::Program>> apply(std::shared_ptr<const core::Description> description,
                                                          core::Patch patch);

private:
    /// Gives the latest program's code at its new numbers, and puts copies in place of the images.
    std::vector<runtime::Code> renumbered_code(const core::Description& description);

    /// All that an image needs of a description, which it would otherwise keep from being used again.
    std::shared_ptr<const core::Description> types_;
    std::vector<std::shared_ptr<const Image>> images_;
    std::shared_ptr<const runtime::Program> latest_;
};

}  // namespace migoi::vm
