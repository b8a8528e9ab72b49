// `migoi play` and `migoi render` in a build without the player.
#include "cli/commands.hpp"
#include "cli/request.hpp"

namespace migoi::cli {
namespace {

class Unavailable : public Command {
    void declare(Options& options) override {
        request_.declare(options);
        request_.declare_start(options);
        options.value("-o,--output", file_name, output_, "The picture");
    }

    Result<ExitStatus> execute(Console /*console*/) override {
        return Error{
            "this migoi cannot draw, since it was built with MIGOI_BUILD_PLAYER=OFF; `migoi run` needs no player"};
    }

    WorldRequest request_;
    fs::path output_;
};

}  // namespace

std::unique_ptr<Command> play_command() { return std::make_unique<Unavailable>(); }
std::unique_ptr<Command> render_command() { return std::make_unique<Unavailable>(); }

}  // namespace migoi::cli
