#include "support/scratch.hpp"

#include <chrono>
#include <random>

namespace migoi::testing {

Scratch::Scratch() {
    // The space keeps everything honest about quoting.
    do {
        path_ = fs::canonical(fs::temp_directory_path()) / fmt::format("migoi test {:x}", std::random_device{}());
    } while (!fs::create_directory(path_));
    fs::current_path(path_);
}

Scratch::~Scratch() {
    std::error_code ignored;
    fs::current_path(before_, ignored);
    fs::remove_all(path_, ignored);
}

void write(const fs::path& path, std::string_view bytes) { must(driver::write_if_changed(path, bytes)); }
std::string read(const fs::path& path) { return must(driver::read_file(path)); }

void write_program(const fs::path& path, const std::string& commands) {
    write(path, "#!/bin/sh\n" + commands + "\n");
    fs::permissions(path, fs::perms::owner_all);
}

void backdate(const fs::path& path, int days) {
    fs::last_write_time(path, fs::file_time_type::clock::now() - std::chrono::days(days));
}

bool is_backdated(const fs::path& path) {
    return fs::last_write_time(path) < fs::file_time_type::clock::now() - std::chrono::hours(12);
}

}  // namespace migoi::testing
