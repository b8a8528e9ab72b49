#include "runtime/whole_file.hpp"

#include "core/paths.hpp"

namespace migoi::runtime {
namespace {

namespace fs = std::filesystem;

constexpr int most_writers = 1000;

Error cannot_write(const fs::path& path, const std::string& reason) {
    return {"cannot write `" + text_of(path) + "`: " + reason};
}

/// Unlike `canonical`, this also follows a link to a file that does not exist yet.
Result<fs::path> follow_links(const fs::path& path) {
    constexpr int most_links = 40;
    fs::path target = path;
    std::error_code error;
    for (int links = 0; fs::is_symlink(target, error); ++links) {
        if (links == most_links) return cannot_write(path, "its links lead in a circle");
        target = target.parent_path() / fs::read_symlink(target, error);
        if (error) return cannot_write(path, error.message());
    }
    return target;
}

fs::path temporary_in(const fs::path& folder, int number) {
    return folder / (".migoi-" + std::to_string(number) + ".tmp");
}

/// It stops at a run of free names, since listing the folder would make each write cost as much as the folder holds.
void remove_abandoned(const fs::path& folder, int first) {
    constexpr int longest_gap = 16;
    for (int number = first, gap = 0; gap < longest_gap && number < most_writers; ++number) {
        const fs::path path = temporary_in(folder, number);
        std::error_code ignored;
        gap = fs::exists(path, ignored) ? 0 : gap + 1;
        if (gap == 0) OutputFile().create_temporary(path);
    }
}

/// Takes the first name that no living process is writing to.
std::error_code begin_temporary(OutputFile& file, const fs::path& folder) {
    std::error_code error = std::make_error_code(std::errc::file_exists);
    int number = 0;
    while (number < most_writers && error == std::errc::file_exists)
        error = file.create_temporary(temporary_in(folder, number++));
    if (!error) remove_abandoned(folder, number);
    return error;
}

}  // namespace

Result<fs::path> name_to_replace(const fs::path& path, FileKind kind) {
    std::error_code ignored;
    const fs::file_status status = fs::status(path, ignored);
    if (fs::exists(status) && !fs::is_regular_file(status))
        return cannot_write(path, fs::is_directory(status) ? "it is a folder" : "it is not a regular file");
    if (kind == FileKind::derived) return path;
    // Version control may keep files read-only until they are checked out, which renaming must not get round.
    if ((status.permissions() & fs::perms::owner_write) == fs::perms::none)
        return cannot_write(path, "it is read-only");
    return follow_links(path);
}

Result<Draft> Draft::of(const fs::path& path, FileKind kind) {
    Draft draft(path, kind);
    std::error_code ignored;
    const fs::file_status status = fs::status(path, ignored);
    std::error_code error;
    if (kind == FileKind::stream && fs::is_other(status)) {
        error = draft.file_.open_device(path);
    } else {
        Result<fs::path> target = name_to_replace(path, kind);
        if (!target) return target.error();
        draft.target_ = std::move(*target);
        error = begin_temporary(draft.file_, draft.target_.parent_path());
        if (!error && kind != FileKind::derived) draft.file_.take_permissions_of(draft.target_);
    }
    if (error) return cannot_write(path, error.message());
    return draft;
}

Result<Done> Draft::append(std::string_view bytes) { return outcome(file_.write(bytes)); }

Result<Done> Draft::commit() {
    if (target_.empty()) return Done{};
    const fs::path folder = target_.has_parent_path() ? target_.parent_path() : ".";
    std::error_code error = kind_ != FileKind::derived ? file_.flush() : std::error_code();
    if (!error) error = file_.rename_over(target_);
    if (error) return outcome(error);
    target_.clear();
    if (kind_ != FileKind::derived) flush_to_disk(folder);
    return Done{};
}

Result<Done> Draft::outcome(std::error_code error) const {
    if (error) return cannot_write(path_, error.message());
    return Done{};
}

Result<Done> write_whole_file(const fs::path& path, std::string_view bytes, FileKind kind) {
    Result<Draft> draft = Draft::of(path, kind);
    if (!draft) return draft.error();
    const Result<Done> written = draft->append(bytes);
    return written ? draft->commit() : written;
}

}  // namespace migoi::runtime
