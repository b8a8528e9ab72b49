// The public functions for recording and replaying.
#include <migoi/replay.hpp>

#include "core/paths.hpp"
#include "runtime/replay/recorder.hpp"
#include "runtime/replay/replayer.hpp"
#include "runtime/whole_file.hpp"

namespace migoi {
namespace embed {
namespace {

Status check_recordable(const Session& session, std::int32_t frames_per_hash) {
    if (frames_per_hash < 1) return error_saying("`frames_per_hash` is at least 1");
    if (session.tape != nullptr) return error_saying("the world is being recorded already");
    return session.check_idle();
}

Status start_recording(Session& session, std::function<void(std::string_view)> write, std::int32_t frames_per_hash,
                       runtime::live::Sections sections) {
    auto sink = [write = std::move(write), header = recording_header()](const Chunk& chunk) mutable {
        write(std::exchange(header, {}) + encode_chunk(chunk));
    };
    auto& recorder = static_cast<Recorder&>(
        session.insert(std::make_unique<Recorder>(session, std::move(sink), frames_per_hash, std::move(sections))));
    recorder.restart();
    return or_out_of_memory([&] { return recorder.status(); }) ? Status() : session.eject();
}

}  // namespace

Status record_to(Session& session, const std::filesystem::path& path, std::int32_t frames_per_hash,
                 runtime::live::Sections sections) {
    if (Status allowed = check_recordable(session, frames_per_hash); !allowed) return allowed;
    Result<runtime::Draft> draft = runtime::Draft::of(path, runtime::FileKind::stream);
    if (!draft) return draft.error();
    // An earlier recording stays until this one has its starting state, which is the first piece.
    const auto write = [file = std::make_shared<runtime::Draft>(std::move(*draft))](std::string_view bytes) {
        Result<Done> written = file->append(bytes);
        if (written) written = file->commit();
        if (!written) throw Refusal{written.error().message};
    };
    return start_recording(session, write, frames_per_hash, std::move(sections));
}

}  // namespace embed

Status World::record(std::function<void(std::string_view)> write, std::int32_t frames_per_hash) {
    if (Status allowed = embed::check_recordable(*session_, frames_per_hash); !allowed) return allowed;
    return session_->inspect([&] { return embed::start_recording(*session_, std::move(write), frames_per_hash, {}); });
}

Status World::record_to(std::string_view path, std::int32_t frames_per_hash) {
    return session_->inspect([&] { return embed::record_to(*session_, path_of(path), frames_per_hash); });
}

Status World::stop_recording() {
    if (Status idle = session_->check_idle(); !idle) return idle;
    if (session_->tape == nullptr) return error_saying("the world is not being recorded");
    return session_->eject();
}

Result<Replay> Replay::open(std::string_view recording, const Program& program, WorldOptions options) {
    return or_out_of_memory([&]() -> Result<Replay> {
        Result<embed::Replayer::Opened> opened =
            embed::Replayer::open(recording, embed::Session::code_of(program), std::move(options));
        if (!opened) return opened.error();
        return Replay(std::move(opened->world), *opened->replayer);
    });
}

bool Replay::is_over() const { return replayer_->is_over(); }
bool Replay::is_cut_short() const { return replayer_->is_cut_short(); }
Status Replay::step() {
    return or_out_of_memory([&] { return replayer_->step(); });
}

std::optional<std::int32_t> Replay::diverged_at() const {
    const std::optional<embed::Divergence>& divergence = replayer_->divergence();
    return divergence ? std::optional(divergence->frame) : std::nullopt;
}

}  // namespace migoi
