#include "fuzz/bundle.hpp"

#include "driver/files.hpp"

namespace migoi::fuzz {
namespace {

std::string_view take_until(std::string_view& rest, std::string_view end) {
    const std::string_view taken = rest.substr(0, rest.find(end));
    rest.remove_prefix(std::min(rest.size(), taken.size() + end.size()));
    return taken;
}

fs::path key_of(const fs::path& path) { return fs::absolute(path).lexically_normal(); }

}  // namespace

Bundle::Bundle(std::string_view input, std::string_view main_name) : main_(root() / "main" / main_name) {
    files_.emplace(key_of(main_), take_until(input, bundle_separator));
    while (!input.empty()) {
        const fs::path path = main_.parent_path() / fs::path(take_until(input, "\n")).relative_path();
        files_.emplace(key_of(path), take_until(input, bundle_separator));
    }
}

Result<std::string> Bundle::read(const fs::path& path) const {
    const auto found = path.empty() ? files_.end() : files_.find(key_of(path));
    if (found == files_.end()) return Error{"the bundle has no such file"};
    return found->second;
}

Result<std::string> Bundler::read(const fs::path& path) {
    Result<std::string> bytes = driver::read_file(path);
    if (bytes && path != main_)
        text_.append(bundle_separator)
            .append(path.lexically_relative(main_.parent_path()).generic_string() + "\n" + *bytes);
    return bytes;
}

}  // namespace migoi::fuzz
