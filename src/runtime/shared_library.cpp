#include "runtime/shared_library.hpp"

#include "core/paths.hpp"
#include "runtime/binary_file.hpp"

namespace migoi::runtime {

Result<SharedLibrary> open_library(const std::filesystem::path& path) {
    const auto refusal = [](const std::string& reason) { return Error{"cannot load the module: " + reason}; };
    if (wholeness_of(path) == Wholeness::cut_short)
        return refusal(text_of(path) + ": the file is incomplete; it is still being written, or has to be built again");
    Result<SharedLibrary> library = map_library(path);
    if (!library) return refusal(library.error().message);
    return library;
}

}  // namespace migoi::runtime
