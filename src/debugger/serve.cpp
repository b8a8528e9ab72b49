#include "debugger/serve.hpp"

#include <cstdlib>

#include "core/paths.hpp"
#include "debugger/adapter.hpp"
#include "debugger/relay.hpp"

namespace migoi::debugger {
namespace {

/// What is written to it reaches the client a line at a time.
class OutputEvents : public std::streambuf {
public:
    OutputEvents(Outbox& outbox, const char* category) : outbox_(outbox), category_(category) {}

    /// How it began, which says why a launch has failed.
    [[nodiscard]] std::string beginning() const { return beginning_.substr(0, beginning_.find_last_not_of('\n') + 1); }

private:
    std::streamsize xsputn(const char* bytes, std::streamsize count) override {
        constexpr std::size_t longest_beginning = 8192;
        const std::lock_guard lock(mutex_);
        const std::string_view text(bytes, static_cast<std::size_t>(count));
        if (beginning_.size() < longest_beginning) beginning_ += text.substr(0, longest_beginning);
        line_ += text;
        if (line_.ends_with('\n')) outbox_.show(category_, std::exchange(line_, {}));
        return count;
    }

    int_type overflow(int_type unit) override {
        const char byte = traits_type::to_char_type(unit);
        if (unit != traits_type::eof()) xsputn(&byte, 1);
        return traits_type::not_eof(unit);
    }

    Outbox& outbox_;
    const char* category_;
    std::mutex mutex_;
    std::string line_;
    std::string beginning_;
};

Recipe recipe_in(const Json& arguments) {
    Recipe recipe{path_of(text_in(arguments, "program"))};
    if (recipe.path.empty()) throw Failure{"the launch needs a `program`: a script, a pattern, or a folder of them"};
    for (const Json& root : list_in(arguments, "roots")) {
        if (!root.is_string()) throw Failure{"`roots` must be a list of folders"};
        recipe.roots.push_back(path_of(root.get<std::string>()));
    }
    return recipe;
}

/// The command itself checks the values.
std::vector<std::string> command_for(const Json& arguments, const Recipe& recipe) {
    const std::string path = text_of(recipe.path);
    std::vector<std::string> words{flag_in(arguments, "player") ? "play" : "run",
                                   path.starts_with('-') ? "./" + path : path};
    for (const fs::path& root : recipe.roots) words.push_back("--root=" + text_of(root));
    for (const char* name : {"native", "hash", "watch"}) {
        if (flag_in(arguments, name)) words.push_back(std::string("--") + name);
    }
    for (const char* name :
         {"config", "seed", "frames", "map", "input", "module", "load", "rank", "rand", "target", "speed"}) {
        const Json& value = part(arguments, name);
        const std::string text = value.is_string() ? value.get<std::string>() : value.dump();
        if (!value.is_null() && !text.empty()) words.push_back(std::string("--") + name + "=" + text);
    }
    return words;
}

class Tool : private Venue, private driver::Supervisor {
public:
    Tool(Inbox& inbox, std::ostream& out, const Launcher& launcher)
        : inbox_(inbox), outbox_(out), launcher_(launcher) {}

    void serve() {
        while (!adapter_.is_over()) {
            const Mail mail = inbox_.take();
            if (mail.is_from_game) continue;
            adapter_.serve(mail);
            for (const char* command :
                 {"initialize", "setBreakpoints", "setExceptionBreakpoints", "configurationDone"}) {
                if (mail.is_request(command)) configuration_.push_back(mail.message);
            }
        }
    }

private:
    void start(const Json& request) override {
        if (part(request, "command") == "launch") return launch(request);
        if (relay(request, configuration_, inbox_, outbox_)) adapter_.serve({});
    }

    void launch(const Json& request) {
        const Json& arguments = part(request, "arguments");
        for (const char* flag : {"stopOnEntry", "noDebug"}) flag_in(arguments, flag);
        recipe_ = recipe_in(arguments);
        std::vector<std::string> command = command_for(arguments, recipe_);
        const std::string folder = text_in(arguments, "cwd");
        std::error_code error;
        if (!folder.empty()) fs::current_path(path_of(folder), error);
        if (error) throw Failure{"cannot work in `" + folder + "`: " + error.message()};

        OutputEvents printed(outbox_, "stdout");
        OutputEvents reported(outbox_, "stderr");
        std::ostream out(&printed);
        std::ostream errors(&reported);
        const int status = run(request, std::move(command), out, errors);
        if (!adapter_.has_begun()) throw Failure{reported.beginning()};
        adapter_.end();
        outbox_.tell("exited", {{"exitCode", status}});
        outbox_.tell("terminated");
    }

    int run(const Json& request, std::vector<std::string> command, std::ostream& out, std::ostream& errors) {
        const runtime::Scoped<const Json*> running(launch_, &request);
        try {
            return launcher_(std::move(command), out, errors, *this);
        } catch (const std::exception& failure) {
            errors << "migoi: internal error: " << failure.what() << '\n';
            return 1;
        }
    }

    /// Scripts cannot be left from the middle of a statement, and nothing of a run needs saving.
    void leave() override {
        if (launch_ != nullptr) std::_Exit(0);
    }
    [[nodiscard]] bool is_game() const override { return false; }

    void adopt(World& world) override {
        adapter_.begin(*launch_, world, recipe_);
        while (!adapter_.is_ready()) adapter_.serve(inbox_.take());
    }

    [[nodiscard]] bool is_going_back() const override { return adapter_.is_going_back(); }

    std::int32_t supervise(bool is_after_step) override {
        return !is_after_step || is_going_back() ? adapter_.update() : 0;
    }

    Inbox& inbox_;
    Outbox outbox_;
    const Launcher& launcher_;
    Adapter adapter_{inbox_, outbox_, *this};
    std::vector<Json> configuration_;
    const Json* launch_ = nullptr;  ///< While it runs.
    Recipe recipe_;
};

}  // namespace

void serve(std::istream& in, std::ostream& out, const Launcher& launcher) {
    Inbox inbox;
    std::thread reader([&] { read_mail(in, Peer::editor, inbox); });
    Tool(inbox, out, launcher).serve();
    reader.join();
}

}  // namespace migoi::debugger
