#pragma once
#include "support/environment.hpp"

namespace migoi::testing {

/// An empty folder that is the working folder until it is removed, at the end of its scope.
class Scratch {
public:
    Scratch();
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch();

    [[nodiscard]] const fs::path& path() const { return path_; }

private:
    fs::path before_ = fs::current_path();
    fs::path path_;
};

void write(const fs::path& path, std::string_view bytes);
std::string read(const fs::path& path);

/// Writes a shell script that can be run.
void write_program(const fs::path& path, const std::string& commands);

/// Makes a file look as if it was last written so long ago.
void backdate(const fs::path& path, int days);
bool is_backdated(const fs::path& path);

}  // namespace migoi::testing
