#include "lsp/files.hpp"

#include "compiler/editor/words.hpp"
#include "core/paths.hpp"
#include "driver/files.hpp"
#include "driver/system.hpp"

namespace migoi::lsp {

const std::string& Files::identity(const std::string& path) {
    const auto [known, is_new] = identities_.try_emplace(path, path);
    if (is_new && path_of(path).has_root_directory()) {
        std::error_code error;
        const fs::path canonical = fs::weakly_canonical(path_of(path), error);
        known->second = text_of(error ? path_of(path).lexically_normal() : canonical);
    }
    return known->second;
}

const Files::Contents& Files::contents(const std::string& path) {
    if (const auto known = contents_.find(path); known != contents_.end()) return known->second;
    if (const auto open = documents_.find(path); open != documents_.end()) {
        std::string text = compiler::decode_text(compiler::editor::as_bytes(open->second.text));
        return contents_.emplace(path, Contents{std::move(text), generation_}).first->second;
    }
    const std::int64_t write_time = driver::write_time(path_of(path));
    Result<std::string> text = driver::read_file(path_of(path));
    if (text) text = compiler::decode_text(*text);
    return contents_.emplace(path, Contents{std::move(text), generation_, write_time}).first->second;
}

Result<std::string> Files::bytes(const fs::path& path) {
    const Result<std::string>& text = contents(identity(text_of(path))).text;
    if (!text) return text.error();
    return compiler::editor::as_bytes(*text);
}

void Files::put(Document document) {
    const std::string path = document.path;
    documents_[path] = std::move(document);
    forget(path);
}

void Files::close(const std::string& path) {
    forget(path);
    documents_.erase(documents_.find(path));
}

const Document* Files::document_with_uri(std::string_view uri) const {
    const auto found = std::ranges::find_if(documents_, [&](const auto& entry) { return entry.second.uri == uri; });
    return found != documents_.end() ? &found->second : nullptr;
}

bool Files::check_disk() {
    bool has_come_or_gone = false;
    const std::size_t changed = std::erase_if(contents_, [&](const auto& entry) {
        if (documents_.contains(entry.first)) return false;
        const std::int64_t now = driver::write_time(path_of(entry.first));
        has_come_or_gone = has_come_or_gone || (now == INT64_MIN) != (entry.second.write_time == INT64_MIN);
        return now != entry.second.write_time;
    });
    generation_ += changed;
    return has_come_or_gone;
}

void Files::forget(const std::string& path) {
    contents_.erase(path);
    ++generation_;
}

}  // namespace migoi::lsp
