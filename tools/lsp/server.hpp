// The language server's own class, whose parts are in the other files here.
#pragma once
#include "compiler/editor/completion.hpp"
#include "compiler/editor/rename.hpp"
#include "lsp/client.hpp"
#include "lsp/workspace.hpp"

namespace migoi::lsp {

class Server {
public:
    explicit Server(Connection& connection) : connection_(connection) {}

    /// False if the editor left without asking for `shutdown`.
    bool run();

private:
    using Clock = std::chrono::steady_clock;
    enum class Phase : std::uint8_t { starting, serving, shut_down };
    enum class Severity : std::uint8_t { error = 1, warning = 2 };

    /// The file that a request is about.
    struct Subject {
        std::string path;
        compiler::Notation notation;
        compiler::SourceFile file;
        const Program* program;
    };
    /// A position in it, once its program is compiled.
    struct Cursor {
        Subject subject;
        editor::Analysis analysis;
        std::uint32_t source;
        std::uint32_t offset;
    };
    /// A name, with every program that has a file in which it occurs.
    struct Reach {
        compiler::Span start;
        editor::Family family;
        std::vector<const Program*> programs;
        std::vector<editor::Analysis> analyses;

        /// A program that has the file, and its source there.
        [[nodiscard]] std::pair<const editor::Analysis*, std::uint32_t> find(const std::string& path) const;
        [[nodiscard]] const compiler::SourceFile& source_at(const std::string& path) const;
    };

    // server.cpp
    void handle(const Message& message);
    Json answer(const Message& request);
    void take_note(const Message& notification);
    void work_while_idle();
    void tell(const char* method, Severity severity, const std::string& text);
    Json initialise(const Json& params);
    [[nodiscard]] Json capabilities() const;
    void watch_files(const Json& params);
    Json shut_down(const Json& params);

    // changes.cpp
    void open(const Json& params);
    void change(const Json& params);
    void close(const Json& params);
    void take_saving(const Json& params);
    void take_file_events(const Json& params);
    void take_folders(const Json& params);
    void take_settings(const Json& params);
    void take_roots(const Json& options);
    /// Nothing for a document that is neither open nor a file.
    std::optional<std::string> path_in(const Json& params);
    /// Both give nothing for a file that is none of ours.
    std::optional<Subject> subject_of(const Json& params);
    std::optional<Cursor> cursor_of(const Json& params, const Json& position);

    // diagnostics.cpp
    void publish_diagnostics();
    Json diagnostic_json(const editor::Analysis& analysis, const compiler::Diagnostic& diagnostic);
    Json code_actions(const Json& params);

    // navigation.cpp
    /// A built-in library is first written to the user's cache, so that the editor can open it. Null if that fails.
    Json location_json(const editor::Analysis& analysis, compiler::Span span);
    std::optional<Reach> reach_of(const Json& params, bool in_all_programs);
    Json hover(const Json& params);
    Json definition(const Json& params);
    Json references(const Json& params);
    Json highlights(const Json& params);
    Json document_symbols(const Json& params);
    Json workspace_symbols(const Json& params);
    Json generated_cpp(const Json& params);

    // typing.cpp
    editor::Typing typing_in(const Subject& subject, const Json& params);
    Json completion(const Json& params);
    Json signature_help(const Json& params);
    Json formatting(const Json& params);

    // renaming.cpp
    /// `edits` has an array of `TextEdit`s for each path.
    Json workspace_edit(const std::map<std::string, Json>& edits);
    Reach renamable(const Json& params);
    Json prepare_rename(const Json& params);
    Json rename(const Json& params);
    void remember_old_names(const Reach& reach, const std::string& name);
    void warn_of_maps(const Reach& reach);
    /// The code action that adds `@was` to a declaration that has been renamed, or null.
    Json keep_saved_values(const Cursor& cursor);

    Connection& connection_;
    Phase phase_ = Phase::starting;
    Client client_;
    Workspace workspace_;
    int unsaved_documents_ = 0;
    std::uint64_t published_generation_ = 0;
    std::map<std::string, Json> published_;  ///< By URI.
    std::chrono::milliseconds pause_{0};     ///< How long the typing must rest before diagnostics are worked out.
    Clock::time_point next_poll_;
    std::map<std::pair<std::string, std::string>, std::string> old_names_;  ///< By path and present name.
};

}  // namespace migoi::lsp
