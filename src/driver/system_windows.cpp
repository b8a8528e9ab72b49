#ifdef _WIN32
// clang-format off
#include "core/windows.hpp"
#include <shellapi.h>
// clang-format on
#include <fcntl.h>
#include <io.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstdlib>

#include "core/paths.hpp"
#include "driver/system.hpp"

namespace migoi::driver {
namespace {

namespace fs = std::filesystem;
using windows::Handle;
using windows::last_error;

std::wstring wide(std::string_view text) {
    std::wstring units(text.size(), L'\0');
    const int size = static_cast<int>(text.size());
    units.resize(static_cast<std::size_t>(MultiByteToWideChar(CP_UTF8, 0, text.data(), size, units.data(), size)));
    return units;
}

std::string narrow(std::wstring_view units) {
    std::string text(units.size() * 3, '\0');
    const int size = WideCharToMultiByte(CP_UTF8, 0, units.data(), static_cast<int>(units.size()), text.data(),
                                         static_cast<int>(text.size()), nullptr, nullptr);
    text.resize(static_cast<std::size_t>(size));
    return text;
}

/// What `fill(buffer, size)` writes, given room for the longest path or variable. Empty if it fails.
template <class Fill>
std::wstring text_from(Fill fill) {
    constexpr DWORD longest = 32768;
    std::wstring text(longest, L'\0');
    const DWORD size = fill(text.data(), longest);
    text.resize(size < longest ? size : 0);
    return text;
}

/// So that the C runtime of the child reads it back as it is. Backslashes are special only before a quote.
std::string as_one_word(std::string_view argument) {
    if (!argument.empty() && argument.find_first_of(" \t\n\v\"*?'") == std::string_view::npos)
        return std::string(argument);
    std::string text = "\"";
    std::size_t backslashes = 0;
    for (const char c : argument) {
        if (c == '"') text.append(backslashes + 1, '\\');
        text += c;
        backslashes = c == '\\' ? backslashes + 1 : 0;
    }
    return text.append(backslashes, '\\') + '"';
}

/// Left to itself, Windows would look in the current folder first, and hand a batch file to the shell.
Result<fs::path> find_program(const std::string& name) {
    const bool has_folder = name.find_first_of("/\\") != std::string::npos;
    const std::wstring folders = has_folder ? L"." : wide(environment_variable("PATH").value_or(";"));
    const auto search = [&](const std::string& file) {
        return fs::path(text_from([&](wchar_t* out, DWORD size) {
            return SearchPathW(folders.c_str(), path_of(file).make_preferred().c_str(), nullptr, size, out, nullptr);
        }));
    };
    fs::path found = search(name + ".exe");
    if (found.empty()) found = search(name);
    if (found.empty()) return Error{std::generic_category().message(ENOENT)};
    if (_wcsicmp(found.extension().c_str(), L".exe") != 0) return Error{"it is not an .exe file"};
    return found;
}

Handle open_for_child(const wchar_t* name, DWORD flags) {
    SECURITY_ATTRIBUTES inherited{sizeof inherited, nullptr, TRUE};
    return windows::own(CreateFileW(name, GENERIC_READ | GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE, &inherited,
                                    OPEN_EXISTING, flags, nullptr));
}

/// A file that takes a child's output, and goes when it is closed. Unlike a pipe it never fills up.
Handle make_capture() {
    const std::wstring folder = text_from([](wchar_t* out, DWORD size) { return GetTempPathW(size, out); });
    std::array<wchar_t, MAX_PATH> name{};
    if (GetTempFileNameW(folder.c_str(), L"mgo", 0, name.data()) == 0) return nullptr;
    return open_for_child(name.data(), FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE);
}

std::string captured(const Handle& file) {
    std::string text;
    std::array<char, 4096> piece{};
    SetFilePointer(file.get(), 0, nullptr, FILE_BEGIN);
    DWORD size = 0;
    while (ReadFile(file.get(), piece.data(), static_cast<DWORD>(piece.size()), &size, nullptr) != 0 && size != 0)
        text.append(piece.data(), size);
    return text;
}

/// The child inherits its input, output and errors, and not what other threads are handing to their children.
Result<Handle> start_process(const std::vector<std::string>& command, std::array<HANDLE, 3> streams) {
    const Result<fs::path> program = find_program(command[0]);
    if (!program) return program.error();
    std::wstring line = L'"' + program->native() + L'"';
    for (std::size_t i = 1; i < command.size(); ++i) line += L' ' + wide(as_one_word(command[i]));

    SIZE_T size = 0;
    InitializeProcThreadAttributeList(nullptr, 1, 0, &size);
    std::vector<std::byte> attributes(size);
    STARTUPINFOEXW startup{};
    startup.lpAttributeList = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(attributes.data());
    if (InitializeProcThreadAttributeList(startup.lpAttributeList, 1, 0, &size) == 0)
        return Error{last_error().message()};
    startup.StartupInfo.cb = sizeof startup;
    startup.StartupInfo.dwFlags = STARTF_USESTDHANDLES;
    startup.StartupInfo.hStdInput = streams[0];
    startup.StartupInfo.hStdOutput = streams[1];
    startup.StartupInfo.hStdError = streams[2];

    // A game without a console would otherwise flash one up for each child.
    const DWORD flags = EXTENDED_STARTUPINFO_PRESENT | (GetConsoleCP() == 0 ? CREATE_NO_WINDOW : 0);
    PROCESS_INFORMATION child{};
    const bool is_started = UpdateProcThreadAttribute(startup.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                                                      streams.data(), sizeof streams, nullptr, nullptr) != 0 &&
                            CreateProcessW(program->c_str(), line.data(), nullptr, nullptr, TRUE, flags, nullptr,
                                           nullptr, &startup.StartupInfo, &child) != 0;
    const std::error_code error = last_error();
    DeleteProcThreadAttributeList(startup.lpAttributeList);
    if (!is_started) return Error{error.message()};
    CloseHandle(child.hThread);
    return Handle(child.hProcess);
}

std::int64_t ticks_of(FILETIME time) { return std::int64_t{time.dwHighDateTime} << 32 | time.dwLowDateTime; }

/// The console outlives the tool, so it gets its own code page back.
class Utf8Console {
public:
    Utf8Console() { SetConsoleOutputCP(CP_UTF8); }
    Utf8Console(const Utf8Console&) = delete;
    Utf8Console& operator=(const Utf8Console&) = delete;
    ~Utf8Console() {
        std::fflush(nullptr);
        SetConsoleOutputCP(before_);
    }

private:
    UINT before_ = GetConsoleOutputCP();
};

}  // namespace

std::vector<std::string> start_tool(int /*argc*/, char** /*argv*/) {
    static const Utf8Console console;
    for (std::FILE* stream : {stdin, stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);

    int count = 0;
    wchar_t** words = CommandLineToArgvW(GetCommandLineW(), &count);
    std::vector<std::string> arguments;
    for (int i = 1; i < count; ++i) arguments.push_back(narrow(words[i]));
    LocalFree(words);
    return arguments;
}

Result<ProcessResult> run_process(std::vector<std::string> command) {
    const Handle input = open_for_child(L"NUL", 0);
    const Handle output = input ? make_capture() : nullptr;
    const Handle errors = output ? make_capture() : nullptr;
    if (!errors) return Error{"cannot make a temporary file: " + last_error().message()};
    const Result<Handle> child = start_process(command, {input.get(), output.get(), errors.get()});
    if (!child) return Error{"cannot run `" + command[0] + "`: " + child.error().message};
    DWORD status = 0;
    if (WaitForSingleObject(child->get(), INFINITE) != WAIT_OBJECT_0 || GetExitCodeProcess(child->get(), &status) == 0)
        return Error{"cannot wait for `" + command[0] + "`: " + last_error().message()};
    return ProcessResult{static_cast<int>(status), captured(output), captured(errors)};
}

std::optional<std::string> environment_variable(const char* name) {
    const std::wstring value =
        text_from([&](wchar_t* out, DWORD size) { return GetEnvironmentVariableW(wide(name).c_str(), out, size); });
    if (value.empty()) return std::nullopt;
    return narrow(value);
}

std::optional<fs::path> user_cache_folder() {
    if (const auto folder = environment_variable("LOCALAPPDATA")) return path_of(*folder);
    return std::nullopt;
}

Result<Done> make_private_folder(const fs::path& folder) {
    std::error_code error;
    fs::create_directories(folder, error);
    if (std::error_code ignored; fs::is_directory(folder, ignored)) return Done{};
    return Error{error.message()};
}

fs::path executable_path() {
    return text_from([](wchar_t* out, DWORD size) { return GetModuleFileNameW(nullptr, out, size); });
}

FileStamp stamp_of(const fs::path& path) {
    // MinGW's `last_write_time` has only whole seconds. Opening the file follows a link to it.
    constexpr DWORD shared = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
    const Handle file = windows::own(CreateFileW(path.c_str(), FILE_READ_ATTRIBUTES, shared, nullptr, OPEN_EXISTING,
                                                 FILE_FLAG_BACKUP_SEMANTICS, nullptr));
    BY_HANDLE_FILE_INFORMATION facts{};
    if (!file || GetFileInformationByHandle(file.get(), &facts) == 0) return {};
    return {ticks_of(facts.ftLastWriteTime), std::uint64_t{facts.nFileSizeHigh} << 32 | facts.nFileSizeLow};
}

double cpu_seconds() {
    FILETIME unused{};
    FILETIME kernel{};
    FILETIME user{};
    GetProcessTimes(GetCurrentProcess(), &unused, &unused, &kernel, &user);
    return static_cast<double>(ticks_of(kernel) + ticks_of(user)) * 1e-7;
}

std::string last_system_error() { return std::generic_category().message(errno); }

}  // namespace migoi::driver
#endif
