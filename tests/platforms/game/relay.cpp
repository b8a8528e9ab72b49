// Stands in for g++.exe, which Debian does not have. It leaves its arguments in a file beside itself, and the test runs
// the cross compiler with them and leaves that one's status, output and errors.
#ifdef _WIN32
#include <process.h>

#include <filesystem>
#include <fstream>
#include <iostream>
#include <thread>

namespace {

std::string utf8_of(const std::filesystem::path& text) {
    const std::u8string utf8 = text.u8string();
    return {utf8.begin(), utf8.end()};
}

}  // namespace

int wmain(int count, wchar_t** arguments) {
    namespace fs = std::filesystem;
    const auto file = [&](const char* kind) {
        return fs::path(arguments[0]).parent_path() / (std::to_string(_getpid()) + kind);
    };
    {
        std::ofstream request(file(".draft"), std::ios::binary);
        for (int i = 1; i < count; ++i) request << utf8_of(arguments[i]) << '\0';
    }
    fs::rename(file(".draft"), file(".request"));
    while (!fs::exists(file(".answer"))) std::this_thread::sleep_for(std::chrono::milliseconds(20));

    int status = 0;
    std::string output;
    std::string errors;
    {
        std::ifstream answer(file(".answer"), std::ios::binary);
        std::getline(std::getline((answer >> status).ignore(), output, '\0'), errors, '\0');
    }
    fs::remove(file(".answer"));
    std::cout << output;
    std::cerr << errors;
    return status;
}
#endif
