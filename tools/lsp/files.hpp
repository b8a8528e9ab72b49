// The text of every file: the editor's if it has the file open, and else the disk's.
#pragma once
#include <map>
#include <unordered_map>

#include "compiler/common/notation.hpp"

namespace migoi::lsp {

namespace fs = std::filesystem;

struct Document {
    std::string uri;
    std::string path;  ///< Made up, for one that has never been saved.
    std::string text;  ///< As the editor has it, with its own line breaks.
    std::int64_t version = 0;
};

/// Except in `identity` and `bytes`, a path is one that `identity` has given.
class Files {
public:
    struct Contents {
        Result<std::string> text;    ///< Decoded, so that each line ends in LF.
        std::uint64_t revision = 0;  ///< The `generation` at which it was read.
        std::int64_t write_time = 0;
    };

    /// The same for every way to spell one file. A relative path, which is a built-in library's, stays as it is.
    const std::string& identity(const std::string& path);

    const Contents& contents(const std::string& path);
    /// For the compiler.
    Result<std::string> bytes(const fs::path& path);

    /// Opens or changes it.
    void put(Document document);
    void close(const std::string& path);
    [[nodiscard]] const std::map<std::string, Document>& documents() const { return documents_; }
    [[nodiscard]] const Document* document_with_uri(std::string_view uri) const;

    /// Forgets what has been written to since it was read. True if a file has come or gone.
    bool check_disk();
    void forget(const std::string& path);
    /// Links may have changed.
    void forget_identities() { identities_.clear(); }

    /// Grows with every change.
    [[nodiscard]] std::uint64_t generation() const { return generation_; }

private:
    std::map<std::string, Document> documents_;
    std::unordered_map<std::string, Contents> contents_;
    std::unordered_map<std::string, std::string> identities_;
    std::uint64_t generation_ = 1;
};

}  // namespace migoi::lsp
