// `migoi render`.
#include <ostream>

#include "cli/commands.hpp"
#include "cli/player/home_camera.hpp"
#include "core/paths.hpp"
#include "player/export/encoding.hpp"

namespace migoi::cli {
namespace {

constexpr std::int32_t default_frames = 300;
constexpr std::int32_t frames_per_picture = 60 / player::GifEncoder::pictures_per_second;
constexpr std::int32_t most_frames_in_a_gif = 60 * 60 * 5;
constexpr std::int32_t largest_scale = 6;

const Syntax<std::int32_t> scale_factor{"N", "a whole number from 1 to 6", [](std::string_view text) {
                                            const std::optional<std::int32_t> scale = step_count.parse(text);
                                            return scale <= largest_scale ? scale : std::nullopt;
                                        }};

const Syntax<fs::path> picture_name{"FILE", "a name that ends in .gif or .png", [](std::string_view text) {
                                        const std::string extension = extension_of(path_of(text));
                                        const bool is_known = extension == ".gif" || extension == ".png";
                                        return is_known ? std::optional(path_of(text)) : std::nullopt;
                                    }};

class Render : public Command {
    void declare(Options& options) override {
        request_.declare(options);
        request_.declare_start(options);
        options.value("-o,--output", picture_name, output_, "A GIF of the run, or a PNG of its end").required();
        options.value("--skip", frame_count, skipped_, "Leave the first N frames out of the GIF");
        options.value("--scale", scale_factor, scale_, "Make it N times 640 by 360 pixels (1)");
    }

    Result<ExitStatus> execute(Console console) override {
        const std::int32_t frames = *(request_.run.frames = request_.run.frames.value_or(default_frames));
        if (is_gif() && skipped_ > 0 && skipped_ >= frames)
            return Error{
                fmt::format("--skip {} leaves nothing of {} frames; ask for more with --frames", skipped_, frames)};
        if (is_gif() && frames - skipped_ > most_frames_in_a_gif)
            return Error{fmt::format("a GIF shows at most {} frames", most_frames_in_a_gif)};
        const std::optional<compiler::Compilation> compilation = Checker(console).compile(request_);
        if (!compilation) return ExitStatus::bad_input;
        if (const Result<Done> writable = driver::check_writable(output_); !writable) return writable.error();
        if (const Result<Done> runnable = request_.require_main(*compilation); !runnable) return runnable.error();
        const Result<driver::ProgramPointer> program = request_.load_program(*compilation, request_.native);
        if (!program) return program.error();

        driver::FaultLog faults(console.errors);
        const Result<std::string> bytes = picture_of(*program, faults, console);
        faults.finish();
        const Result<Done> written = bytes ? driver::write_users_file(output_, *bytes) : bytes.error();
        return written ? Result<ExitStatus>(status_after(faults)) : written.error();
    }

    [[nodiscard]] bool is_gif() const { return extension_of(output_) == ".gif"; }

    Result<std::string> picture_of(const driver::ProgramPointer& program, driver::FaultLog& faults, Console console) {
        Stage stage(request_, faults, console);
        stage.host().print = [&](std::string_view line) { console.out << line << '\n'; };
        if (const Status ready = stage.prepare(program); !ready) return ready.error();
        Result<driver::Run> run = stage.start(program);
        if (!run) return run.error();
        player::Painter painter(stage.externs(), request_.folders(), stage.map(),
                                home_camera(request_, program, run->game()));
        player::GifEncoder gif;
        const auto take_picture = [&]() -> Status {
            if (Status painted = painter.paint(run->game(), scale_); !painted) return painted;
            if (const std::vector<std::string> problems = painter.problems(); !problems.empty())
                return Error{problems[0]};
            return is_gif() ? gif.add(painter.picture()) : Status();
        };
        for (std::int64_t shown = -skipped_; !run->is_over(); ++shown) {
            if (const Result<Done> stepped = run->step(); !stepped) return stepped.error();
            if (!stage.outcome()) return stage.outcome().error();
            const bool is_due = is_gif() && shown >= 0 && shown % frames_per_picture == 1 && !run->is_over();
            if (const Status taken = is_due ? take_picture() : Status(); !taken) return taken.error();
        }
        if (const Status taken = take_picture(); !taken) return taken.error();
        return is_gif() ? gif.finish() : player::encode_png(painter.picture());
    }

    WorldRequest request_;
    fs::path output_;
    std::int32_t skipped_ = 0;
    std::int32_t scale_ = 1;
};

}  // namespace

std::unique_ptr<Command> render_command() { return std::make_unique<Render>(); }

}  // namespace migoi::cli
